package {
  baseProviderName    = "acme"
  baseProviderVersion = "1.0.0"
}

pulumi {
  requiredVersionRange = ">=3"
}

# Who may read.
config teams "list(object({name = string}))" {
  default = []
}

config extra "any" {
  nullable = true
}

zones = invoke("acme:index:getZones", { region = "east" }).names

hook resource notify {
  command = ["echo", args.name]
}

resource logs "acme:storage:Bucket" {
  access         = "public" # On purpose.
  maxSize        = "3"
  lifecycleRules = [{ expiryDays = -length(teams) + 1 }]
  tags           = { for team in teams : "team-${team.name}" => "yes" if !false }
  options {
    protect       = true
    ignoreChanges = [lifecycleRules[0].expiryDays]
    hooks         = { afterCreate = [notify] }
  }
}

read old "acme:storage:Bucket" {
  id = "old"
}

resource pages "acme:storage:File" {
  bucket  = "${logs.url}/${range.value}"
  content = "%{for name in teams[*].name}%{if name != ""}${name}%{endif}%{endfor}"
  options {
    range = zones
  }
}

component store "./store" {
  url = peer.url
}

component peer "./store" {
  url = store.url
}

output summary {
  value = toJSON({
    (zones[0]) = call(old, "sign", { path = "a" }).url
    size       = logs.maxSize == null ? 0 : 1
    url        = recover(logs.url, error)
    names      = extra[*].name
  })
}

output contents {
  value = toJSON([for team in teams : logs.url])
}
