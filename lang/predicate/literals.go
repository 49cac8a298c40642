package predicate

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"scn/stdlib/celfn"
	"scn/stdlib/faults"
	"scn/stdlib/suggest"
	"scn/stdlib/trace"
)

// checkCall verifies the names that a call has in its literals: tools, fields, faults and reasons to stop.
func (c *compilation) checkCall(call ast.CallExpr) {
	args := call.Args()
	c.checkCase(call)
	switch function := call.FunctionName(); {
	case function == operators.Equals || function == operators.NotEquals || strings.HasPrefix(function, "sets."):
		c.checkLiteral(args[0], c.typeOf(args[0]), args[1])
		c.checkLiteral(args[1], c.typeOf(args[1]), args[0])
	case function == operators.In:
		c.checkIn(args[0], args[1])
	case function == operators.Index || function == operators.OptIndex:
		if index, _ := undyn(args[1]).AsLiteral().(types.Int); index < 0 && c.typeOf(args[0]).Kind() != types.MapKind {
			c.diags.Errorf(c.place(undyn(args[1]).ID(), ""), "An index cannot be negative.%s", lastHint)
		}
	case function == "mentions":
		if kind := c.typeOf(args[0]).Kind(); kind == types.ListKind {
			c.diags.Errorf(c.place(undyn(call.Target()).ID(), "mentions"), "mentions looks for one string or number. For several, write LIST.all(x, TEXT.mentions(x)), or exists in place of all.")
		}
	case function == "includes":
		c.checkIncludes(call.Target(), args[0])
		c.checkLiteral(call.Target(), c.typeOf(call.Target()), args[0])
	case function == "matches" || strings.HasPrefix(function, "regex."):
		for _, arg := range args {
			if pattern, _ := stringLiteral(arg); strings.ContainsRune(pattern, '\b') {
				c.diags.Errorf(c.place(arg.ID(), ""), `In a plain string \b is a backspace. For a word boundary, use a raw string: r'\b'.`)
			}
		}
	case isTrajectory(call):
		c.checkLiteral(call.Target(), c.typeOf(call.Target()), args[0])
	}
}

// checkCase refuses text.fold().contains('Paid'), since what fold gives has no capitals.
func (c *compilation) checkCase(call ast.CallExpr) {
	operands := celfn.Operands(call)
	if len(operands) != 2 || !slices.Contains([]string{operators.Equals, operators.NotEquals, "contains", "startsWith", "endsWith"}, call.FunctionName()) {
		return
	}
	function := undyn(operands[0]).AsCall().FunctionName()
	if text, _ := stringLiteral(operands[1]); (function == "fold" || function == "lowerAscii") && strings.ContainsAny(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		c.diags.Errorf(c.place(undyn(operands[1]).ID(), ""), "%s() leaves no capital letters, so this can never match. Write it in small letters.", function)
	}
}

// checkIncludes refuses the uses of includes that are JavaScript's, and would always be false here.
func (c *compilation) checkIncludes(value, part ast.Expr) {
	at := c.place(undyn(value).ID(), "includes")
	switch kind, partKind := c.typeOf(value).Kind(), c.typeOf(part).Kind(); {
	case kind == types.StringKind:
		c.diags.Errorf(at, "includes matches objects, and does not search a string. Write TEXT.contains(PART), or TEXT.mentions(WORDS) for whole words.")
	case kind == types.ListKind && partKind != types.ListKind && partKind != types.DynKind:
		c.diags.Errorf(at, "includes does not search a list. Write ITEM in LIST, or LIST.exists(x, x.includes(PART)).")
	case (kind == types.MapKind || kind == types.StructKind) && (scalarKind(c.typeOf(part)) != "" || partKind == types.ListKind):
		c.diags.Errorf(at, "includes does not search an object. Write a part such as {'KEY': VALUE}, or 'KEY' in OBJECT, or OBJECT.KEY.contains(TEXT).")
	}
}

func (c *compilation) checkIn(item, container ast.Expr) {
	if o := c.objectOf(container); o != nil {
		key, _ := stringLiteral(item)
		c.checkChoice(item, "field", namesOf(o.fields))
		c.checkPresence(container, undyn(item).ID(), key)
		return
	}
	c.checkLiteral(item, types.NewListType(c.typeOf(item)), container)
	c.checkLiteral(container, itemType(c.typeOf(container)), item)
}

func itemType(list *types.Type) *types.Type {
	if list.Kind() != types.ListKind {
		return types.DynType
	}
	return list.Parameters()[0]
}

// checkLiteral verifies a literal that is compared with the subject, or with its items, and so stands for a value of type t.
func (c *compilation) checkLiteral(subject ast.Expr, t *types.Type, literal ast.Expr) {
	kind, choices := c.choices(undyn(subject))
	if kind == "" {
		c.checkShape(t, literal)
		return
	}
	for _, item := range append([]ast.Expr{literal}, undyn(literal).AsList().Elements()...) {
		c.checkChoice(item, kind, choices)
	}
}

func (c *compilation) checkChoice(literal ast.Expr, kind string, choices []string) {
	if text, ok := stringLiteral(literal); ok && !slices.Contains(choices, text) {
		c.diags.Errorf(c.place(undyn(literal).ID(), text), "There is no %s %q.%s", kind, text, suggest.Hint(text, choices))
	}
}

// choices returns the values that an expression, or each item of it, can have.
func (c *compilation) choices(e ast.Expr) (kind string, choices []string) {
	if e.Kind() == ast.ComprehensionKind {
		if _, item := collection(e.AsComprehension()); item != nil {
			e = item
		}
	}
	if e.AsIdent() == "stop" && c.toolNames != nil {
		return "reason to stop", []string{string(trace.StopReply), string(trace.StopCondition), string(trace.StopTurnLimit), string(trace.StopUserLimit),
			string(trace.StopTokenLimit), string(trace.StopRefusal), string(trace.StopMalformedCall), string(trace.StopCrash)}
	}
	operand, key, ok := selection(e)
	if !ok {
		return "", nil
	}
	return c.fieldChoices(c.objectOf(operand), key)
}

func (c *compilation) fieldChoices(o *object, key string) (kind string, choices []string) {
	switch {
	case o == nil || !o.isCall:
	case key == "name":
		return "tool", c.toolNames
	case key == "fault":
		return "fault", append(faults.Names(), "")
	}
	return "", nil
}

// checkShape verifies the keys in a literal, at any depth. A string that stands for a call is a tool's name.
func (c *compilation) checkShape(t *types.Type, literal ast.Expr) {
	for _, item := range undyn(literal).AsList().Elements() {
		c.checkShape(itemType(t), item)
	}
	o := c.object(t)
	if o == nil {
		return
	}
	if o.isCall {
		c.checkChoice(literal, "tool", c.toolNames)
		o = c.narrowed(o, literal)
	}
	for _, entry := range undyn(literal).AsMap().Entries() {
		key, value := entry.AsMapEntry().Key(), entry.AsMapEntry().Value()
		c.checkChoice(key, "field", namesOf(o.fields))
		name, _ := stringLiteral(key)
		if kind, choices := c.fieldChoices(o, name); kind != "" {
			c.checkChoice(value, kind, choices)
		} else if field := o.field(name); field != nil {
			c.checkShape(field.Type, value)
		}
	}
}

// narrowed returns the type of one tool's calls, if the part of a call names that tool.
func (c *compilation) narrowed(call *object, part ast.Expr) *object {
	for _, entry := range undyn(part).AsMap().Entries() {
		key, _ := stringLiteral(entry.AsMapEntry().Key())
		tool, _ := stringLiteral(entry.AsMapEntry().Value())
		if typed := c.catalog.objects[typePrefix+"call of "+tool]; key == "name" && typed != nil {
			return typed
		}
	}
	return call
}

func isTrajectory(call ast.CallExpr) bool {
	return call.IsMemberFunction() && len(call.Args()) == 1 &&
		slices.ContainsFunc(celfn.Functions(), func(f celfn.Function) bool { return f.Trajectory && f.Name == call.FunctionName() })
}
