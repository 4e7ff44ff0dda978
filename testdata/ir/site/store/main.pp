config url "string" {}

resource files "acme:storage:Bucket" {}

resource link "acme:storage:File" {
  bucket  = files.url
  content = url
}

output url {
  value = files.url
}
