package predicate

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/hashicorp/hcl/v2"

	"scn/stdlib/celfn"
	"scn/stdlib/faults"
	"scn/stdlib/suggest"
	"scn/stdlib/trace"
)

// inspect finds the wrong names that types alone let through, and notes what the expression reads.
func (c *compilation) inspect(p *Predicate) {
	selectedFrom := map[int64]bool{}
	ast.PreOrderVisit(c.tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() == ast.IdentKind {
			p.reads[reveal(e.AsIdent())] = true
		}
		if operand, key, ok := selection(e); ok {
			selectedFrom[operand.ID()] = true
			c.checkField(e, operand, key)
			if o := c.objectOf(operand); o != nil && o.isCall && key == "turn" {
				p.reads["turns"] = true
			}
		}
		if !selectedFrom[e.ID()] {
			if reference, ok := c.reference(e); ok {
				p.References = append(p.References, reference)
			}
		}
		if e.Kind() == ast.CallKind {
			c.checkCall(e.AsCall())
		}
	}))
}

// selection takes apart a.key, a.?key and a['key'].
func selection(e ast.Expr) (operand ast.Expr, key string, ok bool) {
	if e.Kind() == ast.SelectKind {
		return e.AsSelect().Operand(), e.AsSelect().FieldName(), true
	}
	if function := e.AsCall().FunctionName(); function == operators.OptSelect || function == operators.Index {
		key, ok = stringLiteral(e.AsCall().Args()[1])
		return undyn(e.AsCall().Args()[0]), key, ok
	}
	return nil, "", false
}

func undyn(e ast.Expr) ast.Expr {
	if e.AsCall().FunctionName() == "dyn" {
		return e.AsCall().Args()[0]
	}
	return e
}

func stringLiteral(e ast.Expr) (string, bool) {
	text, ok := undyn(e).AsLiteral().(types.String)
	return string(text), ok
}

func (c *compilation) objectOf(e ast.Expr) *object { return c.object(c.tree.GetType(undyn(e).ID())) }

// place finds a word at or after a node's own position, which is that of its operator.
func (c *compilation) place(id int64, word string) hcl.Range {
	at, _ := c.tree.SourceInfo().GetOffsetRange(id)
	text := []rune(c.source.Text)
	start := min(int(at.Start), len(text))
	if before, _, found := strings.Cut(string(text[start:]), word); found {
		start += utf8.RuneCountInString(before)
	}
	return c.source.Span(start, max(utf8.RuneCountInString(word), 1))
}

func (c *compilation) checkField(e, operand ast.Expr, key string) {
	if o := c.objectOf(operand); o != nil && o.field(key) == nil {
		owner := plainTypes(c.tree.GetType(operand.ID()).String())
		c.diags.Errorf(c.place(e.ID(), key), "There is no %q in %s.%s", key, owner, suggest.Hint(key, namesOf(o.fields)))
	}
}

func (c *compilation) reference(e ast.Expr) (reference Reference, ok bool) {
	var nodes []int64
	for {
		operand, key, ok := selection(e)
		if !ok {
			break
		}
		if o := c.objectOf(operand); o != nil {
			if reference.Tool = o.tool; key != "result" || o.tool == "" {
				return reference, false
			}
			break
		}
		reference.Keys, nodes = slices.Insert(reference.Keys, 0, key), slices.Insert(nodes, 0, e.ID())
		e = operand
	}
	if name := reveal(e.AsIdent()); slices.Contains(namesOf(dataVariables()), name) && c.tree.GetType(e.ID()).IsExactType(dataType()) {
		reference.Variable = name
	}
	reference.Place = func(key int) hcl.Range { return c.place(nodes[key], reference.Keys[key]) }
	return reference, reference.Variable+reference.Tool != ""
}

func (c *compilation) checkCall(call ast.CallExpr) {
	args := call.Args()
	switch function := call.FunctionName(); {
	case function == operators.Equals || function == operators.NotEquals || function == operators.In:
		c.checkLiterals(args[0], args[1])
		c.checkLiterals(args[1], args[0])
	case function == "matches" || strings.HasPrefix(function, "regex."):
		for _, arg := range args {
			if pattern, _ := stringLiteral(arg); strings.ContainsRune(pattern, '\b') {
				c.diags.Errorf(c.place(arg.ID(), ""), `In a plain string \b is a backspace. For a word boundary, use a raw string: r'\b'.`)
			}
		}
	case len(args) == 1 && slices.ContainsFunc(celfn.Functions(), func(f celfn.Function) bool { return f.Trajectory && f.Name == function }):
		var item *object // they match the items of any list, not only calls
		if params := c.tree.GetType(undyn(call.Target()).ID()).Parameters(); len(params) == 1 {
			item = c.object(params[0])
		}
		for _, step := range undyn(args[0]).AsList().Elements() {
			if item != nil && item.isCall {
				c.checkStep(step)
			} else {
				c.checkKeys(item, step)
			}
		}
	}
}

// checkLiterals verifies the literals that are compared with something of few possible values.
func (c *compilation) checkLiterals(subject, literals ast.Expr) {
	kind, choices := c.choices(undyn(subject))
	if kind == "" {
		c.checkKeys(c.objectOf(subject), literals)
		return
	}
	for _, literal := range append([]ast.Expr{literals}, undyn(literals).AsList().Elements()...) {
		c.checkChoice(literal, kind, choices)
	}
}

func (c *compilation) checkChoice(literal ast.Expr, kind string, choices []string) {
	if text, ok := stringLiteral(literal); ok && !slices.Contains(choices, text) {
		c.diags.Errorf(c.place(undyn(literal).ID(), text), "There is no %s %q.%s", kind, text, suggest.Hint(text, choices))
	}
}

// choices returns the values that an expression, or each item of it, can have.
func (c *compilation) choices(e ast.Expr) (kind string, choices []string) {
	if e.Kind() == ast.ComprehensionKind { // calls.map(c, c.name) adds [c.name] at each step
		if step := e.AsComprehension().LoopStep().AsCall(); step.FunctionName() == operators.Add && step.Args()[1].AsList().Size() == 1 {
			e = step.Args()[1].AsList().Elements()[0]
		}
	}
	if e.AsIdent() == "stop" && c.toolNames != nil {
		return "reason to stop", []string{string(trace.StopReply), string(trace.StopCondition), string(trace.StopTurnLimit),
			string(trace.StopTokenLimit), string(trace.StopRefusal), string(trace.StopMalformedCall)}
	}
	operand, key, ok := selection(e)
	if !ok || c.objectOf(operand) == nil || !c.objectOf(operand).isCall {
		return "", nil
	}
	switch key {
	case "name":
		return "tool", c.toolNames
	case "fault":
		return "fault", append(faults.Names(), "")
	}
	return "", nil
}

// checkKeys verifies the keys of a map literal that stands for an object.
func (c *compilation) checkKeys(o *object, literal ast.Expr) {
	if o == nil {
		return
	}
	for _, entry := range undyn(literal).AsMap().Entries() {
		c.checkChoice(entry.AsMapEntry().Key(), "field", namesOf(o.fields))
	}
}

// checkStep verifies one step of a trajectory: a tool's name, or a part of a call.
func (c *compilation) checkStep(step ast.Expr) {
	c.checkChoice(step, "tool", c.toolNames)
	c.checkKeys(c.catalog.objects[typePrefix+"call"], step)
	parts := map[string]ast.Expr{}
	for _, entry := range step.AsMap().Entries() {
		key, _ := stringLiteral(entry.AsMapEntry().Key())
		parts[key] = entry.AsMapEntry().Value()
	}
	if parts["name"] == nil {
		return
	}
	c.checkChoice(parts["name"], "tool", c.toolNames)
	if name, _ := stringLiteral(parts["name"]); parts["args"] != nil {
		c.checkKeys(c.catalog.objects[typePrefix+name+".args"], parts["args"])
	}
}
