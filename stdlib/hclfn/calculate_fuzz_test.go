package hclfn_test

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"strings"
	"testing"

	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
)

// FuzzCalculate holds a value to the laws of arithmetic and, where Go reads the text alike, to Go's exact constants.
func FuzzCalculate(f *testing.F) {
	for _, seed := range []string{"(184 - 25.5) * 3 / .7", "-2 ** -3 ** 2 // 1e-3", "0 ** 0 + 9 ** .5", "1e308 * 10", "1 ** 1e300", "2027-01-04"} {
		f.Add(seed)
	}
	number, unlikeGo := regexp.MustCompile(`[0-9.]+`), regexp.MustCompile(`[^0-9.+*/() -]|\*\*|//|--|\+\+`)
	function := hclfn.New()["calculate"]
	calculate := func(text string) (jsonv.Value, error) { return function.Call([]jsonv.Value{jsonv.String(text)}) }
	f.Fuzz(func(t *testing.T, text string) {
		value, err := calculate(text)
		if err != nil {
			return
		}
		if reread, err := jsonv.Parse(value.String()); err != nil || reread.Kind() != jsonv.KindNumber {
			t.Fatalf("%s is no JSON number: %v", value, err)
		}
		if len(text) > 90 { // it may be at the limit of nesting
			return
		}
		if negated, err := calculate("-(" + text + ")"); err != nil || negated.Float() != -value.Float() {
			t.Errorf("it is %s, and negated %s, %v", value, negated, err)
		}
		if unlikeGo.MatchString(text) {
			return
		}
		inGo, err := types.Eval(token.NewFileSet(), nil, token.NoPos, number.ReplaceAllStringFunc(strings.TrimSpace(text), func(digits string) string { return digits + "e0" }))
		if err != nil {
			t.Fatalf("it is %s, but Go says %v", value, err)
		}
		if want, _ := constant.Float64Val(inGo.Value); math.Abs(value.Float()-want) > math.Abs(want)*1e-12 {
			t.Errorf("got %s, want %v", value, want)
		}
	})
}
