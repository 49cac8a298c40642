package lang_test

import (
	"slices"
	"testing"

	"scn/lang"
)

func TestADerivedPlanIsThePlanThatWouldHaveBeenWritten(t *testing.T) {
	source := func(fault string) string {
		return "scenario \"s\" {\nuser = \"Hi\"\ntool \"t\" {\n" + fault + "\nmock { returns = 1 }\n}\n}"
	}
	plain, written := compile(t, source(""))[0], compile(t, source(`inject "timeout" { call = 2 }`))[0]
	hashes, checks := plain.Hashes(), plain.CheckNames()

	derived := plain.Derive(func(p *lang.Plan) { p.Tools[0].Injects = append(p.Tools[0].Injects, written.Tools[0].Injects...) })
	if derived.Hashes() != written.Hashes() || derived.Hashes() == hashes {
		t.Errorf("the hashes are %v, want %v", derived.Hashes(), written.Hashes())
	}
	if !slices.Equal(derived.CheckNames(), written.CheckNames()) || len(derived.Spec.Tools[0].Faults) != 1 || derived.Tool("t") != derived.Tools[0] {
		t.Errorf("the checks are %v, want %v", derived.CheckNames(), written.CheckNames())
	}
	if len(plain.Tools[0].Injects) > 0 || plain.Hashes() != hashes || !slices.Equal(plain.CheckNames(), checks) {
		t.Error("the first plan has changed")
	}
}
