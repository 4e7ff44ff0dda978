resource "db" "acme:net:Server" {}

component "web" "./web-tier.v2" {
  options { range = ["blue", "green"] }
  colour    = range.value
  upstreams = { db = db.address, cache = "localhost" }
  owner     = db
  key       = "s3cret"
}

// These two read each other.
component "left" "./ping" {
  name = "left"
  peer = right.address
}
component "right" "./ping" {
  name = "right"
  peer = left.address
}

component "group" { token = "custom:index:Group" }

output "urls" { value = web[*].urn }
