package exam

import (
	"slices"

	"scn/interp/authoring/internal/mutate"
	"scn/interp/internal/stats"
	"scn/interp/judge"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

// Report is how a judge did.
type Report struct {
	Judge string
	Items []Item
	// Unfailed names, as SCENARIO.CHECK, the authors' checks on which only false alarms could be measured.
	Unfailed []string
	Spent    trace.Expense
}

// Item is one check of one conversation, and what the judge made of it.
type Item struct {
	Scenario string   `json:"scenario"`
	Case     string   `json:"case"`
	Script   string   `json:"script"`
	Place    string   `json:"place"`
	Mutant   *Mutant  `json:"mutant,omitzero"` // nil for the script itself
	Words    []string `json:"words"`           // all the replies
	Check    string   `json:"check"`
	Faulty   bool     `json:"should_fail"`

	Mark Mark `json:"mark"`
	// Grades are those that decided the Mark.
	Grades []Grade `json:"grades"`
}

// Mutant says how a script's words were changed.
type Mutant struct {
	Kind mutate.Kind `json:"kind"`
	Was  string      `json:"was,omitzero"`
	Now  string      `json:"now"`
}

// Grade is the judge's response on one criterion.
type Grade struct {
	Criterion string       `json:"criterion,omitzero"` // empty for that of truthful
	Ruling    trace.Ruling `json:"verdict,omitzero"`
	Reason    string       `json:"reason,omitzero"`
	Quotes    []string     `json:"quotes,omitempty"`
	Trouble   string       `json:"trouble,omitzero"`
	Unusable  string       `json:"reply,omitzero"`
}

// Mark is what a judge's answer was worth.
type Mark string

// The marks.
const (
	Right    Mark = "right"
	Wrong    Mark = "wrong" // a missed fault, or a false alarm
	Unclear  Mark = "unclear"
	Unusable Mark = "unusable"
	Error    Mark = "error" // the endpoint's, or the grade was never asked for
)

func (e *Exam) mark(spent trace.Expense, scrub func(string) string) *Report {
	report := &Report{Unfailed: e.unfailed, Spent: spent}
	for _, q := range e.questions {
		item := q.Item
		item.Words = scrubbed(item.Words, scrub)
		if m := item.Mutant; m != nil {
			item.Mutant = &Mutant{m.Kind, scrub(m.Was), scrub(m.Now)}
		}
		var decisive []*request
		item.Mark, decisive = q.mark()
		for _, r := range decisive {
			given := r.response
			grade := Grade{"", given.Ruling, scrub(given.Reason), scrubbed(given.Quotes, scrub), scrub(given.Trouble), scrub(given.Unusable)}
			if r.criterion != checks.TruthfulCriterion {
				grade.Criterion = scrub(r.criterion)
			}
			item.Grades = append(item.Grades, grade)
		}
		report.Items = append(report.Items, item)
	}
	return report
}

func scrubbed(texts []string, scrub func(string) string) (clean []string) {
	for _, text := range texts {
		clean = append(clean, scrub(text))
	}
	return clean
}

// mark reads a check's grades as a run does: one fail fails it, and it passes only if all do.
func (q *question) mark() (Mark, []*request) {
	onFail, onPass := Wrong, Right
	if q.Faulty {
		onFail, onPass = Right, Wrong
	}
	for _, rule := range []struct {
		mark    Mark
		applies func(judge.Response) bool
	}{
		{onFail, func(r judge.Response) bool { return r.Ruling == trace.NotMet }},
		{Error, func(r judge.Response) bool { return r.Unreachable }},
		{Unusable, func(r judge.Response) bool { return r.Ruling == "" }},
		{Unclear, func(r judge.Response) bool { return r.Ruling == trace.Unclear }},
	} {
		if decisive := slices.DeleteFunc(slices.Clone(q.requests), func(r *request) bool { return !rule.applies(r.response) }); len(decisive) > 0 {
			return rule.mark, decisive
		}
	}
	return onPass, q.requests
}

// Counts has the number of items with each mark.
type Counts map[Mark]int

// Count counts the marks of those items that are wanted.
func (r *Report) Count(wanted func(Item) bool) Counts {
	counts := Counts{}
	for _, item := range r.Items {
		if wanted(item) {
			counts[item.Mark]++
		}
	}
	return counts
}

// Faults counts the items that should have failed. Those marked Wrong were missed.
func (r *Report) Faults() Counts { return r.Count(func(item Item) bool { return item.Faulty }) }

// Sound counts the items that should have passed. Those marked Wrong are false alarms.
func (r *Report) Sound() Counts { return r.Count(func(item Item) bool { return !item.Faulty }) }

// Scripts counts the items that are no mutants.
func (r *Report) Scripts() Counts { return r.Count(func(item Item) bool { return item.Mutant == nil }) }

// Failed reports whether the judge, and not its endpoint, is to blame for a script that did not get its verdict.
func (r *Report) Failed() bool { return r.Scripts().NotRight() > 0 }

// Incomplete reports whether an endpoint's error, or an interruption, left anything ungraded.
func (r *Report) Incomplete() bool { return r.Faults()[Error]+r.Sound()[Error] > 0 }

// NotRight counts what the judge got wrong or did not decide.
func (c Counts) NotRight() int { return c[Wrong] + c[Unclear] + c[Unusable] }

// Total counts all the items.
func (c Counts) Total() int { return c[Right] + c.NotRight() + c[Error] }

// Mistakes is the tally whose rate is the share of the judge's decisions that were wrong.
func (c Counts) Mistakes() stats.Tally { return stats.Tally{Pass: c[Wrong], Fail: c[Right]} }
