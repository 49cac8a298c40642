package celfn

import (
	"flag"
	"slices"
	"testing"

	"github.com/google/cel-go/common/types/ref"
	"pgregory.net/rapid"

	"scn/stdlib/jsonv"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func mostByTryingAll(calls, steps []ref.Val) int {
	if len(steps) == 0 {
		return 0
	}
	most := mostByTryingAll(calls, steps[1:])
	for i, call := range calls {
		if new(matcher).fits(call, steps[0]) {
			most = max(most, 1+mostByTryingAll(slices.Delete(slices.Clone(calls), i, i+1), steps[1:]))
		}
	}
	return most
}

func TestAssignmentIsTheBestPossible(t *testing.T) {
	objects := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) ref.Val {
		var members []jsonv.Member
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 3).Draw(t, "keys") {
			members = append(members, jsonv.Pair(key, jsonv.Bool(true)))
		}
		return FromJSON(jsonv.Object(members...))
	}), 0, 6)
	rapid.Check(t, func(t *rapid.T) {
		calls, steps := objects.Draw(t, "calls"), objects.Draw(t, "steps")
		if got, want := new(matcher).assigned(calls, steps), mostByTryingAll(calls, steps); got != want {
			t.Fatalf("assigned %d, want %d", got, want)
		}
	})
}
