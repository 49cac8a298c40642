package hclfn

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

const (
	longestRange = 100_000
	numberSetup  = 300
)

var leadingZeros = regexp.MustCompile(`^(-?)0+([0-9])`)

func numbers() []Function {
	return []Function{
		{Name: "tonumber", Params: []Param{aNumber("number")},
			Doc: "The number that a string spells.", Instant: true,
			run: total(func(args []jsonv.Value) jsonv.Value { return args[0] })},
		{Name: "range", Flow: Computes, Params: []Param{aNumber("start"), aNumber("end").optional(), aNumber("step").optional()},
			Doc: "The whole numbers from `start` up to, but not including, `end`. `range(n)` counts from 0 to n - 1.", run: numberRange},
		{Name: "min", Flow: Moves, Params: []Param{aNumber("number"), aNumber("number").repeated()},
			Doc: "The least of the numbers.", Setup: numberSetup,
			run: total(func(args []jsonv.Value) jsonv.Value { return slices.MinFunc(args, compareNumbers) })},
		{Name: "max", Flow: Moves, Params: []Param{aNumber("number"), aNumber("number").repeated()},
			Doc: "The greatest of the numbers.", Setup: numberSetup,
			run: total(func(args []jsonv.Value) jsonv.Value { return slices.MaxFunc(args, compareNumbers) })},
		{Name: "sum", Flow: Computes, Params: []Param{aList()},
			Doc: "The sum of a list of numbers.", Setup: numberSetup, run: sum},
		{Name: "abs", Params: []Param{aNumber("number")},
			Doc: "A number without its sign.", Setup: numberSetup,
			run: exact(func(r *big.Rat) *big.Rat { return r.Abs(r) })},
		{Name: "floor", Params: []Param{aNumber("number")},
			Doc: "A number rounded down to a whole one.", Setup: numberSetup, run: exact(floor)},
		{Name: "ceil", Params: []Param{aNumber("number")},
			Doc: "A number rounded up to a whole one.", Setup: numberSetup,
			run: exact(func(r *big.Rat) *big.Rat { return r.Neg(floor(r.Neg(r))) })},
		{Name: "round", Params: []Param{aNumber("number"), aNumber("digits").selecting().optional()},
			Doc: "A number rounded to `digits` decimal places, or to none. A half is rounded away from zero.", Setup: numberSetup, run: round},
		{Name: "seeded", Flow: Computes, Params: []Param{aString("seed"), aNumber("least"), aNumber("most")},
			Doc: "A whole number from `least` to `most` that looks random, and is always the same for one seed.", Setup: numberSetup, run: seeded},
		calculateFunction(),
	}
}

func seeded(args []jsonv.Value) (jsonv.Value, error) {
	least, most := args[1].Rat(), args[2].Rat()
	if !least.IsInt() || !most.IsInt() || least.Cmp(most) > 0 {
		return jsonv.Value{}, errors.New("least and most must be whole numbers, in that order")
	}
	digest, count := sha256.Sum256([]byte(args[0].Text())), new(big.Int).Sub(most.Num(), least.Num())
	drawn := new(big.Int).SetBytes(digest[:])
	drawn.Mod(drawn, count.Add(count, big.NewInt(1)))
	return jsonv.FromRat(new(big.Rat).SetInt(drawn.Add(drawn, least.Num())))
}

// ToNumber returns a number as it is, and reads one from a string such as a spreadsheet's cell.
func ToNumber(value jsonv.Value) (jsonv.Value, error) {
	switch value.Kind() {
	case jsonv.KindNumber:
		return value, nil
	case jsonv.KindString:
		return jsonv.Number(leadingZeros.ReplaceAllString(strings.TrimSpace(value.Text()), "$1$2"))
	default:
		return value, fmt.Errorf("it is %s, not a number", value.Kind())
	}
}

func compareNumbers(a, b jsonv.Value) int { return a.Rat().Cmp(b.Rat()) }

func exact(apply func(*big.Rat) *big.Rat) func([]jsonv.Value) (jsonv.Value, error) {
	return func(args []jsonv.Value) (jsonv.Value, error) { return jsonv.FromRat(apply(args[0].Rat())) }
}

func floor(r *big.Rat) *big.Rat { return r.SetInt(new(big.Int).Div(r.Num(), r.Denom())) }

func round(args []jsonv.Value) (jsonv.Value, error) {
	digits := 0
	if len(args) == 2 {
		digits = clamp(args[1], 0, 20)
	}
	r := args[0].Rat()
	r.SetString(r.FloatString(digits))
	return jsonv.FromRat(r)
}

func sum(args []jsonv.Value) (jsonv.Value, error) {
	total := new(big.Rat)
	for _, item := range args[0].Items() {
		number, err := ToNumber(item)
		if err != nil {
			return number, fmt.Errorf("bad item: %w", err)
		}
		total.Add(total, number.Rat())
	}
	return jsonv.FromRat(total)
}

func numberRange(args []jsonv.Value) (jsonv.Value, error) {
	if len(args) == 1 {
		args = []jsonv.Value{jsonv.Int(0), args[0]}
	}
	bounds := [3]int64{2: 1}
	for i, arg := range args {
		var whole bool
		bounds[i], whole = arg.Int()
		if !whole {
			return arg, fmt.Errorf("%s is not a whole number of 64 bits", arg)
		}
	}
	start, end, step := bounds[0], bounds[1], bounds[2]
	if step == 0 {
		return jsonv.Value{}, errors.New("the step may not be 0")
	}
	var items []jsonv.Value
	for n := start; step > 0 && n < end || step < 0 && n > end; n += step {
		if len(items) == longestRange {
			return jsonv.Value{}, fmt.Errorf("it would have more than the limit of %d items", longestRange)
		}
		items = append(items, jsonv.Int(n))
	}
	return jsonv.Array(items...), nil
}
