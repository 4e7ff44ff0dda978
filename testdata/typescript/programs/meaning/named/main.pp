config label "string" {
  default = "none"
}
output urn {
  value = label
}
output "a b" {
  value = 1
}
