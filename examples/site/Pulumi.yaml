name: site
runtime: pcl
description: A small program against a made-up provider, whose schema is in `schemas`
