package jsonv

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// maxDigits bounds the length and the exponent of a number, since exact
// arithmetic on 1e100000000 never ends.
const maxDigits = 400

// ErrHugeNumber reports a number that is too long or too large to compute with.
var ErrHugeNumber = errors.New("a number may have at most 400 digits, and an exponent of at most 400")

// Int makes an integer.
func Int[N int | int64](n N) Value {
	return Value{kind: KindNumber, text: strconv.FormatInt(int64(n), 10)}
}

// Float makes a number with the shortest spelling of f. JSON has no infinity or NaN: they give null.
func Float(f float64) Value {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return Value{}
	}
	return Value{kind: KindNumber, text: jsontext.Float(f).String()}
}

// Number makes a number that keeps the spelling of a JSON literal.
func Number(literal string) (Value, error) {
	if raw := jsontext.Value(literal); raw.Kind() != '0' || !raw.IsValid() || strings.TrimSpace(literal) != literal {
		return Value{}, fmt.Errorf("%q is not a number", Abridge(literal))
	}
	return boundedNumber(literal)
}

func boundedNumber(literal string) (Value, error) {
	if len(literal) > maxDigits {
		return Value{}, ErrHugeNumber
	}
	if e := strings.IndexAny(literal, "eE"); e >= 0 {
		if exponent, err := strconv.Atoi(literal[e+1:]); err != nil || exponent > maxDigits || exponent < -maxDigits {
			return Value{}, ErrHugeNumber
		}
	}
	return Value{kind: KindNumber, text: literal}, nil
}

// FromRat makes a number from the result of arithmetic: an integer exactly,
// and anything else as the nearest float64.
func FromRat(r *big.Rat) (Value, error) {
	if r.IsInt() {
		return boundedNumber(r.Num().String())
	}
	if f, _ := r.Float64(); !math.IsInf(f, 0) {
		return Float(f), nil
	}
	return Value{}, ErrHugeNumber
}

// Rat returns a number's exact value, and zero for any other kind.
func (v Value) Rat() *big.Rat {
	r := new(big.Rat)
	if v.kind == KindNumber {
		r.SetString(v.text)
	}
	return r
}

// Int returns the value of a whole number that fits in an int64, such as 7 or 7.0.
func (v Value) Int() (int64, bool) {
	if v.kind != KindNumber {
		return 0, false
	}
	if n, err := strconv.ParseInt(v.text, 10, 64); err == nil {
		return n, true
	}
	if r := v.Rat(); r.IsInt() && r.Num().IsInt64() {
		return r.Num().Int64(), true
	}
	return 0, false
}

// Float returns the float64 nearest to a number, and zero for any other kind.
func (v Value) Float() float64 {
	if v.kind != KindNumber {
		return 0
	}
	f, _ := strconv.ParseFloat(v.text, 64) // out of range gives an infinity, which still compares rightly
	return f
}
