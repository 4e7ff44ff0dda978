// What PCL converts in config, and what fails inside `try`.
config ports "list(string)" {}
config limits "map(object({ cpu = number, spot = optional(bool) }))" {
  secret = true
}
config zones "set(string)" {
  default = ["a", "b", "a"]
}
config suffix "string" {
  default = null
}
config anything {}

component named "./named" {
  label = suffix
}

__importStar = sha1("a")

output guarded {
  description = "@ts-expect-error"
  value = [
    try("x-${anything.name}", "x"),
    try(anything.size + 1, 0),
    can(fromBase64(ports[0])),
    can({ for port in ports : port => true }),
  ]
}
output renamed {
  value = [named["urn"], named["a b"], __importStar]
}
config region "string" {
  __logicalName = "acme:region"
}
