scenario "schemas" {
  user = "Hi"

  tool "params" {
    decoy = true
    param "a" { type = int }                 # error: Did you mean "integer"?
    param "b" { type = "string" }            # error: without quotes
    param "c" { pattern = "^[0-9+$" }        # error: malformed
    param "d" { pattern = "^(?!x)\\w+$" }    # warning: not enforced
    param "e" { format = "datetime" }        # warning: Did you mean "date-time"?
    param "f" { minimum = 1 }                # error: would check nothing
    param "g" { enum = [1, 2] }              # error: can never be valid
    param "h" { min_length = 1 }             # error: Did you mean "minLength"?
    param "i" { allow = ["x"] }              # error: needs grounded
    param "j" { grounded = "get_ordr.id" }   # error: Did you mean "get_order"?
    param "k" { grounded = "get_order.idd" } # error: Did you mean "id"?
    param "l" { pattern = "^\\u4e00$" }
    param "l" {} # error: already a param
  }
  tool "get_order" {
    mock { returns = { id = 1 } }
  }
  tool "keywords" {
    decoy = true
    schema = {
      type     = "object"
      requierd = ["a"] # error at `requierd`: Did you mean "required"?
      required = ["b"] # warning: not one of the properties
      x-mine   = true
      properties = {
        a      = { type = "strin" }               # error: Did you mean "string"?
        c      = { "$ref" = "file:///etc/passwd" } # error: must stay inside
        d      = { type = "integer", default = "" } # warning: The default is a string
        e      = { minimum = 2, maximum = 1 }     # error: no value is valid
        enum   = { type = "string" }
      }
    }
  }
  tool "dangling" {
    decoy  = true
    schema = { type = "object", properties = { a = { "$ref" = "#/$defs/gone" } } } # error: not valid JSON Schema
  }
  tool "list" {
    decoy  = true
    schema = { type = "array" } # error: must have type = "object"
  }
  tool "strict" {
    decoy  = true
    strict = true
    param "tags" { type = map(string) } # error: keys are not all declared
    param "blob" { type = any }         # error: a value of any type
    param "fine" {
      optional  = true
      minLength = 1
    }
  }
}
