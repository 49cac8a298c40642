package eval

import (
	"strings"

	"scn/stdlib/jsonv"
)

// Each hint is a sentence to follow an error, with its leading space, or else empty.

// foreignFunction knows the functions of CEL, Terraform and Python that people reach for here.
func foreignFunction(name string) string {
	switch name {
	case "size", "len", "count":
		return " In HCL, write length(VALUE)."
	case "string", "str":
		return " In HCL, write tostring(VALUE)."
	case "int", "double", "float", "number", "parseint":
		return " In HCL, write tonumber(VALUE)."
	case "json":
		return " In HCL, write jsondecode(TEXT) to read JSON, or jsonencode(VALUE) to write it."
	case "has":
		return " In HCL, write can(VALUE.KEY). An argument that was left out is null, so compare that with null."
	case "trim", "strip":
		return " In HCL, write trimspace(TEXT)."
	case "toset", "tolist", "tomap":
		return " Lists and objects need no conversion. To name each case after an item, write { for item in LIST : item => item }."
	case "templatefile":
		return " Read the text with file(PATH), and fill it in with replace(TEXT, OLD, NEW)."
	case "yamldecode":
		return " Data files may be JSON, JSON Lines or CSV: use jsondecode, jsonlinesdecode or csvdecode."
	case "timestamp", "now", "uuid", "random":
		return " Every trial must get the same scenario. Write a fixed value, or use seeded(SEED, LEAST, MOST) for a number."
	case "env", "getenv":
		return " HCL cannot read the environment here. In a scenario, declare a variable and set it with --var. In scn.hcl, api_key_env takes the name of a variable, in quotes."
	}
	return ""
}

// argumentHint is for a function that has refused its arguments.
func argumentHint(function string, args []jsonv.Value) string {
	switch {
	case len(args) == 0 || args[0].Kind() != jsonv.KindString:
	case function == "contains":
		return " To search a string, write strcontains(TEXT, PART)."
	case function == "tonumber" && strings.TrimSpace(args[0].Text()) == "":
		return " Fill it in, or give empty cells a value, as in try(tonumber(CELL), 0)."
	case function == "tonumber":
		return " Write it like -1234.5, with no unit or grouping and a point for decimals."
	}
	return ""
}

// ListHint is for a key that no list has.
func ListHint(key string) string {
	switch {
	case strings.HasPrefix(key, "-"):
		return " An index cannot be negative. For the last item, write LIST[length(LIST) - 1]."
	case key == "length" || key == "size":
		return " For the number of items, write length(LIST)."
	case strings.Trim(key, "0123456789.") != "":
		return " Pick an item first, as in LIST[0], or read a key of every item, as in LIST[*].KEY."
	}
	return ""
}

// JoinHint is for a + on a value that is not a number.
func JoinHint(kind jsonv.Kind) string {
	return map[jsonv.Kind]string{
		jsonv.KindString: ` To join text, write "${A}${B}".`,
		jsonv.KindArray:  " To join lists, write concat(A, B).",
		jsonv.KindObject: " To join objects, write merge(A, B).",
	}[kind]
}
