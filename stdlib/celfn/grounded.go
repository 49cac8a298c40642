package celfn

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"scn/stdlib/checks"
)

// SourcesVariable carries the trial to grounded(v), which a macro rewrites to
// take it as a first argument. An author cannot type the name.
const SourcesVariable = "@sources"

const groundedName = "@grounded"

type sources struct {
	*Object
	trial *checks.Evidence
}

// Sources returns the value of SourcesVariable.
func Sources(trial *checks.Evidence) ref.Val { return sources{&Object{}, trial} }

func groundedMacro() cel.EnvOption {
	return cel.Macros(cel.GlobalMacro("grounded", 1, func(f cel.MacroExprFactory, _ ast.Expr, args []ast.Expr) (ast.Expr, *cel.Error) {
		return f.NewCall(groundedName, f.NewIdent(SourcesVariable), args[0]), nil
	}))
}

func groundedFunction() cel.EnvOption {
	return cel.Function(groundedName, cel.Overload("scn_grounded", []*cel.Type{cel.DynType, cel.DynType}, cel.BoolType,
		cel.BinaryBinding(func(from, value ref.Val) ref.Val {
			trial := from.(sources).trial
			for part := range ToJSON(value).Scalars() {
				if _, found := trial.Sources().Find(part, len(trial.Turns)-1); !found {
					return types.False
				}
			}
			return types.True
		})))
}
