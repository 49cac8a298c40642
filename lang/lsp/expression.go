package lsp

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.lsp.dev/protocol"

	"scn/lang/predicate"
	"scn/lang/spec"
	"scn/stdlib/hclfn"
)

var (
	// traversal matches the a.b[0]. that a text ends in.
	traversal = regexp.MustCompile(`(?:[A-Za-z_[:^ascii:]][\w[:^ascii:]-]*(?:\[[^\[\]]*\])*\.)+$`)
	index     = regexp.MustCompile(`\[[^\[\]]*\]`)
	celName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// celQuotable matches the other names that CEL can select, in backticks.
	celQuotable = regexp.MustCompile(`^[\w./ -]+$`)
)

// condition completes CEL, whose string starts at an offset.
func (c *cursor) condition(start int) (int, []symbol) {
	text := c.since(start)
	if c.doc.Text[start-1] == '"' {
		text = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t").Replace(text)
	}
	env := c.site().Env
	if env == nil {
		return c.offset, nil
	}
	found := env.Complete(text)
	before, plain := strings.CutSuffix(c.since(start), found.Typed)
	if !plain { // it holds an escape, as no name does
		return c.offset, nil
	}
	symbols := c.names(found)
	for i, s := range symbols {
		if (!celName.MatchString(s.name) || s.name == "in") && !strings.HasSuffix(before, "`") {
			symbols[i].insert, symbols[i].given = "`"+s.name+"`", !celQuotable.MatchString(s.name)
		}
	}
	for _, function := range found.Functions {
		symbols = append(symbols, symbol{name: function.Name, detail: function.Detail, doc: function.Doc, kind: protocol.CompletionItemKindFunction})
	}
	switch found.Of {
	case "tool":
		symbols = c.tools()
	case "fault":
		symbols = faultKinds()
	default:
		symbols = append(symbols, words(found.Choices...)...)
	}
	return c.offset - len(found.Typed), symbols
}

// names lists the variables, fields and keys of a completion.
func (c *cursor) names(found predicate.Completion) (symbols []symbol) {
	for _, name := range found.Names {
		s := symbol{name: name.Name, detail: name.Detail, doc: name.Doc, kind: protocol.CompletionItemKindField}
		if found.Owner == "" {
			s.kind = protocol.CompletionItemKindVariable
		}
		s.find = func() place { return c.findField(found.Owner, name.Name) }
		symbols = append(symbols, s)
	}
	if found.Data != nil {
		symbols = append(symbols, c.keys(*found.Data)...)
	}
	return symbols
}

// keys lists what is known to be in state, each, var, local, an iterator or a tool's result.
func (c *cursor) keys(data predicate.Reference) (symbols []symbol) {
	for key, value := range c.site().Members(data).Members() {
		s := symbol{name: key, kind: protocol.CompletionItemKindField}
		if !value.IsNull() {
			s.detail = value.Brief()
		}
		s.find = func() place { return c.findData(data, key) }
		if data.Variable == "var" && len(data.Keys) == 0 {
			s.doc = s.find().text("description")
		}
		symbols = append(symbols, s)
	}
	return symbols
}

// expression completes HCL.
func (c *cursor) expression(attr spec.Attr) (int, []symbol) {
	written := c.since(c.statement.Inside.Start)
	before := strings.TrimRightFunc(written, func(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.N) || r == '_' || r == '-' })
	start := c.offset - len(written) + len(before)
	switch path := traversal.FindString(before); {
	case attr.Type == spec.CEL && path != "local.":
		return start, nil
	case attr.Name == "iterator" && c.body.Name == spec.Dynamic:
		return start, nil
	case attr.Type == "type" && path == "":
		return start, quotedInDoc(attr)
	case path != "":
		return start, c.members(path)
	case strings.HasSuffix(before, "."):
		return start, nil
	case attr.Name == "extends":
		return start, c.shared("base", true)
	case attr.Name == "tools" || attr.Name == "checks":
		return start, c.shared(strings.TrimSuffix(attr.Name, "s"), true)
	case c.body.Name == "call" && attr.Name == "args" && startsKey(before):
		return start, c.params(c.body.Label)
	}
	var symbols []symbol
	if attr.Type == "bool" {
		symbols = words("true", "false")
	}
	return start, slices.Concat(symbols, c.variables(attr), hclFunctions())
}

// startsKey reports whether a key of the outermost object comes next.
func startsKey(before string) bool {
	before = strings.TrimRight(before, " \t")
	open := strings.Count(before, "{") + strings.Count(before, "[") - strings.Count(before, "}") - strings.Count(before, "]")
	return open == 1 && strings.ContainsAny(before[len(before)-1:], "{,\n")
}

func (c *cursor) members(path string) []symbol {
	steps := strings.Split(strings.TrimSuffix(index.ReplaceAllString(path, ""), "."), ".")
	switch root := steps[0]; {
	case c.doc.isConfig:
		return nil
	case (path == "tool." || path == "check." || path == "base.") && c.body == c.top():
		return c.shared(root, false)
	case root == "args" && c.site().Tool != nil:
		return c.names(c.site().Env.Complete(index.ReplaceAllString(path, "[0]")))
	}
	return c.keys(predicate.Reference{Variable: steps[0], Keys: steps[1:]})
}

// variables lists what an HCL expression can read. What is evaluated at each call can also read args, call and state.
func (c *cursor) variables(attr spec.Attr) []symbol {
	if c.doc.isConfig || c.body.Name == "variable" {
		return nil
	}
	env := c.site().Env
	if env == nil {
		return nil
	}
	inMock := c.kind() == "mock"
	perCall := inMock && slices.Contains([]string{"returns", "error", "set", "update"}, attr.Name) || c.body.Name == "locals" && c.site().Tool != nil
	symbols := slices.DeleteFunc(c.names(env.Complete("")), func(s symbol) bool {
		_, inScope := c.draft().Scope.Lookup(s.name)
		return !inScope && !slices.Contains(c.site().Iterators(), s.name) && (!perCall || s.name == "each")
	})
	if inMock && (attr.Name == "returns" || attr.Name == "error") {
		symbols = append(symbols, symbol{name: "new_state", detail: "map(string, dyn)", doc: "The state after this call.", kind: protocol.CompletionItemKindVariable})
	}
	return symbols
}

func hclFunctions() (symbols []symbol) {
	library := hclfn.New()
	for _, name := range library.Names() {
		symbols = append(symbols, symbol{name: name, detail: library[name].Signature(), doc: library[name].Doc, kind: protocol.CompletionItemKindFunction})
	}
	return symbols
}
