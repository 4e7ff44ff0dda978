pulumi { requiredVersionRange = ">=3.0.0" }

hook "resource" "announce" {
  command  = ["echo", args.name]
  onDryRun = true
}
hook "error" "retry" { command = ["true"] }

resource "north" "pulumi:providers:acme" { region = "north" }
resource "base" "acme:net:Server" {}
read "found" "acme:net:Server" {
  id    = "srv-1"
  label = "old"
}

resource "all" "acme:net:Server" {
  options {
    parent                  = base
    provider                = north
    dependsOn               = [found]
    protect                 = true
    retainOnDelete          = true
    deleteBeforeReplace     = true
    deletedWith             = base
    replaceWith             = [base]
    replacementTrigger      = base.address
    import                  = "srv-2"
    aliases                 = [{ name = "former" }, { noParent = true }]
    customTimeouts          = { create = "5m" }
    ignoreChanges           = [tags["a.b"], rules[0].port]
    replaceOnChanges        = [size]
    additionalSecretOutputs = [label]
    hideDiffs               = [zones]
    hooks                   = { afterCreate = [announce], onError = [retry] }
  }
}

// The SDK takes no output for `protect`.
resource "waiting" "acme:net:Server" {
  options { protect = invoke("acme:index:getZones", {}, { provider = north }).ready }
}
resource "afterwards" "acme:net:Server" {
  options { parent = waiting }
  label = waiting.address
}
