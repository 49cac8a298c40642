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
	Name   string
	Params []Param
	Doc    string
	Flow   Flow
	// Instant functions take the same time for any argument. Setup is the
	// fixed cost of the others, as a number of bytes to process.
	Instant bool
	Setup   int

	run func(args []jsonv.Value) (jsonv.Value, error) // nil for those that the evaluator provides
	// effort, if set, is for a function that does much more than read its arguments.
	effort func(args []jsonv.Value) int
	// onlyRespells, if set, finds the calls in which a function that Computes works nothing out.
	onlyRespells func(args []jsonv.Value) bool
}

// Flow says what becomes of a model's argument that a function is given.
type Flow int

// The flows. The first is the default, so that a new function cannot pass a made-up value off as a source.
const (
	Respells Flow = iota // the result may hold it in another form
	Moves                // the result may hold it as it is, and the function makes no new text
	Computes             // the result is worked out from it, and is a new fact
)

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
		{Name: "file", Params: []Param{anything("path")},
			Doc: "The text of a file, relative to the file that names it."},
		{Name: "try", Params: []Param{anything("value"), anything("fallback").repeated()},
			Doc: "The first argument that can be evaluated."},
		{Name: "can", Params: []Param{anything("value")},
			Doc: "Whether the argument can be evaluated."},
	}
}

// Names returns the functions' names in order.
func (l Library) Names() []string { return slices.Sorted(maps.Keys(l)) }

// Signature shows how the function is called.
func (f *Function) Signature() string {
	params := make([]string, len(f.Params))
	for i, param := range f.Params {
		params[i] = param.String()
	}
	return f.Name + "(" + strings.Join(params, ", ") + ")"
}

// Accepts reports whether the function takes so many arguments.
func (f *Function) Accepts(count int) bool {
	if count < len(f.Params) {
		return f.Params[count].Optional
	}
	return count == len(f.Params) || f.Params[len(f.Params)-1].Repeated
}

// Param returns the parameter that takes the argument at position i.
func (f *Function) Param(i int) Param { return f.Params[min(i, len(f.Params)-1)] }

// Effort is what a call costs beyond its Setup and the sizes of its values, as a number of bytes to process. It is due even if the call fails.
func (f *Function) Effort(args []jsonv.Value) int {
	if f.effort == nil {
		return 0
	}
	return f.effort(args)
}

// Respells reports whether the result of a call may hold its arguments in another form.
func (f *Function) Respells(args []jsonv.Value) bool {
	return f.Flow == Respells || f.onlyRespells != nil && f.onlyRespells(args)
}

// Call runs the function on arguments whose number it Accepts. It converts them in place.
func (f *Function) Call(args []jsonv.Value) (jsonv.Value, error) {
	for i, arg := range args {
		converted, err := convert(arg, f.Param(i).Kind)
		if err != nil {
			return jsonv.Value{}, fmt.Errorf("bad %s: %w", f.Param(i).Name, err)
		}
		args[i] = converted.WithTag(arg.Tag())
	}
	return f.run(args)
}

// total wraps a function that cannot fail.
func total(run func(args []jsonv.Value) jsonv.Value) func([]jsonv.Value) (jsonv.Value, error) {
	return func(args []jsonv.Value) (jsonv.Value, error) { return run(args), nil }
}
