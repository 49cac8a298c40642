package hclfn

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

const (
	longestCalculation = 4096 // bytes
	deepestCalculation = 100
	effortPerByte      = 300 // two bytes can ask for an operation on the largest fractions
	// mostExactBits is the size past which a fraction gives way to the nearest float64. It is under 400 digits.
	mostExactBits = 1300
)

var (
	numeral = lazy.Regexp(`^([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?`)

	errDividesByZero = errors.New("it divides by zero")
	errOverflows     = errors.New("a number in it is too large")
)

// CalculationError says why a text cannot be calculated, in words for the model that wrote it.
type CalculationError string

func (e CalculationError) Error() string { return string(e) }

func calculateFunction() Function {
	return Function{Name: "calculate", Flow: Computes, Params: []Param{anything("text")}, Setup: numberSetup,
		Doc: "The value of arithmetic that a model wrote, with `+ - * / // **` and brackets. In a mock, a text that cannot be calculated answers the model with an error.",
		run: func(args []jsonv.Value) (jsonv.Value, error) {
			value, _, err := calculate(args[0])
			if err != nil {
				return value, CalculationError("the text cannot be calculated: " + err.Error())
			}
			return value, nil
		},
		effort: func(args []jsonv.Value) int { return min(len(args[0].Text()), longestCalculation) * effortPerByte },
		onlyRespells: func(args []jsonv.Value) bool {
			_, restated, _ := calculate(args[0])
			return restated
		}}
}

// calculate also reports whether the value is one of the text's own numbers, as that of "184" or "184 + 0" is.
func calculate(text jsonv.Value) (value jsonv.Value, restated bool, err error) {
	switch {
	case !text.IsScalar():
		return value, false, fmt.Errorf("it is %s", text.Kind())
	case len(text.Text()) > longestCalculation:
		return value, false, fmt.Errorf("it is longer than the limit of %d bytes", longestCalculation)
	}
	c := calculator{rest: strings.TrimSpace(text.Text())}
	result, err := c.sum()
	if err != nil {
		return value, false, err
	}
	if c.rest != "" {
		return value, false, c.expected("one of + - * / // **")
	}
	value, err = jsonv.FromRat(result)
	return value, c.wasWritten(result), err
}

// calculator reads and computes in one pass, with exact fractions. Its operators bind as Python's do.
type calculator struct {
	rest    string
	depth   int
	written []*big.Rat // the text's numbers, with their signs and without
}

func (c *calculator) wasWritten(number *big.Rat) bool {
	return slices.ContainsFunc(c.written, func(written *big.Rat) bool {
		return written.Num().Cmp(number.Num()) == 0 && written.Denom().Cmp(number.Denom()) == 0
	})
}

// take consumes the first of the symbols that comes next, and returns it.
func (c *calculator) take(symbols ...string) string {
	for _, symbol := range symbols {
		if rest, found := strings.CutPrefix(c.rest, symbol); found {
			c.rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
			return symbol
		}
	}
	return ""
}

func (c *calculator) expected(what string) error {
	if c.rest == "" {
		return fmt.Errorf("it ends where %s should be", what)
	}
	return fmt.Errorf("it has %.20q where %s should be", c.rest, what)
}

func (c *calculator) sum() (*big.Rat, error)     { return c.chain(c.product, "+", "-") }
func (c *calculator) product() (*big.Rat, error) { return c.chain(c.signed, "*", "//", "/") }

func (c *calculator) power() (*big.Rat, error) {
	base, err := c.operand()
	if err != nil || c.take("**") == "" {
		return base, err
	}
	exponent, err := c.signed()
	if err != nil {
		return nil, err
	}
	return raise(base, exponent)
}

// chain computes operands that the operators join, from the left.
func (c *calculator) chain(operand func() (*big.Rat, error), operators ...string) (*big.Rat, error) {
	left, err := operand()
	for err == nil {
		operator := c.take(operators...)
		if operator == "" {
			break
		}
		var right *big.Rat
		if right, err = operand(); err == nil {
			left, err = operate(left, operator, right)
		}
	}
	return left, err
}

// signed is passed by every kind of nesting, so it keeps the depth.
func (c *calculator) signed() (*big.Rat, error) {
	if c.depth > deepestCalculation {
		return nil, fmt.Errorf("it nests more than %d deep", deepestCalculation)
	}
	c.depth++
	defer func() { c.depth-- }()
	sign := c.take("+", "-")
	if sign == "" {
		return c.power()
	}
	number, err := c.signed()
	if err != nil || sign == "+" {
		return number, err
	}
	negated := new(big.Rat).Neg(number)
	if c.wasWritten(number) {
		c.written = append(c.written, negated)
	}
	return negated, nil
}

func (c *calculator) operand() (*big.Rat, error) {
	if c.take("(") != "" {
		inner, err := c.sum()
		if err == nil && c.take(")") == "" {
			err = c.expected("one of + - * / // ** )")
		}
		return inner, err
	}
	digits := c.take(numeral().FindString(c.rest))
	if digits == "" {
		return nil, c.expected("a number")
	}
	if digits[0] == '0' && !strings.ContainsAny(digits, ".eE") && strings.Trim(digits, "0") != "" { // as in a date
		return nil, fmt.Errorf("the number %.20s has a leading zero", digits)
	}
	if exponent := digits[strings.IndexAny(digits+"e", "eE"):]; len(exponent) > len("e-308") {
		return nil, errOverflows
	}
	number, _ := new(big.Rat).SetString(digits)
	number, err := bounded(number)
	if err == nil {
		c.written = append(c.written, number)
	}
	return number, err
}

func operate(a *big.Rat, operator string, b *big.Rat) (*big.Rat, error) {
	result := new(big.Rat)
	switch {
	case operator == "+":
		result.Add(a, b)
	case operator == "-":
		result.Sub(a, b)
	case operator == "*":
		result.Mul(a, b)
	case b.Sign() == 0:
		return nil, errDividesByZero
	case operator == "/":
		result.Quo(a, b)
	default:
		floor(result.Quo(a, b))
	}
	return bounded(result)
}

func raise(base, exponent *big.Rat) (*big.Rat, error) {
	if base.Sign() == 0 && exponent.Sign() < 0 {
		return nil, errDividesByZero
	}
	x, _ := base.Float64()
	y, _ := exponent.Float64()
	if !exponent.IsInt() || math.Abs(y)*float64(bits(base)) > 4*mostExactBits {
		return approximately(math.Pow(x, y))
	}
	times := new(big.Int).Abs(exponent.Num())
	result := new(big.Rat).SetFrac(new(big.Int).Exp(base.Num(), times, nil), new(big.Int).Exp(base.Denom(), times, nil))
	if exponent.Sign() < 0 {
		result.Inv(result)
	}
	return bounded(result)
}

func bits(r *big.Rat) int { return r.Num().BitLen() + r.Denom().BitLen() }

func bounded(r *big.Rat) (*big.Rat, error) {
	if bits(r) <= mostExactBits {
		return r, nil
	}
	nearest, _ := r.Float64()
	return approximately(nearest)
}

func approximately(f float64) (*big.Rat, error) {
	switch {
	case math.IsNaN(f):
		return nil, errors.New("it takes a root of a negative number")
	case math.IsInf(f, 0):
		return nil, errOverflows
	}
	return new(big.Rat).SetFloat64(f), nil
}
