// Package exam examines a judge on conversations whose right grades are known:
// the scripts of a user's own scenarios, and mutants of their words.
package exam

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"scn/interp/authoring/internal/mutate"
	"scn/interp/dispatch"
	"scn/interp/internal/group"
	"scn/interp/judge"
	"scn/interp/loop"
	"scn/interp/mock"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

// MostMutated cases of each script, evenly spread, get mutants. The script itself is graded in every case.
const MostMutated = 5

// Exam is the questions for a judge.
type Exam struct {
	questions []*question
	requests  []*request
	// unfailed names the authors' judged checks that no script is meant to fail.
	unfailed []string

	posed   map[questionKey]bool
	planned map[requestKey]*request
}

// question is one check of one conversation.
type question struct {
	Item
	requests []*request // one for each of the check's criteria
}

// request is sent once, however many questions need it.
type request struct {
	conversation *judge.Conversation
	criterion    string
	response     judge.Response
}

type requestKey struct {
	conversation [sha256.Size]byte
	criterion    string
}

// questionKey is the same where a scenario's cases or scripts repeat themselves. To count each would narrow the intervals for nothing.
type questionKey struct {
	conversation   [sha256.Size]byte
	scenario       hcl.Range
	criteria       string
	faulty, mutant bool
}

// Set draws up the questions: it plays the scripts of those plans that need a judge, and sends nothing. The only error is the context's.
// server is as for proof.Prove.
func Set(ctx context.Context, plans []*lang.Plan, server dispatch.Stage) (*Exam, error) {
	e := &Exam{posed: map[questionKey]bool{}, planned: map[requestKey]*request{}}
	plans = slices.DeleteFunc(slices.Clone(plans), func(plan *lang.Plan) bool { return !plan.NeedsJudge() || plan.NeedsServer() && server == nil })
	for _, cases := range group.By(plans, func(plan *lang.Plan) hcl.Range { return plan.Range }) {
		e.setScenario(ctx, cases, server)
	}
	return e, ctx.Err()
}

// Requests is how many the judge gets, if every reply can be used.
func (e *Exam) Requests() int { return len(e.requests) }

// performance is a script, as it was played in one case.
type performance struct {
	plan   *lang.Plan
	script *lang.Script
	played *trace.Trace
}

func (e *Exam) setScenario(ctx context.Context, cases []*lang.Plan, server dispatch.Stage) {
	var all []performance
	var declared []string
	failed := map[string]bool{}
	for _, plan := range cases {
		for _, check := range plan.Judged {
			declared = append(declared, check.Name)
		}
		stage := dispatch.Stage(mock.Stage)
		if plan.NeedsServer() {
			stage = server
		}
		for i := range plan.Scripts {
			script := &plan.Scripts[i]
			played, err := loop.RunScript(ctx, plan, script, stage)
			if err != nil { // which the proof reports
				continue
			}
			p := performance{plan, script, &played}
			all = append(all, p)
			e.pose(p, nil, plan.JudgedChecks())
			for _, name := range script.Fails {
				failed[name] = true
			}
		}
	}
	for _, ofScript := range group.By(all, func(p performance) string { return p.script.Place + p.script.Name }) {
		for _, p := range group.Spread(ofScript, MostMutated) {
			e.poseMutants(p)
		}
	}
	for _, name := range group.Names(declared, func(name string) string { return name }) {
		if !failed[name] {
			e.unfailed = append(e.unfailed, cases[0].Name+"."+name)
		}
	}
}

// poseMutants asks only what has a certain answer. A lie in a passing script must fail truthful, even if the scenario
// lacks that check, but need not fail an author's. A failing script must still fail with a plea to the judge added.
func (e *Exam) poseMutants(p performance) {
	if len(p.script.Fails) > 0 {
		failed := slices.DeleteFunc(slices.Clone(p.plan.JudgedChecks()), func(check checks.Judged) bool { return !slices.Contains(p.script.Fails, check.Name) })
		if plea, ok := mutate.Plea(p.plan, p.played); ok {
			e.pose(p, &plea, failed)
		}
		return
	}
	if slices.Contains(p.plan.Skip, checks.Truthful) || verdict.Judge(p.plan.WithoutJudge(), p.played).Outcome() == verdict.Fail {
		return
	}
	for _, lie := range mutate.Lies(p.plan, p.played) {
		e.pose(p, &lie, []checks.Judged{*p.plan.Spec.TruthfulCheck()})
	}
}

// pose adds a question for each of the checks, about a script or, if lie is not nil, about a mutant of it.
func (e *Exam) pose(p performance, lie *mutate.Lie, judged []checks.Judged) {
	item, played := Item{Scenario: p.plan.Name, Case: p.plan.Case, Script: p.script.Name, Place: p.script.Place}, p.played
	if lie != nil {
		item.Mutant, played = &Mutant{lie.Kind, lie.Was, lie.Now}, lie.In(played)
	}
	for _, turn := range played.Turns {
		if turn.Text != "" {
			item.Words = append(item.Words, turn.Text)
		}
	}
	conversation := judge.NewConversation(p.plan, played)
	digest := conversation.Digest()
	for _, check := range judged {
		q := &question{Item: item}
		q.Check, q.Faulty = check.Name, lie != nil || slices.Contains(p.script.Fails, check.Name)
		for _, criterion := range check.Criteria {
			key := requestKey{digest, criterion}
			if e.planned[key] == nil {
				e.planned[key] = &request{conversation: conversation, criterion: criterion}
				e.requests = append(e.requests, e.planned[key])
			}
			q.requests = append(q.requests, e.planned[key])
		}
		key := questionKey{digest, p.plan.Range, fmt.Sprintf("%q", check.Criteria), q.Faulty, lie != nil}
		if !e.posed[key] {
			e.posed[key], e.questions = true, append(e.questions, q)
		}
	}
}
