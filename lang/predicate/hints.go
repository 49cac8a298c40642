package predicate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/types"
)

// Few people come to scn knowing CEL. These hints translate the habits of Python, JavaScript and HCL.
// A hint is a sentence to follow an error, with its leading space, or else empty.

const (
	sizeHint = " Write size(VALUE), for the length of a list or a text."
	loopHint = " Write LIST.exists(x, CONDITION), LIST.all(x, CONDITION) or LIST.filter(x, CONDITION)."
	lastHint = " For the last item, write LIST[size(LIST) - 1]."
	callHint = " To test for a call, write size(tools.NAME) > 0."
)

// foreignSyntax finds the first piece of another language in source that does not parse, and says what to write for it.
func foreignSyntax(source string) (offset int, advice string) {
	var code strings.Builder // a byte for each rune, with strings and comments blanked
	for _, t := range lex(source) {
		if t.kind != tokenWord && t.kind != tokenMark || t.text[0] >= utf8.RuneSelf {
			t.text = strings.Repeat(" ", utf8.RuneCountInString(t.text))
		}
		code.WriteString(t.text)
	}
	offset = code.Len()
	for _, habit := range [][2]string{ // each pattern's group is the place of the mistake
		{`(#)`, "A comment starts with //."},
		{`(=<|=>\s*[0-9])`, "Write <= or >=."},
		{`(<>)`, "Write !=."},
		{`[^&|]([&|])[^&|]`, "Write && for and, and || for or."},
		{`\s(contains|matches|startsWith|endsWith|mentions)\s`, "This is a method, as in text.contains('paid')."},
		{`(=>|\blambda\b)`, "A loop names its variable first, as in calls.exists(c, c.name == 'pay')."},
		{`[^.]\b(for)\b`, "For a loop, write LIST.exists(x, CONDITION), LIST.all(x, CONDITION), LIST.filter(x, CONDITION) or LIST.map(x, VALUE)."},
		{`(=~)`, "For a pattern, write TEXT.matches(PATTERN)."},
		{`([=!]==)`, "Compare with == or !=."},
		{`[^=!<>](=)[^=]`, "Compare with ==."},
		{`\b(is)\s`, "Compare with == or !=. To test for an optional field, use has(...)."},
		{`\b(not\s+in)\b`, "Write !(ITEM in LIST), or !TEXT.contains(PART)."},
		{`(?i)(?:^|[^.])\b(and|or|not)\b`, "Write && for and, || for or, and ! for not."},
		{`(?:^|[^.])\b(if|else)\b`, "For a choice, write CONDITION ? A : B."},
		{`(\?\.)[A-Za-z_]`, "For a field that may be absent, write has(VALUE.FIELD), or VALUE.?FIELD.orValue(DEFAULT)."},
		{`[A-Za-z_\])](\.[0-9])`, "Put an index in brackets, as in LIST[0]."},
		{`\[[^\[\]{}?]*(:)`, "For a part, write LIST.slice(START, END) or TEXT.substring(START, END)."},
	} {
		if found := regexp.MustCompile(habit[0]).FindStringSubmatchIndex(code.String()); found != nil && found[2] < offset {
			offset, advice = found[2], habit[1]
		}
	}
	return offset, advice
}

func foreignFunction(name string) string {
	switch strings.ToLower(strings.ReplaceAll(name, "_", "")) {
	case "length", "len":
		return sizeHint
	case "count":
		return " Write size(LIST), or size(LIST.filter(x, CONDITION))."
	case "isempty", "empty":
		return " Write size(VALUE) == 0."
	case "lower", "tolower", "tolowercase", "casefold", "upper", "toupper", "touppercase", "equalsignorecase":
		return " To ignore letter case, write TEXT.fold(), which gives small letters, or TEXT.mentions(WORDS)."
	case "strip", "trimspace":
		return " Write TEXT.trim()."
	case "strcontains", "search":
		return " Write TEXT.contains(PART), or TEXT.matches(PATTERN)."
	case "exists", "existsone", "all", "filter", "map":
		return fmt.Sprintf(" It follows a list, and names a variable first, as in calls.%s(c, c.valid).", name)
	case "some", "any", "every", "find", "foreach":
		return loopHint
	case "at", "pop":
		return lastHint
	case "tonumber", "number", "float", "parseint", "parsefloat":
		return " Write int(VALUE) or double(VALUE)."
	case "str", "tostring":
		return " Write string(VALUE)."
	case "jsondecode", "parse", "loads":
		return " To read JSON, write json(TEXT)."
	case "abs", "round", "floor", "ceil":
		return fmt.Sprintf(" Write math.%s(NUMBER).", strings.ToLower(name))
	case "max", "min":
		return " Write math.greatest(A, B) or math.least(A, B)."
	case "keys", "values":
		return " Write OBJECT.map(k, k) for the keys, or OBJECT.map(k, OBJECT[k]) for the values."
	case "can", "try", "lookup", "get", "coalesce", "haskey":
		return " For a field that may be absent, write has(VALUE.FIELD), or VALUE.?FIELD.orValue(DEFAULT)."
	}
	return ""
}

func (c *compilation) variableHint(name string) string {
	switch {
	case slices.ContainsFunc(c.Variables, func(v Name) bool { return v.Name == "args" && slices.Contains(namesOf(c.Fields(v.Type)), name) }):
		return " Write args." + name + "."
	case c.toolNames == nil:
	case slices.Contains(c.toolNames, name):
		return fmt.Sprintf(" The calls of that tool are tools.%s, and its name is '%[1]s', in quotes.", name)
	case slices.Contains([]string{"output", "response", "reply", "content"}, name):
		return " Write text for the model's last reply, or said for all of its replies."
	case name == "args" || name == "result":
		return fmt.Sprintf(" It belongs to a call, as in tools.NAME[0].%s.", name)
	}
	return ""
}

// fieldHint is for a key of a value that has no keys, such as a list.
func (c *compilation) fieldHint(owner, key string) string {
	switch {
	case owner == "list(call)" && slices.Contains(c.toolNames, key):
		return " The calls of one tool are tools." + key + "."
	case key == "called":
		return callHint
	}
	return KeyHint(strings.HasPrefix(owner, "list("), key)
}

// KeyHint is for a key that is read from a list, or from a value with no parts.
func KeyHint(ofList bool, key string) string {
	switch {
	case slices.Contains([]string{"size", "length", "len", "count"}, key):
		return sizeHint
	case ofList && key == "first":
		return " For the first item, write LIST[0]."
	case ofList && key == "last":
		return lastHint
	case ofList:
		return fmt.Sprintf(" Pick an item, as in LIST[0].%s, or test each one, as in LIST.all(x, x.%[1]s == ...).", key)
	}
	return ""
}

// SearchHint is for an in on a string.
const SearchHint = " To search a string, write TEXT.contains(PART), or TEXT.mentions(WORDS) for whole words."

// operandHint is for a function or operator that does not take these types, which are written as "(a, b)" or "a.(b)".
func operandHint(function, operands string) string {
	isComparison := slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, function)
	switch {
	case strings.Contains(operands, "null"):
		return " To test for an optional field, use has(...)."
	case strings.Contains(operands, "optional_type"):
		return " The value may be absent, so unwrap it with .value() or .orValue(DEFAULT)."
	case function == "sum":
		return " Write LIST.sum(), on a list of numbers."
	case function == "in" && strings.HasSuffix(operands, ", string)"):
		return SearchHint
	case function == "in" && operands == "(string, list(call))":
		return callHint
	case function == "contains" && strings.HasPrefix(strings.TrimPrefix(operands, "("), "list("):
		return " To search a list, write ITEM in LIST."
	case function == "contains" && strings.HasPrefix(operands, "string.(") && numberType.MatchString(operands):
		return " To look for a number, write TEXT.mentions(NUMBER)."
	case function == "!" && strings.HasPrefix(operands, "(list("):
		return " To test that it is empty, write size(LIST) == 0."
	case function == "[]" && strings.HasPrefix(operands, "(string,"):
		return " For one character, write TEXT.charAt(INDEX)."
	case !isComparison:
	case strings.HasPrefix(operands, "(list(") && strings.HasSuffix(operands, ", int)"):
		return " To compare the number of items, write size(LIST)."
	case strings.HasPrefix(operands, "(list(call") && strings.HasSuffix(operands, ", list(string))"):
		return " To compare calls with the names of tools, write calls.exactly(['NAME', ...])."
	case strings.HasPrefix(operands, "(bool, ") && function != "==" && function != "!=":
		return " Comparisons do not chain. Write A < B && B < C."
	case strings.Contains(operands, "duration"):
		return " Write a length of time as duration('20s')."
	}
	return ""
}

// callStyleHint is for a method that is called as a function, or the reverse.
func (c *compilation) callStyleHint(call ast.CallExpr) string {
	name, asMethod := call.FunctionName(), call.IsMemberFunction()
	overloads := c.checker().Functions()[name].OverloadDecls()
	switch {
	case len(overloads) == 0 || slices.ContainsFunc(overloads, func(o *decls.OverloadDecl) bool { return o.IsMemberFunction() == asMethod }):
		return ""
	case asMethod:
		return fmt.Sprintf(" It is a function, not a method: write %s(VALUE).", name)
	}
	return fmt.Sprintf(" It is a method: write VALUE.%s(...).", name)
}

// conditionHint is for a whole expression that is not true or false.
func conditionHint(result *types.Type) string {
	if result.Kind() == types.ListKind {
		return " To test that it has items, write size(LIST) > 0."
	}
	return " Compare it with a value."
}
