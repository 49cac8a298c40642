package lang

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/stdlib/jsonv"
)

// defineValues evaluates the variables and locals, and reports whether all have a value.
func (m *module) defineValues() bool {
	before := m.diags.Errors()
	var variables []jsonv.Member
	for _, block := range decode.Unique(decode.Blocks(&m.blocks, "variable"), &m.diags) {
		m.variables = append(m.variables, block.Labels[0])
		variables = append(variables, jsonv.Pair(block.Labels[0], m.variable(block)))
	}
	m.scope = m.scope.With("var", jsonv.Object(variables...))
	if m.diags.Errors() > before {
		return false
	}
	l := locals{module: m, attrs: map[string]*hclsyntax.Attribute{}, values: map[string]jsonv.Value{}, finished: map[string]bool{}}
	var members []jsonv.Member
	l.declare()
	m.localAttrs = l.attrs
	for _, name := range l.names {
		value, _ := l.resolve(name)
		members = append(members, jsonv.Pair(name, value))
	}
	m.scope = m.scope.With("local", jsonv.Object(members...))
	return m.diags.Errors() == before
}

func (m *module) variable(block *hclsyntax.Block) jsonv.Value {
	r := m.reader(block.Body, nil)
	name, fallback := block.Labels[0], r.Value("default")
	given, isGiven := m.Vars[name]
	switch {
	case !isGiven && !r.Has("default"):
		m.diags.Errorf(block.DefRange(), "This variable has no value. Give it a default, or pass --var %s=VALUE.", name)
	case isGiven && (fallback.IsNull() || fallback.Kind() == jsonv.KindString):
		return jsonv.String(given)
	case isGiven:
		value, err := jsonv.Parse(given)
		if err != nil || value.Kind() != fallback.Kind() {
			m.diags.Errorf(block.DefRange(), "--var %s must be %s in JSON, like this default, not %q.", name, fallback.Kind(), given)
		}
		return value
	}
	return fallback
}

// locals evaluates each local after those that it reads, wherever they are written.
type locals struct {
	*module
	names    []string // in the order written
	attrs    map[string]*hclsyntax.Attribute
	values   map[string]jsonv.Value
	finished map[string]bool // false while it is being evaluated
	readers  []string        // those being evaluated, each for the one before it
}

func (l *locals) declare() {
	for _, block := range decode.Blocks(&l.blocks, "locals") {
		for _, attr := range inOrder(block.Body) {
			if earlier := l.attrs[attr.Name]; earlier != nil {
				l.diags.Errorf(attr.NameRange, "There is already a local named %q, at %s.", attr.Name, diag.Place(earlier.NameRange))
				continue
			}
			l.attrs[attr.Name], l.names = attr, append(l.names, attr.Name)
		}
	}
}

func inOrder(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte)
	})
}

func (l *locals) resolve(name string) (jsonv.Value, bool) {
	attr := l.attrs[name]
	if finished, begun := l.finished[name]; begun {
		if !finished {
			l.reportLocalCycle(attr, l.readers)
		}
		value, ok := l.values[name]
		return value, ok
	}
	l.finished[name], l.readers = false, append(l.readers, name)
	defer func() { l.finished[name], l.readers = true, l.readers[:len(l.readers)-1] }()
	var needed []jsonv.Member
	for _, reference := range attr.Expr.Variables() {
		if reference.RootName() != "local" || len(reference) < 2 {
			continue
		}
		other := eval.Key(reference[1])
		if l.attrs[other] == nil {
			l.diags.Errorf(reference[1].SourceRange(), "There is no local %q.%s", other, l.diags.Hint(other, l.names))
			return jsonv.Value{}, false
		}
		value, ok := l.resolve(other)
		if !ok {
			return value, false
		}
		needed = append(needed, jsonv.Pair(other, value))
	}
	value, ok := l.reader(nil, l.scope.With("local", jsonv.Object(needed...))).Eval(attr.Expr)
	if ok {
		l.values[name] = value
	}
	return value, ok
}

// reportLocalCycle reports a local that is among its own readers, of which each reads the next.
func (m *module) reportLocalCycle(local *hclsyntax.Attribute, readers []string) {
	m.diags.Errorf(local.NameRange, "local.%s depends on itself, which makes a cycle: %s. Write one of them without the next.",
		local.Name, cycle(readers[slices.Index(readers, local.Name):]))
}
