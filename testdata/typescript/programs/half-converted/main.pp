resource "a" "acme:net:Server" {
  label  = missing
  colour = "red"
}

resource "b" "other:storage/bucket:Bucket" { policy = notImplemented("jsonencode(local.policy)") }

output "url" { value = "https://${b.domain}/${invoke("other:index:getRegion", {}).name}" }
