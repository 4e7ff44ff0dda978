config "count" "int" {}

resource "volume" "acme:net:Server" {
  options { range = count }
  zones = invoke("acme:index:getZones", {}).names
}

output "statuses" { value = volume[*].status }
