config "wanted" "bool" { default = false }
config "sizes" "map(int)" { default = { small = 1, large = 9 } }
config "more" "list(string)" { default = null }
config "untyped" { default = { x = "y" } }

resource "maybe" "acme:net:Server" {
  options { range = wanted }
}
resource "counted" "acme:net:Server" {
  options { range = 2 }
  size = range.value
}
resource "mapped" "acme:net:Server" {
  options { range = sizes }
  label = range.key
  size  = range.value
}
resource "listed" "acme:net:Server" {
  options { range = [for server in counted : server.address] }
  label = range.value
  extra = range
}
resource "absent" "acme:net:Server" {
  options { range = more }
}
resource "any" "acme:net:Server" {
  options { range = untyped }
  label = range.value
}
resource "later" "acme:net:Server" {
  options { range = invoke("acme:index:getZones", {}).names }
  label = range.value
}
resource "hidden" "acme:net:Server" {
  options { range = secret(["classified"]) }
  label = range.value
}
resource "echo" "acme:net:Server" { zones = secret(["known only when run"]) }
resource "traced" "acme:net:Server" {
  options { range = echo.zones }
  label = "${range.value}!"
}
resource "last" "acme:net:Server" {
  options { dependsOn = [maybe, mapped.small] }
  zones = later[*].address
  label = any["x"].address
}
