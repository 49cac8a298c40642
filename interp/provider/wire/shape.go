package wire

import (
	"cmp"
	"iter"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
)

// A field of the wrong type is the server's doing. Were it passed over, the
// model would be failed for saying nothing, or passed without a call that it made.

// Misread records that a field which holds the model's output cannot be read.
func (t *Turn) Misread(field string) { t.misread = cmp.Or(t.misread, field) }

// Unreadable says why the turn cannot be scored, if a field was Misread. One
// that was cut off, refused or reported as malformed is judged by that alone.
func (t *Turn) Unreadable() *Unusable {
	if t.misread == "" || t.Finish != provider.Complete {
		return nil
	}
	return &Unusable{Reason: "the response has a malformed " + t.misread, Hint: checkProtocol}
}

// Expect calls Misread for a field that is set, unless its value fits.
// Some servers write an empty value of another type for one that is not set.
func (t *Turn) Expect(field string, value gjson.Result, fits bool) {
	if !fits && value.Type != gjson.Null && value.Raw != `""` && value.Raw != "{}" && value.Raw != "[]" {
		t.Misread(field)
	}
}

// ExpectText is Expect for a field that holds a string.
func (t *Turn) ExpectText(field string, value gjson.Result) {
	t.Expect(field, value, value.Type == gjson.String)
}

// ExpectObjects is Objects for a field that may hold nothing else.
func (t *Turn) ExpectObjects(field string, list gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if !list.IsArray() {
			t.Expect(field, list, false)
			return
		}
		list.ForEach(func(_, item gjson.Result) bool {
			if !item.IsObject() {
				t.Misread(field)
				return false
			}
			return yield(item)
		})
	}
}

// ExpectCall is Expect for a call. An empty name, or arguments alone, may be what the model wrote.
func (t *Turn) ExpectCall(name gjson.Result, args string) {
	if name.Type != gjson.String && (name.Type != gjson.Null || args == "") {
		t.Misread("tool call")
	}
}
