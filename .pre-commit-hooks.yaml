- id: pcl-check
  name: pcl check
  description: Finds the mistakes in every PCL program of the repository.
  entry: pcl check --recursive
  language: system
  files: (\.pp|(^|/)Pulumi\.(ya?ml|json)|(^|/)schemas/[^/]+\.json)$
  # A change to one file can break its siblings, and the programs that use it as a component.
  pass_filenames: false
- id: pcl-fmt
  name: pcl fmt
  description: Formats PCL files.
  entry: pcl fmt
  language: system
  files: \.pp$
