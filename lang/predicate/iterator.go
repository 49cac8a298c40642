package predicate

import (
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types/ref"

	"scn/lang/eval"
	"scn/lang/schema"
	"scn/stdlib/jsonv"
)

// WithIterator returns an environment that also has the iterator of a dynamic block.
// It returns nil if that name would hide a variable other than an outer iterator.
func (e *Env) WithIterator(name string, shape *schema.Shape) *Env {
	if slices.Contains(namesOf(e.Variables), name) && !slices.Contains(e.iterators, name) {
		return nil
	}
	return e.compiler.twice(e.data.with(name, shape), func(env *Env) {
		e.declare(env)
		if !slices.Contains(env.iterators, name) {
			env.iterators = append(env.iterators, name)
			env.Variables = append(env.Variables, Name{name, dataType(), "The item of the dynamic block, as `" + name + ".key` and `" + name + ".value`."})
		}
	})
}

// Bind returns the expression for one pass of the dynamic blocks around it, whose iterators are all that the scope has.
func (p *Predicate) Bind(iterators *eval.Scope) *Predicate {
	if p == nil || !p.Reads(iterators.Names()...) {
		return p
	}
	bound := *p
	bound.iterators, bound.program = iterators, boundProgram{p.program, iterators}
	bound.outline = sync.OnceValue(func() *part { return p.outline().bind(iterators) })
	return &bound
}

// Scope returns all that the expression's References may read: a plan's scope, and the iterators.
func (p *Predicate) Scope(plan *eval.Scope) *eval.Scope { return p.iterators.Over(plan) }

// Iterated tells apart the expressions that one dynamic block made, by what each reads of its iterators.
func (p *Predicate) Iterated() string {
	var values []string
	for _, reference := range p.References {
		if _, ok := p.iterators.Lookup(reference.Variable); ok {
			text := strings.Join(append([]string{reference.Variable}, reference.Keys...), ".") + " = " + reference.In(p.iterators).String()
			if !slices.Contains(values, text) {
				values = append(values, text)
			}
		}
	}
	return strings.Join(values, ", ")
}

// Described is String, with what the expression reads of its iterators.
func (p *Predicate) Described() string {
	if p == nil || p.iterators == nil {
		return p.String()
	}
	return p.Source + ", where " + jsonv.Abridge(p.Iterated())
}

type boundProgram struct {
	cel.Program
	iterators *eval.Scope
}

// Eval implements cel.Program, for a View.
func (b boundProgram) Eval(view any) (ref.Val, *cel.EvalDetails, error) {
	return b.Program.Eval(view.(View).orElse(b.iterators))
}

func (p *part) bind(iterators *eval.Scope) *part {
	bound := *p
	bound.value = func(view View) ref.Val { return p.value(view.orElse(iterators)) }
	bound.operands = make([]*part, len(p.operands))
	for i, operand := range p.operands {
		bound.operands[i] = operand.bind(iterators)
	}
	return &bound
}

// orElse looks in a scope for what the view lacks, so that a macro's variable can hide an iterator.
func (v View) orElse(scope *eval.Scope) View {
	return View{func(name string) ref.Val {
		if value := v.resolve(name); value != nil {
			return value
		}
		return fromScope(scope, name)
	}}
}
