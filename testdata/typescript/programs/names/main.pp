config "config" "string" { default = "c" }
config "class" "string" {
  __logicalName = "the class"
  default       = "k"
}

acme    = "a package has this name"
pulumi  = "so has the SDK"
entries = { b = 1, a = 2 }
my-name = "dashes"
myName  = "no dashes"
Object  = 1

resource "default" "acme:net:Server" { label = "${config}${class}${my-name}${myName}" }
resource "site" "acme:net:Server" {
  __logicalName = "the `site`"
  extra         = [acme, pulumi, Object, { for site, entries in entries : "k${site}" => entries }]
}

output "site" { value = site }
output "default" { value = "${default.address}/" }
output "with space" { value = 007 }
output "nothing" { value = null }
