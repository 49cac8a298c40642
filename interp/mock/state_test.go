package mock

import (
	"testing"

	"scn/stdlib/jsonv"
)

func TestUpdateSaysWhetherItChangedAnythingAndSharesTheRest(t *testing.T) {
	state, _ := jsonv.Parse(`{"a":{"x":{"n":1,"m":null},"y":{"n":2}},"b":[1]}`)
	for change, want := range map[string]string{
		`{}`:                               "",
		`{"a":{"x":{}}}`:                   "",
		`{"a":{"x":{"m":null}},"b":[1]}`:   "",
		`{"a":{"x":{"k":null}}}`:           `{"a":{"x":{"n":1,"m":null,"k":null},"y":{"n":2}},"b":[1]}`,
		`{"a":{"x":{"m":{}}}}`:             `{"a":{"x":{"n":1,"m":{}},"y":{"n":2}},"b":[1]}`,
		`{"c":0,"b":[],"a":{"x":{"n":3}}}`: `{"a":{"x":{"n":3,"m":null},"y":{"n":2}},"b":[],"c":0}`,
	} {
		parsed, _ := jsonv.Parse(change)
		next, changed := update(state, parsed)
		if changed != (want != "") || changed && next.String() != want || !changed && !next.Equal(state) || next.Get("a", "y") != state.Get("a", "y") {
			t.Errorf("%s: got %s, and changed is %t", change, next, changed)
		}
	}
}
