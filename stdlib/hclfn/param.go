package hclfn

import (
	"fmt"

	"scn/stdlib/jsonv"
)

// Param is one parameter of a function.
type Param struct {
	Name     string
	Kind     jsonv.Kind // to which the argument is converted; null takes any
	Optional bool       // only such parameters may follow it
	Selects  bool       // it only chooses among the rest, so nothing of it goes into the result
	Repeated bool       // it is the last, and takes any number of arguments
}

func anything(name string) Param { return Param{Name: name} }
func aString(name string) Param  { return Param{Name: name, Kind: jsonv.KindString} }
func aNumber(name string) Param  { return Param{Name: name, Kind: jsonv.KindNumber} }
func aList() Param               { return Param{Name: "list", Kind: jsonv.KindArray} }
func anObject() Param            { return Param{Name: "object", Kind: jsonv.KindObject} }

func (p Param) optional() Param {
	p.Optional = true
	return p
}

func (p Param) selecting() Param {
	p.Selects = true
	return p
}

func (p Param) repeated() Param {
	p.Optional, p.Repeated = true, true
	return p
}

// String writes the parameter as a signature shows it.
func (p Param) String() string {
	switch {
	case p.Repeated:
		return p.Name + "..."
	case p.Optional:
		return p.Name + "?"
	}
	return p.Name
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
