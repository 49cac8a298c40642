package verdict_test

import (
	"strings"
	"testing"

	"scn/interp/verdict"
	"scn/stdlib/jsonv"
)

// FuzzEmbeddedObject checks that an answer is taken only as it is written, and never if the reply has a rival to it.
func FuzzEmbeddedObject(f *testing.F) {
	f.Add("Here {it} is:\n```json\n{\"a\": [1.0, {\"b\": \"}\"}]}\n```\nAgain: {\"a\":[1,{\"b\":\"}\"}]}")
	f.Add(`{a: 1} {'a': 1} {\"a\": 1} { // no`)
	f.Add(`{{"a":"\ud83c\udf89"}} {} {x}`)
	f.Fuzz(func(t *testing.T, text string) {
		found, written, err := verdict.EmbeddedObject(text)
		if err != nil {
			return
		}
		if reread, err := jsonv.Parse(written); err != nil || found.Kind() != jsonv.KindObject || !reread.Equal(found) || !strings.Contains(text, written) {
			t.Fatalf("found %s, written as %q", found, written)
		}
		if again, _, err := verdict.EmbeddedObject(text + "\n. " + text); err != nil || !again.Equal(found) {
			t.Errorf("said twice, it gives %s, %v", again, err)
		}
		rival := jsonv.Object(jsonv.Pair("rival", found)).String()
		for _, both := range []string{text + " " + rival, rival + " " + text} {
			if taken, _, err := verdict.EmbeddedObject(both); err == nil {
				t.Errorf("%s is taken from %q", taken, both)
			}
		}
	})
}
