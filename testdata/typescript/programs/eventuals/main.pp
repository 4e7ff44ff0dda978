config "token" "string" {
  secret  = true
  default = "t0ken"
}
config "spares" "int" { default = 0 }

resource "a" "acme:net:Server" { label = "a" }
resource "b" "acme:net:Server" {
  options { range = spares }
}
resource "pool" "acme:net:Server" {
  options { range = 2 }
}

zones = invoke("acme:index:getZones", { region = "north" })
image = invoke("acme:index:getImage", "linux")

resource "uses" "acme:net:Server" {
  extra = {
    lifted       = a.status.phase
    notLifted    = a.status.resources[0]
    optional     = a.status.reason
    interpolated = "http://${a.address}/${image.id}"
    computed     = "${a.size + a.size * 2} at ${a.address}"
    guarded      = spares > 0 ? b[0].address : "none"
    shortCircuit = spares > 0 && b[0].public
    decided      = a.public ? a.address : pool[1].address
    tainted      = spares > 0 ? token : "open"
    filtered     = [for server in pool : server.address if server.public]
    keyed        = { for server in pool : server.address => server.size... }
    joined       = join(",", pool[*].address)
    counted      = length(pool)
    indexed      = pool[a.size - 1].address
    ports        = a.rules[*].port
    directives   = "%{for name in zones.names}${name}%{if zones.ready}!%{endif}%{endfor}"
    tried        = try(b[0].tags.team, a.tags.team, "nobody")
    able         = [can(a.zones[7]), can(b[0])]
    recovered    = recover(a.zones[7], "fallback")
    probed       = call(a, "probe", { path = "/" }).code
    oneSecret    = ["open", token]
    stillSecret  = unsecret(secret(["open", token]))
  }
}
