package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Varied is the value of each variable that is an axis of a run. It is a text so that it can be part of a key, and an object in JSON.
type Varied string

// Vary makes a Varied.
func Vary(values map[string]string) Varied {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, name+"="+values[name])
	}
	return Varied(strings.Join(parts, "\x00")) // no command-line argument can hold a NUL
}

// Values returns each variable's value, by its name.
func (v Varied) Values() map[string]string {
	values := map[string]string{}
	for _, assignment := range v.Assignments() {
		name, value, _ := strings.Cut(assignment, "=")
		values[name] = value
	}
	return values
}

// Assignments returns NAME=VALUE for each variable, in the order of the names.
func (v Varied) Assignments() []string {
	return strings.FieldsFunc(string(v), func(r rune) bool { return r == 0 })
}

// MarshalJSONTo implements json.MarshalerTo.
func (v Varied) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return json.MarshalEncode(encoder, v.Values(), json.Deterministic(true))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (v *Varied) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var values map[string]string
	err := json.UnmarshalDecode(decoder, &values)
	*v = Vary(values)
	return err
}
