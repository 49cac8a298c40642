package celfn

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"scn/stdlib/bfcl"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// bfclFunction needs the arguments as the model spelt them, so a macro passes
// it the trial. It passes turns too, so that the check is blocked
// for an agent, whose turns cannot be seen.
func bfclFunction() Function {
	const name = "bfcl_mismatch"
	macro := cel.Macros(cel.GlobalMacro(name, 1, func(f cel.MacroExprFactory, _ ast.Expr, args []ast.Expr) (ast.Expr, *cel.Error) {
		return f.NewCall("@"+name, f.NewIdent(SourcesVariable), f.NewIdent("turns"), args[0]), nil
	}))
	function := cel.Function("@"+name, cel.Overload("scn_"+name, []*cel.Type{cel.DynType, cel.DynType, cel.ListType(cel.DynType)}, cel.StringType,
		cel.FunctionBinding(func(args ...ref.Val) ref.Val { return bfclMismatch(args[0].(sources).trial.Trace, args[2]) })))
	return Function{
		Name: name, Signature: name + "(expected)",
		Doc: "Why the first reply's calls are not the expected ones by BFCL's rules, or `''` if they are. `scn import bfcl` writes it.",
		option: func(env *cel.Env) (*cel.Env, error) {
			env, err := macro(env)
			if err != nil {
				return nil, err
			}
			return function(env)
		},
	}
}

func bfclMismatch(trial *trace.Trace, list ref.Val) ref.Val {
	items, asWritten := list.Value().([]jsonv.Value) // ToJSON would turn 5.0 into 5
	if !asWritten {
		return types.NewErr("bfcl_mismatch needs a list from state, local, var or each")
	}
	expected, err := bfcl.Read(jsonv.Array(items...))
	if err != nil {
		return types.NewErr("each expected call must be an object with name, required, types and accepts")
	}
	var calls []trace.Call
	if len(trial.Turns) > 0 {
		calls = trial.Turns[0].Calls
	}
	return types.String(bfcl.Mismatch(expected, calls, trial.Stop == trace.StopTokenLimit && len(trial.Turns) == 1))
}
