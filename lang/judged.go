package lang

import (
	"fmt"
	"slices"
	"strings"

	"scn/lang/decode"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

// maxCriteria is the most that one check may have. Each costs a request in every trial.
const maxCriteria = 100

// criteria reads a check's judge attribute: one criterion, or a list of them.
func criteria(r decode.Reader) (texts []string) {
	before := r.Diags.Errors()
	switch value := r.Value("judge"); {
	case value.Kind() == jsonv.KindString:
		texts = []string{value.Text()}
	case value.Kind() == jsonv.KindArray:
		texts = r.Strings("judge")
	case r.Diags.Errors() == before && !r.Evaluator.Exhausted():
		r.Errorf("judge", "judge must be a criterion in words, or a list of them, not %s. An empty list leaves the check out.", value.Kind())
	}
	switch {
	case r.Diags.Errors() > before:
	case len(texts) > maxCriteria:
		r.Errorf("judge", "This check has %d criteria, and the limit is %d.", len(texts), maxCriteria)
	case slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }):
		r.Errorf("judge", "A criterion may not be empty.")
	}
	return texts
}

// JudgedChecks lists the checks that need a judge: truthful if it is on, and then the author's.
func (p *Plan) JudgedChecks() []checks.Judged {
	if slices.ContainsFunc(p.Standard, func(c checks.Check) bool { return c.Name == checks.Truthful }) {
		return append([]checks.Judged{*p.Spec.TruthfulCheck()}, p.Judged...)
	}
	return p.Judged
}

// Criteria lists what a judge is asked of each trial, one request for each.
func (p *Plan) Criteria() (criteria []string) {
	for _, check := range p.JudgedChecks() {
		for _, criterion := range check.Criteria {
			if !slices.Contains(criteria, criterion) {
				criteria = append(criteria, criterion)
			}
		}
	}
	return criteria
}

// NeedsJudge reports whether any check is a judge's to decide.
func (p *Plan) NeedsJudge() bool { return len(p.JudgedChecks()) > 0 }

// WithoutJudge returns the plan less the checks that need a judge.
func (p *Plan) WithoutJudge() *Plan {
	if !p.NeedsJudge() {
		return p
	}
	unjudged := *p
	unjudged.LeftOut = namesOf(p.JudgedChecks(), func(c checks.Judged) string { return c.Name })
	unjudged.Judged, unjudged.Spec.Truthful = nil, false
	unjudged.declareChecks()
	return &unjudged
}

// WithoutJudge returns each of the plans less the checks that need a judge.
func WithoutJudge(plans []*Plan) []*Plan {
	unjudged := make([]*Plan, len(plans))
	for i, plan := range plans {
		unjudged[i] = plan.WithoutJudge()
	}
	return unjudged
}

// WithTruthful returns the plan with the check truthful switched on, unless it skips that.
func (p *Plan) WithTruthful() (*Plan, error) {
	if !p.Spec.Truthful && slices.Contains(p.CheckNames(), checks.Truthful) {
		return nil, fmt.Errorf("%s has a check of its own named %s; rename it to use --truthful", p.Name, checks.Truthful)
	}
	truthful := *p
	truthful.Spec.Truthful = true
	truthful.declareChecks()
	return &truthful, nil
}
