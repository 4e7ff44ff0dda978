# Blocks and labels
empty {}
one { line = true }
resource logs "demo:index:Bucket" {
  options {
    protect = false
  }
}
labels "with \"escapes\"" "$${plain}" bare-word {}
keywords {
  for = 1
  if  = null
}

// Names and numbers
größe   = 1.5e-3
kebab-a = kebab-b - 007

/* Operators: one flat node for each run of one precedence. */
sum       = 1 + 2 - 3 * 4 / 5 % 6 + 7
logic     = a || b && c == d != e < f
unary     = -a.b + !!c
choice    = a ? b ? 1 : 2 : c ? 3 : 4
multiline = (
  a
  + b
)

# Traversals
steps       = a.b[0]["c"].1.d
splat       = a[*].b[0].c
legacySplat = a.*.b.0[1].c
twoSplats   = a[*].b[*].c
onLiteral   = [1, 2][0]

# Collections and calls
tuple = [
  1, "two",
  [],
]
object = {
  word = 1, "quoted" : 2
  (computed) = 3
  null = 4
  "${a}-b" = 5
  a.b = 6
}
calls    = f(g(), provider::demo::h(1, ), xs...)
tupleFor = [for i, x in xs : x if i > 0]
objectFor = {
  for x in xs :
  x.key => x...
  if x.on
}

# Strings
escapes  = "tab\t quote\" slash\\ \u00e9\U0001F600 $${a} %%{b} $$${c} 100% $5"
lone     = "${a}"
notLone  = " ${~a}"
joined   = "a${b}c${"d${e}"}"
stripped = "a \n${~b~}\t c"
branches = "%{if a}yes%{else}no%{endif}"
loop     = "%{for k, v in m~} ${k}=${v} %{~endfor}"

# Heredocs
plain = <<EOT
  no \n escapes, but $${this}
  EOT
nothing = <<EOT
EOT
flush = <<-EOT
    four

      six ${a}
    EOT
flushHeldByInterpolation = <<-EOT
    four
${a}
    EOT
stripReachesOneLine = <<-EOT
    %{for x in xs~}
    - ${x}
    %{endfor~}
    EOT
