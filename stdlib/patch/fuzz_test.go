package patch_test

import (
	"testing"

	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
)

func FuzzBetween(f *testing.F) {
	f.Add(`{"a/b":[1,2,{"~":null}],"":1.0,"c":{}}`, `{"c":[],"a/b":[0,1,{"~":1},2],"":1}`)
	f.Fuzz(func(t *testing.T, first, second string) {
		before, _ := jsonv.Parse(first)
		after, _ := jsonv.Parse(second)
		change := patch.Between(before, after)
		if got, err := change.Apply(before); err != nil || got.String() != after.String() {
			t.Errorf("%v gives %s, %v", change, got, err)
		}
	})
}
