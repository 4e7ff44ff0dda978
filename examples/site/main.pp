config domain "string" {
  description = "Where the site answers"
  default     = "example.com"
}

config regions "list(string)" {
  default = ["north", "south"]
}

resource logs "acme:storage:Bucket" {
  forceDestroy = true
  tags         = { site = domain }
}

// One server per region, each writing to the same bucket.
component servers "./server" {
  options {
    range = regions
  }
  hostname  = "${range.value}.${domain}"
  logBucket = logs.id
}

output urls {
  value = servers[*].url
}
