// Package predicate compiles and runs the CEL in a scenario: assert, when and
// stop_when. Expressions are typed by the scenario's schemas, their mistakes
// land in the HCL file, and one that does not hold can say why.
package predicate

import (
	"slices"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"

	"scn/lang/schema"
	"scn/stdlib/celfn"
)

// Compiler makes environments. It is costly to start and safe to share.
type Compiler struct {
	base, bare func() *cel.Env // bare does not expand macros, so an explanation can quote them as they were written
}

// NewCompiler returns a Compiler, which starts on first use.
func NewCompiler() *Compiler {
	base := sync.OnceValue(func() *cel.Env { return must(cel.NewEnv(celfn.Options()...)) })
	return &Compiler{base, sync.OnceValue(func() *cel.Env { return must(base().Extend(cel.ClearMacros())) })}
}

// must is for declarations that no scenario can make invalid.
func must(env *cel.Env, err error) *cel.Env {
	if err != nil {
		panic(err)
	}
	return env
}

// Signature is what an expression knows of a tool.
type Signature struct {
	Name, Description string
	Schema            *schema.Schema
	Strict            bool
}

// Env is the names that an expression may read.
type Env struct {
	Variables []Name

	compiler *Compiler
	catalog  *catalog
	checker  func() *cel.Env
	exact    func() *Env
	tools    map[string]Signature
	answer   *schema.Schema
	// toolNames is nil in a mock's environment.
	toolNames []string
	iterators []string // of the dynamic blocks around the expression

	data    Data
	declare func(*Env) // fills in an empty environment
}

// ForTrial returns the environment of assert, stop_when and a follow-up's when. answer may be nil.
func (c *Compiler) ForTrial(tools []Signature, answer *schema.Schema, data Data) *Env {
	return c.twice(data, func(env *Env) {
		env.Variables = env.catalog.trialVariables(tools, answer)
		env.answer, env.tools, env.toolNames = answer, map[string]Signature{}, []string{}
		for _, tool := range tools {
			env.tools[tool.Name], env.toolNames = tool, append(env.toolNames, tool.Name)
		}
	})
}

// ForMock returns the environment of the when of a mock or a fault.
func (c *Compiler) ForMock(args *schema.Schema, data Data) *Env {
	return c.twice(data, func(env *Env) {
		env.Variables = append([]Name{
			{"args", env.catalog.typeOf("args", args.Shape), "The call's arguments."},
			{"call", types.IntType, "The number of this call among the tool's valid calls, from 1."},
		}, dataVariables()...)
	})
}

// twice makes an environment, and on demand its exact twin, in which checkData types each, var and local by their values.
func (c *Compiler) twice(data Data, declare func(*Env)) *Env {
	env := c.newEnv()
	env.data, env.declare = data, declare
	declare(env)
	env.exact = sync.OnceValue(func() *Env {
		exact := c.newEnv()
		exact.catalog.exact = true
		declare(exact)
		for i, variable := range exact.Variables {
			if slices.Contains(exact.typedByData(), variable.Name) {
				exact.Variables[i].Type = exact.catalog.typeOf(variable.Name, data(variable.Name))
			}
		}
		return exact
	})
	return env
}

func (c *Compiler) newEnv() *Env {
	env := &Env{compiler: c, catalog: &catalog{objects: map[string]*object{}, shapes: map[*schema.Shape]*types.Type{}}}
	env.checker = sync.OnceValue(func() *cel.Env {
		env.catalog.Provider = c.base().CELTypeProvider()
		options := []cel.EnvOption{cel.CustomTypeProvider(env.catalog)}
		if env.toolNames != nil {
			options = append(options, cel.Variable(celfn.SourcesVariable, cel.DynType))
		}
		for _, variable := range env.Variables {
			options = append(options, cel.Variable(disguise(variable.Name), variable.Type))
		}
		return must(c.base().Extend(options...))
	})
	return env
}

// Fields returns the fields of an object type of this environment, and nil for any other type.
func (e *Env) Fields(t *types.Type) []Name {
	if o := e.object(t); o != nil {
		return o.fields
	}
	return nil
}

func (e *Env) object(t *types.Type) *object {
	if t.TypeName() == types.OptionalType.TypeName() {
		t = t.Parameters()[0]
	}
	return e.catalog.objects[t.TypeName()]
}
