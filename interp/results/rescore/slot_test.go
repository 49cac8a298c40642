package rescore

import (
	"testing"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/verdict"
)

func TestAPassWaitsForAReplacedDrawThatIsUndecided(t *testing.T) {
	talkative := record.Trial{Outcome: verdict.Error, Error: new("still talking"), ErrorKind: provider.KindUserModel}
	ungraded := record.Trial{Outcome: verdict.Error, Error: new("no grade"), ErrorKind: provider.KindJudge}
	last := record.Trial{Outcome: verdict.Pass}

	settled := slot{{&ungraded, talkative}, {&last, last}}.settle()
	if settled.Trial != &last || last.Outcome != verdict.Error || !last.Stands() {
		t.Errorf("the trial that counts is %+v", settled.Trial)
	}
	if len(settled.Replaced) != 1 || settled.Replaced[0].ErrorKind != provider.KindUserModel {
		t.Errorf("the replaced draws are %+v", settled.Replaced)
	}
}
