config hostname "string" {}
config logBucket "string" {}

resource machine "acme:compute:Server" {
  hostname  = hostname
  size      = "small"
  logBucket = logBucket
  rules     = [for port in [80, 443] : { port = port }]
}

output url {
  value = "https://${machine.hostname}"
}
