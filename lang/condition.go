package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/predicate"
	"scn/lang/schema"
	"scn/lang/syntax"
)

// conditions holds a scenario's compiled CEL. Environments, and with them the
// expressions, are shared by the cases whose schemas and iterators give the same types.
type conditions struct {
	trialEnvs  map[[2]string]*predicate.Env
	mockEnvs   map[string]*predicate.Env
	loopEnvs   map[loopKey]*predicate.Env
	loopShapes map[*decode.Loop]loopShape
	predicates map[predicateKey]*predicate.Predicate
	// onLocals are the whens that read their tool's locals. Those are typed by the state, which is known only once every case is.
	onLocals map[hcl.Range]whenOnLocals
}

type loopKey struct {
	outer           *predicate.Env
	name, signature string
}

type loopShape struct {
	*schema.Shape
	signature string
}

type predicateKey struct {
	expr hclsyntax.Expression
	env  *predicate.Env
}

type whenOnLocals struct {
	source *syntax.Embedded
	env    *predicate.Env
	tool   *Tool
	locals []*Local
}

func newConditions() conditions {
	return conditions{
		trialEnvs: map[[2]string]*predicate.Env{}, mockEnvs: map[string]*predicate.Env{}, loopEnvs: map[loopKey]*predicate.Env{},
		loopShapes: map[*decode.Loop]loopShape{}, predicates: map[predicateKey]*predicate.Predicate{}, onLocals: map[hcl.Range]whenOnLocals{},
	}
}

func (s *scenario) trialEnv(p *Plan) *predicate.Env {
	key := [2]string{p.signature}
	var answer *schema.Schema
	if p.Answer != nil {
		answer, key[1] = p.Answer.Schema, p.Answer.Schema.Signature
	}
	if s.trialEnvs[key] == nil {
		tools := make([]predicate.Signature, len(p.Tools))
		for i, tool := range p.Tools {
			tools[i] = predicate.Signature{Name: tool.Name, Description: tool.Description, Schema: tool.Schema, Strict: tool.Strict}
		}
		s.trialEnvs[key] = s.cel.ForTrial(tools, answer, s.dataShape)
	}
	return s.trialEnvs[key]
}

func (s *scenario) mockEnv(tool *Tool) *predicate.Env {
	key := tool.Schema.Signature
	if s.mockEnvs[key] == nil {
		s.mockEnvs[key] = s.cel.ForMock(tool.Schema, s.dataShape)
	}
	return s.mockEnvs[key]
}

// loopEnv adds a loop's iterator to an environment. It gives nil if that would hide a variable.
func (s *scenario) loopEnv(outer *predicate.Env, loop *decode.Loop) *predicate.Env {
	shape, known := s.loopShapes[loop]
	if !known {
		s.evaluator.Charge(loop.Items.Size()) // a loop that reads each is typed again for every case
		shape.Shape = schema.ShapeOf(decode.Entries(loop.Items)...)
		shape.signature = shape.Signature()
		s.loopShapes[loop] = shape
	}
	key := loopKey{outer, loop.Name, shape.signature}
	if s.loopEnvs[key] == nil {
		s.loopEnvs[key] = outer.WithIterator(loop.Name, shape.Shape)
	}
	return s.loopEnvs[key]
}

// condition compiles an attribute that holds CEL. It gives nil if there is none, or it is wrong.
func (s *scenario) condition(r decode.Reader, name string, env *predicate.Env) *predicate.Predicate {
	return s.toolCondition(r, name, env, &Tool{})
}

// toolCondition is condition for an expression that may read a tool's locals.
func (s *scenario) toolCondition(r decode.Reader, name string, env *predicate.Env, tool *Tool) *predicate.Predicate {
	if !r.Has(name) {
		return nil
	}
	expr, iterators := decode.Open(r.Expr(name))
	for _, iterator := range iterators {
		if env = s.loopEnv(env, iterator.Loop); env == nil {
			s.diags.Errorf(iterator.Block.DefRange(), "In CEL, %s has a meaning already. Give the iterator another name.", iterator.Name)
			return nil
		}
	}
	key := predicateKey{expr, env}
	if _, known := s.predicates[key]; !known {
		s.predicates[key] = s.compileCondition(key, site{tool, iterators})
	}
	return s.predicates[key].Bind(iterators.Over(nil))
}

func (s *scenario) compileCondition(key predicateKey, at site) *predicate.Predicate {
	source := s.embedded(key.expr)
	if source == nil {
		return nil
	}
	compiled := key.env.Compile(source, &s.diags)
	if compiled == nil {
		return nil
	}
	when := whenOnLocals{source: source, env: key.env, tool: at.tool}
	s.readings = append(s.readings, reading{accesses: compiled.Accesses, at: source.Range, site: at})
	for _, path := range compiled.References {
		if local := at.local(path); local != nil && !slices.Contains(when.locals, local) {
			when.locals = append(when.locals, local)
		}
	}
	if len(when.locals) > 0 {
		s.onLocals[key.expr.Range()] = when
	}
	return compiled
}

// typeLocals checks once more each when that reads a tool's locals, now with their types. A number
// that is worked out may be an int in one call and a double in the next, so a mistake must show as both.
func (s *scenario) typeLocals(known *knowledge) {
	shapes := map[*Local]*schema.Shape{}
	for _, when := range s.onLocals {
		all := &schema.Shape{Type: "object", Fields: slices.Clone(s.dataShape("local").Fields)}
		for _, local := range when.locals {
			if shapes[local] == nil {
				shapes[local] = schema.ShapeOfSamples(known.local(when.tool, local)...)
			}
			all.Fields = append(all.Fields, schema.Field{Name: local.Name, Shape: shapes[local]})
		}
		asInts := when.mistakes(all.WithNumbers("integer"))
		if len(asInts) == 0 {
			continue
		}
		for _, mistake := range when.mistakes(all.WithNumbers("number")) {
			if slices.ContainsFunc(asInts, func(other diag.Diagnostic) bool { return other.Range == mistake.Range }) {
				s.diags.Add(&mistake)
			}
		}
	}
}

func (w whenOnLocals) mistakes(locals *schema.Shape) []diag.Diagnostic {
	var found diag.List
	w.env.WithShape("local", locals).Compile(w.source, &found)
	return found.Sorted()
}
