config "names" "list(string)" { default = ["b", "a"] }
config "ports" "map(int)" { default = { "10" = 1, "9" = 2, "é" = 3, Z = 4 } }

resource "a" "acme:net:Server" {
  code = assetArchive({ "note.txt" = stringAsset("hello") })
  extra = {
    wrapped  = element(names, -1)
    lengths  = [length("e\u0301👍🏽"), length(names), length(ports)]
    looked   = [lookup(ports, "constructor", 0), lookup(ports, "Z")]
    ordered  = [for key, port in ports : key if port > 0]
    numbered = [for index, name in names : index if name == "a"]
    entries  = entries(names)
    single   = singleOrNone([])
    ranges   = [range(-2), range(1, 3)]
    extremes = [min(3, 2.5), max(range(3)...)]
    pieces   = [split("", "a👍"), split(",", "")]
    encoded  = [fromBase64(toBase64("é")), sha1("")]
    json     = toJSON({ b = "<&>", a = [null, ports] })
    same     = [names == ["b", "a"], 1 == 2, names[0] != null]
    fallback = try(names[5], ports.missing, "none")
    stack    = "${organization()}/${project()}/${stack()}"
    numbers  = [-(1 - 2) * 3 % 2, 1 - (2 - 3), !(true && (false || true))]
  }
}
