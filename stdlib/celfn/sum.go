package celfn

import (
	"math"
	"math/big"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"scn/stdlib/jsonv"
)

func sumFunction() Function {
	return Function{Name: "sum", Signature: "list.sum()",
		Doc: "The sum of a list of numbers, added as decimals, so that `[0.1, 0.2].sum()` is `0.3`. An empty list sums to 0.",
		option: cel.Function("sum",
			cel.MemberOverload("scn_sum_ints", []*cel.Type{cel.ListType(cel.IntType)}, cel.IntType),
			cel.MemberOverload("scn_sum_doubles", []*cel.Type{cel.ListType(cel.DoubleType)}, cel.DoubleType),
			cel.SingletonUnaryBinding(sum))}
}

// sum gives a double if any item is one, as + would.
func sum(list ref.Val) ref.Val {
	if list.Type() != types.ListType {
		return types.NoSuchOverloadErr()
	}
	total, isDouble := new(big.Rat), false
	for _, item := range Items(list) {
		if double, ok := item.(types.Double); ok {
			item, isDouble = types.Double(withoutNoise(float64(double))), true
		}
		number := AsWritten(item)
		if number.Kind() != jsonv.KindNumber {
			return types.NewErr("sum needs numbers, not %s", number.Kind())
		}
		total.Add(total, number.Rat())
	}
	if isDouble {
		nearest, _ := total.Float64()
		return types.Double(nearest)
	}
	whole, err := jsonv.FromRat(total)
	if err != nil {
		return types.WrapErr(err)
	}
	return fromNumber(whole)
}

// withoutNoise undoes what binary arithmetic does to an amount: 1.1 * 3 is
// 3.3000000000000003, and is taken for 3.3. Any other number is left as it is.
func withoutNoise(x float64) float64 {
	const perUnit, absolute, relative = 1e6, 1e-10, 5e-16
	if amount := math.Round(x*perUnit) / perUnit; amount != 0 && math.Abs(x) < 1e9 && math.Abs(x-amount) <= max(absolute, relative*math.Abs(x)) {
		return amount
	}
	return x
}
