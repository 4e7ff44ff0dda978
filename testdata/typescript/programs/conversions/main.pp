config "port" "string" { default = "80" }
config "plan" "string" { default = "paid" }
config "note" "string" { default = null }
config "untyped" { default = 8 }

rules = [{ port = port, note = 1 }, { port = "443" }]
login = { user = "root", password = "hunter2" }
mixed = [1, "two"]

resource "literal" "acme:net:Server" {
  label  = 1.50
  size   = "3"
  public = "true"
  tier   = "free"
  login  = { user = "root", password = "hunter2" }
  tags   = null
  extra  = { kept = null, note = note }
}

resource "computed" "acme:net:Server" {
  label = untyped
  size  = mixed[0] + 1
  tier  = plan
  rules = rules
  login = login
  zones = [literal.size, literal.label]
  tags  = { choice = port == "80" ? 1 : "other" }
}

config "keys" "map(string)" {
  secret  = true
  default = { a = "1" }
}
config "words" { default = ["a"] }
either = plan == "paid" ? { password = "p" } : { user = 1 }

resource "unions" "acme:net:Server" {
  login = either
  tags  = either
  label = lookup(keys, "a", join("", words))
  extra = try(rules[length(words)].note, "none")
}

resource "linked" "acme:net:Server" { label = literal.link }
