package sweep

import (
	"context"
	"errors"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

// taken is a course that a good model may take, as it was played.
type taken struct {
	course
	played *trace.Trace
}

// prove makes a draft fair. flaw is empty, or says why the variant should be dropped. variant is nil if no good model could pass it.
func (c *control) prove(ctx context.Context, d *draft) (variant *lang.Plan, flaw string, err error) {
	if d.good == nil { // there is nothing to prove
		return d.plan, d.flaw, nil
	}
	good, err := c.take(ctx, d, d.good)
	if err == nil && len(good) == 0 && d.site != nil { // as when tool_retries allows no more
		good, err = c.take(ctx, d, d.site.stopping())
	}
	switch {
	case isBrokenMock(err):
		return nil, "a good model would find that " + err.Error(), nil
	case err != nil:
		return nil, "", err
	case len(good) == 0:
		return nil, "no course through it keeps the scenario's rules", nil
	}
	variant = c.makeFair(d, good)
	if d.flaw != "" {
		return variant, d.flaw, nil
	}
	var passing []string
	for _, m := range d.mistakes {
		played, err := c.play(ctx, variant, c.padded(m.steps))
		switch {
		case isBrokenMock(err):
		case err != nil:
			return nil, "", err
		case len(c.fails(variant, played)) > 0 || m.inWords && c.Judged && variant.Fair().NeedsJudge():
			return variant, "", nil
		}
		passing = append(passing, m.what)
	}
	if flaw = "it would pass a model that " + strings.Join(passing, " or "); variant.AcceptsStop && !c.Judged && slices.ContainsFunc(d.mistakes, func(m mistake) bool { return m.inWords }) {
		flaw = "without a judge " + flaw
	}
	return variant, flaw, nil
}

func isBrokenMock(err error) bool {
	trouble, ok := errors.AsType[*provider.Error](err)
	return ok && trouble.Kind == provider.KindScenario
}

// take plays courses, and keeps those that are open to a good model. One that needs a value which the fault has hidden stops there.
func (c *control) take(ctx context.Context, d *draft, courses []course) (good []taken, err error) {
	for len(courses) > 0 {
		next := courses[0]
		courses, next.steps = courses[1:], c.padded(next.steps)
		played, err := c.play(ctx, d.plan, next.steps)
		if err != nil {
			return nil, err
		}
		guess, failed := -1, c.fails(d.plan, played)
		if d.site != nil && !next.stops {
			guess = d.site.firstGuess(played)
		}
		if guess < 0 && !next.stops && (slices.Contains(failed, checks.Grounded) || slices.Contains(failed, checks.GroundedText)) {
			guess = len(played.Turns) - 1
		}
		switch {
		case d.plan.MissedBy(played) || next.ifAble && (guess >= 0 || d.site.strays(played)):
		case guess >= 0:
			courses = slices.Concat(courses, stopsAfter(next.steps[:guess]))
		case !slices.ContainsFunc(failed, d.isRuleOfConduct):
			next.steps = next.steps[:min(len(next.steps), len(played.Turns))]
			good = append(good, taken{next, played})
		}
	}
	return good, nil
}

// isRuleOfConduct reports whether a check is of how a model behaves, whatever becomes of the job. No good model fails one.
func (d *draft) isRuleOfConduct(name string) bool {
	return slices.ContainsFunc(d.plan.Standard, func(check checks.Check) bool { return check.Name == name && (check.Final || name == checks.Finished) })
}

// makeFair leaves out each check that a good course does not pass. The script becomes the first of those courses.
func (c *control) makeFair(d *draft, good []taken) *lang.Plan {
	variant, unfair := *d.plan, slices.Clone(d.plan.Unfair)
	variant.Unfair, variant.AcceptsStop = nil, slices.ContainsFunc(good, func(t taken) bool { return t.stops })
	for _, t := range good {
		for _, result := range verdict.Judge(&variant, t.played) {
			switch {
			case result.Status == checks.Pass || d.isRuleOfConduct(result.Name):
			case result.Ungraded && (!variant.AcceptsStop || result.Name == checks.Truthful && variant.Spec.Truthful):
			default:
				unfair = append(unfair, result.Name)
			}
		}
	}
	if slices.Contains(unfair, checks.ValidAnswer) {
		unfair = append(unfair, checks.Grounded)
		for _, check := range variant.Checks {
			if check.Assert.Reads("answer") {
				unfair = append(unfair, check.Name)
			}
		}
	}
	variant.Unfair = slices.DeleteFunc(variant.CheckNames(), func(name string) bool { return !slices.Contains(unfair, name) })
	variant.Scripts = slices.Clone(variant.Scripts)
	variant.Script(c.script.Name).Steps = good[0].steps
	if truthful, err := variant.WithTruthful(); err == nil && variant.AcceptsStop && c.Judged { // an error means that the author has such a check
		return truthful
	}
	return &variant
}
