# A heading that stands alone.

/*
 * A block comment.
 */
config "motto" "string" {
  description = "Ends a comment: */"
  default     = "back\\slash \"quotes\" `ticks` $${not} \u2028 é"
}

// Above a resource.
resource "a" "acme:net:Server" {
  // Above an input.
  label = "`${motto}` $${motto} \\" # Beside an input.
  zones = [
    // Above an element.
    "north", // Beside an element.
    "south",
  ]
  extra = {
    json        = toJSON({ "__proto__" = "an ordinary key" })
    "a.b/c"     = 1 /* Inside an expression. */ + 2
    script      = <<-EOT
      echo `date` $${HOME}
        ${motto}
    EOT
  }
} // After a resource.

// @ts-nocheck is only a comment.
