config "name" "string" {}
config "peer" "string" {}

resource "listener" "acme:net:Server" { label = name }
resource "caller" "acme:net:Server" { label = toBase64(peer) }

output "address" { value = listener.address }
