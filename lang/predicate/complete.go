package predicate

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"scn/stdlib/celfn"
)

// Completion is what may stand at the end of an unfinished expression.
type Completion struct {
	Typed string // the part of it that has been written

	Names []Offer
	// Owner is the object whose fields the Names are: tools, answer, args, TOOL.args, or a path below one of them.
	Owner     string
	Functions []Offer
	Data      *Reference // its keys may stand here too; only the scenario knows them

	Choices []string // inside a string
	Of      string   // what the Choices are, such as tool or fault
}

// Offer is a name, with its type or signature.
type Offer struct{ Name, Detail, Doc string }

// Complete says what may follow the start of an expression.
func (e *Env) Complete(start string) Completion {
	c := completer{Env: e, prefix: readPrefix(start)}
	c.Typed = c.typed
	var macros []string
	for _, macro := range e.checker().Macros() {
		macros = append(macros, macro.Function())
	}
	c.heads, c.bound = c.loops(macros)
	switch receiver, selects := cutLast(c.tail(0), ".", ".?"); {
	case c.inComment:
	case c.inString:
		c.literals()
	case selects:
		c.members(operand(receiver))
	default:
		c.globals()
	}
	return c.Completion
}

type completer struct {
	*Env
	*prefix
	Completion
	heads, bound []string
}

// probe has the checker type an operand inside the open macros. It gives nil if that fails.
func (c *completer) probe(operand string) (checked *compilation, e ast.Expr) {
	text := strings.Join(c.heads, " ") + " dyn(type(" + operand + "))" + strings.Repeat(")", len(c.heads))
	tree, issues := c.checker().Compile(disguise(text))
	if issues.Err() != nil {
		return nil, nil
	}
	ast.PostOrderVisit(tree.NativeRep().Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if call := node.AsCall(); call.FunctionName() == "type" {
			checked, e = &compilation{Env: c.Env, tree: tree.NativeRep()}, call.Args()[0]
		}
	}))
	return checked, e
}

func (c *completer) offer(names ...Name) {
	for _, name := range names {
		c.Names = append(c.Names, Offer{name.Name, plainTypes(name.Type.String()), name.Doc})
	}
}

func (c *completer) globals() {
	for _, name := range c.bound {
		if checked, e := c.probe(name); checked != nil {
			c.offer(Name{Name: name, Type: checked.tree.GetType(e.ID())})
		}
	}
	c.offer(c.Variables...)
	c.Functions = c.functions(nil)
}

func (c *completer) members(receiver string) {
	checked, e := c.probe(receiver)
	if checked == nil { // perhaps a namespace, such as math
		for _, function := range c.functions(nil) {
			if name, ok := strings.CutPrefix(function.Name, receiver+"."); ok {
				c.Functions = append(c.Functions, Offer{name, function.Detail, function.Doc})
			}
		}
		return
	}
	t := checked.tree.GetType(e.ID())
	c.offer(c.Fields(t)...)
	if t.TypeName() == types.OptionalType.TypeName() {
		c.Owner = plainTypes(t.Parameters()[0].String())
	} else {
		c.Owner = plainTypes(t.String())
	}
	c.Data, c.Functions = checked.data(e), c.functions(t)
}

// data returns the path that an expression reads. Unlike reference, it follows the path through a list's index.
func (c *compilation) data(e ast.Expr) *Reference {
	if reference, ok := c.reference(e); ok {
		return &reference
	}
	if operand, key, ok := selection(e); ok {
		reference := c.data(operand)
		if reference != nil {
			reference.Keys = append(reference.Keys, key)
		}
		return reference
	}
	if call := e.AsCall(); call.FunctionName() == operators.Index {
		return c.data(call.Args()[0])
	}
	return nil
}

// literals finds the choices for a string in a comparison, in the list after an in, or in the steps of a trajectory.
func (c *completer) literals() {
	subject, compared := cutLast(c.tail(0), "==", "!=")
	if !compared && c.frames[len(c.frames)-1].bracket == "[" {
		subject, compared = cutLast(c.tail(1), "in")
	}
	if compared {
		if checked, e := c.probe(operand(subject)); checked != nil {
			c.Of, c.Choices = checked.choices(e)
		}
		return
	}
	call := c.tail(2)
	if key, isValue := cutLast(c.tail(0), ":"); isValue {
		if _, named := cutLast(key, `'name'`, `"name"`); !named {
			return
		}
		call = c.tail(3)
	}
	for _, function := range celfn.Functions() {
		if _, called := cutLast(call, function.Name); called && function.Trajectory {
			c.Of, c.Choices = "tool", c.toolNames
		}
	}
}

// functions lists the methods of a type, or for nil the functions that have no receiver.
func (e *Env) functions(receiver *types.Type) []Offer {
	found := map[string]Offer{}
	for name, function := range e.checker().Functions() {
		i := slices.IndexFunc(function.OverloadDecls(), func(o *decls.OverloadDecl) bool {
			return o.IsMemberFunction() == (receiver != nil) && (receiver == nil || accepts(o.ArgTypes()[0], receiver))
		})
		if i >= 0 && !function.IsDeclarationDisabled() && identifier.MatchString(strings.ReplaceAll(name, ".", "")) && name[0] != '_' && name != operators.OldIn {
			found[name] = Offer{name, function.Documentation().Children[i].Signature, function.Description()}
		}
	}
	for _, macro := range e.checker().Macros() {
		offer := Offer{Name: macro.Function()}
		if documented, ok := macro.(common.Documentor); ok {
			offer.Doc = documented.Documentation().Description
		}
		if name, applies := macroName(offer.Name, macro.IsReceiverStyle(), receiver); applies && found[name].Doc == "" {
			offer.Name = name
			found[name] = offer
		}
	}
	for _, ours := range celfn.Functions() {
		if _, applies := found[ours.Name]; applies {
			found[ours.Name] = Offer{ours.Name, ours.Signature, ours.Doc}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Offer) int { return strings.Compare(a.Name, b.Name) })
}

func accepts(parameter, receiver *types.Type) bool {
	return parameter.Kind() == types.DynKind || receiver.Kind() == types.DynKind || parameter.TypeName() == receiver.TypeName()
}

// macroName tells how a macro is written, and whether it applies to a receiver. CEL does not say: macros have no types.
func macroName(name string, hasReceiver bool, receiver *types.Type) (written string, applies bool) {
	switch {
	case !hasReceiver:
		return name, receiver == nil
	case name == "bind":
		return "cel." + name, receiver == nil
	case name == "least" || name == "greatest":
		return "math." + name, receiver == nil
	case receiver == nil:
		return name, false
	case strings.HasPrefix(name, "opt"):
		return name, receiver.TypeName() == types.OptionalType.TypeName()
	}
	return name, slices.Contains([]types.Kind{types.ListKind, types.MapKind, types.DynKind}, receiver.Kind())
}
