import "imports.hcl" {} # error: makes a cycle
import "gone.hcl" {}    # error: no such file
