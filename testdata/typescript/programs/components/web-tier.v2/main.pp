config "colour" "string" { description = "Which half of a rollout this is" }
config "upstreams" "map(string)" {}
config "owner" {}
config "key" "string" { secret = true }
config "disks" "int" { default = 1 }

resource "proxy" "acme:net:Server" {
  options { range = upstreams }
  label = "${colour} to ${range.value} for ${owner.address}"
  tags  = { key = key }
}

component "disk" "./disk" { count = disks }

output "urn" { value = proxy.db.address }
output "disk" { value = disk }
