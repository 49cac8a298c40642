// Package hclfn holds the functions that HCL expressions may call. Those on
// collections are our own, since cty's would sort keys and unify types.
package hclfn

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// MaxValueSize is the size in bytes of the largest value that an expression may build.
const MaxValueSize = 64 << 20

// ErrNotFound is wrapped by a function that was asked for a key or item that is not there.
var ErrNotFound = errors.New("nothing was found")

var errTooLarge = fmt.Errorf("the result would be larger than the limit of %d MiB", MaxValueSize>>20)

// Function is a function and its documentation.
type Function struct {
	Name string
	// Params names the parameters. A name may end in "?" for optional or in
	// "..." for any number, and the names in kindOf fix the argument's type.
	Params string
	Doc    string
	// Instant functions take the same time for any argument. Setup is the
	// fixed cost of the others, as a number of bytes to process.
	Instant bool
	Setup   int

	run func(args []jsonv.Value) (jsonv.Value, error) // nil for those that the evaluator provides
}

// Library is the functions by name. It is never modified.
type Library map[string]*Function

// New returns every function.
func New() Library {
	library := Library{}
	for _, function := range slices.Concat(special(), collections(), texts(), numbers(), encodings()) {
		library[function.Name] = &function
	}
	return library
}

func special() []Function {
	return []Function{
		{Name: "file", Params: "path", Doc: "The text of a file, relative to the file that names it."},
		{Name: "try", Params: "value, fallback...", Doc: "The first argument that can be evaluated."},
		{Name: "can", Params: "value", Doc: "Whether the argument can be evaluated."},
	}
}

// Names returns the functions' names in order.
func (l Library) Names() []string { return slices.Sorted(maps.Keys(l)) }

// Signature shows how the function is called.
func (f *Function) Signature() string { return f.Name + "(" + f.Params + ")" }

// Accepts reports whether the function takes so many arguments.
func (f *Function) Accepts(count int) bool {
	most, variadic := strings.Count(f.Params, ",")+1, strings.Count(f.Params, "...")
	return count >= most-variadic-strings.Count(f.Params, "?") && (count <= most || variadic > 0)
}

// Call runs the function on arguments whose number it Accepts.
func (f *Function) Call(args []jsonv.Value) (jsonv.Value, error) {
	params := strings.Split(f.Params, ", ")
	for i, arg := range args {
		param := strings.TrimRight(params[min(i, len(params)-1)], "?.")
		var err error
		if args[i], err = convert(arg, kindOf(param)); err != nil {
			return jsonv.Value{}, fmt.Errorf("bad %s: %w", param, err)
		}
	}
	return f.run(args)
}

// kindOf gives the type that a parameter's name stands for, and null for any type.
func kindOf(param string) jsonv.Kind {
	switch param {
	case "text", "key", "separator", "part", "old", "new", "pattern", "layout", "time", "duration":
		return jsonv.KindString
	case "number", "start", "end", "step", "count", "digits":
		return jsonv.KindNumber
	case "list":
		return jsonv.KindArray
	case "object":
		return jsonv.KindObject
	default:
		return jsonv.KindNull
	}
}

func convert(value jsonv.Value, kind jsonv.Kind) (jsonv.Value, error) {
	switch {
	case kind == jsonv.KindNull || kind == value.Kind():
		return value, nil
	case kind == jsonv.KindNumber:
		return ToNumber(value)
	case kind == jsonv.KindString && value.IsScalar():
		return jsonv.String(value.Text()), nil
	}
	return value, fmt.Errorf("it is %s, not %s", value.Kind(), kind)
}

// total wraps a function that cannot fail.
func total(run func(args []jsonv.Value) jsonv.Value) func([]jsonv.Value) (jsonv.Value, error) {
	return func(args []jsonv.Value) (jsonv.Value, error) { return run(args), nil }
}
