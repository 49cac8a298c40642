// Package celfn holds the functions that CEL expressions may call, and the
// bridge between JSON values and CEL's.
package celfn

import (
	"math/big"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"

	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
)

// Function is a function of ours and its documentation.
type Function struct {
	Name      string
	Signature string
	Doc       string
	// Trajectory functions take a list of steps, which name tools.
	Trajectory bool

	option cel.EnvOption
}

// Functions returns the functions that scn adds to CEL's own.
func Functions() []Function {
	return append([]Function{
		{Name: "grounded", Signature: "grounded(value)", option: groundedMacro(),
			Doc: "Whether the model had been shown every string and number in the value before its last reply."},
		method("mentions", "text.mentions(value)", "Whether a text has a string or number as whole words, in any letter case.",
			[]*cel.Type{cel.StringType, cel.DynType}, cel.BoolType, mentions()),
		method("fold", "text.fold()", "The text in small letters, for comparing without regard to case in any script.",
			[]*cel.Type{cel.StringType}, cel.StringType, fold),
		method("includes", "value.includes(part)", "Whether a value has all the keys and values of `part`. Its objects may have more keys, at any depth.",
			[]*cel.Type{cel.DynType, cel.DynType}, cel.BoolType, includes),
		{Name: "json", Signature: "json(text)", Doc: "The value that a JSON text holds.",
			option: cel.Function("json", cel.Overload("json_string", []*cel.Type{cel.StringType}, cel.DynType, cel.UnaryBinding(parseJSON)))},
		{Name: "approx", Signature: "approx(a, b, tolerance)", Doc: "Whether two numbers differ by no more than the tolerance.",
			option: cel.Function("approx", cel.Overload("approx_numbers", []*cel.Type{cel.DynType, cel.DynType, cel.DynType}, cel.BoolType, cel.FunctionBinding(approx)))},
		sumFunction(),
		bfclFunction(),
	}, trajectories()...)
}

func method(name, signature, doc string, params []*cel.Type, result *cel.Type, run func(args ...ref.Val) ref.Val) Function {
	return Function{Name: name, Signature: signature, Doc: doc,
		option: cel.Function(name, cel.MemberOverload("scn_"+name, params, result, cel.FunctionBinding(run)))}
}

// Options returns the dialect of CEL that scenarios are written in. The
// extensions are pinned, so that an upgrade cannot change a verdict.
func Options() []cel.EnvOption {
	options := []cel.EnvOption{
		cel.CrossTypeNumericComparisons(true),
		cel.EnableIdentifierEscapeSyntax(),
		cel.OptionalTypes(cel.OptionalTypesVersion(2)),
		ext.Strings(ext.StringsVersion(5)),
		ext.Lists(ext.ListsVersion(3), ext.ListsMaxRangeSize(10_000)),
		ext.Sets(ext.SetsVersion(0)),
		ext.Math(ext.MathVersion(3)),
		ext.Bindings(ext.BindingsVersion(0)),
		ext.TwoVarComprehensions(ext.TwoVarComprehensionsVersion(0)),
		ext.Regex(ext.RegexVersion(0)),
		cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateTimestampLiterals(), cel.ValidateDurationLiterals()),
		groundedFunction(),
	}
	for _, function := range Functions() {
		options = append(options, function.option)
	}
	return options
}

// mentions keeps the texts that it has read lately, since a loop asks about one text many times.
func mentions() func(args ...ref.Val) ref.Val {
	readers := sync.Pool{New: func() any { return new(grounding.Reader) }}
	return func(args ...ref.Val) ref.Val {
		value := ToJSON(args[1])
		if !value.IsScalar() {
			return types.NewErr("mentions needs a string or a number, not %s", value.Kind())
		}
		reader := readers.Get().(*grounding.Reader)
		defer readers.Put(reader)
		return types.Bool(reader.Mentions(string(args[0].(types.String)), value))
	}
}

func fold(args ...ref.Val) ref.Val {
	return types.String(grounding.Fold(string(args[0].(types.String))))
}

func parseJSON(text ref.Val) ref.Val {
	value, err := jsonv.Parse(string(text.(types.String)))
	if err != nil {
		return types.NewErr("the text is not JSON: %v", err)
	}
	return FromJSON(value)
}

// approx subtracts exactly, as decimals. In binary, 20 - 19.99 is more than 0.01.
func approx(args ...ref.Val) ref.Val {
	var numbers [3]*big.Rat
	for i, arg := range args {
		value := ToJSON(arg)
		if value.Kind() != jsonv.KindNumber {
			return types.NewErr("approx needs numbers, not %s", value.Kind())
		}
		numbers[i] = value.Rat()
	}
	difference := new(big.Rat).Sub(numbers[0], numbers[1])
	return types.Bool(difference.Abs(difference).Cmp(numbers[2]) <= 0)
}
