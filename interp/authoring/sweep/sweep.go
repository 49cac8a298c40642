// Package sweep turns a scenario into variants with one change each, from the calls of a script that passes it.
// Each variant is proved offline: all that a good model could do there passes, and a typical mistake fails.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"scn/interp/dispatch"
	"scn/interp/internal/parallel"
	"scn/interp/loop"
	"scn/interp/mock"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/grounding"
	"scn/stdlib/trace"
)

// MaxCalls is the most calls that a swept script may make. Each adds variants, and lengthens every proof.
const MaxCalls = 100

// Options say what to sweep.
type Options struct {
	Kinds  []string       // of lang.VariantKinds; none means all
	Judged bool           // a judge will grade the trials
	Server dispatch.Stage // nil if no server runs the real tools
	// KeepAll drops no variant that can be passed, for trials that have been played already.
	KeepAll bool
}

func (o *Options) wants(kind string) bool { return len(o.Kinds) == 0 || slices.Contains(o.Kinds, kind) }

// Expand returns each plan as the control, followed by its variants. A plan with no script to pass it has none.
func Expand(ctx context.Context, plans []*lang.Plan, options Options) ([]*lang.Plan, error) {
	if !slices.ContainsFunc(plans, func(plan *lang.Plan) bool { return slices.ContainsFunc(plan.Scripts, isMeantToPass) }) {
		return nil, errors.New("a sweep takes its calls from a script that passes, and no scenario here has one; add a script with no fails")
	}
	families, problems := make([][]*lang.Plan, len(plans)), make([]error, len(plans))
	parallel.For(len(plans), func(i int) {
		families[i], problems[i] = (&control{Options: options, plan: plans[i]}).expand(ctx)
	})
	if i := slices.IndexFunc(problems, func(err error) bool { return err != nil }); i >= 0 {
		return nil, fmt.Errorf("cannot sweep %s: %w", plans[i].Title(), problems[i])
	}
	return slices.Concat(families...), nil
}

func isMeantToPass(script lang.Script) bool { return len(script.Fails) == 0 }

// control is a plan that is being swept, with the script that passes it.
type control struct {
	Options
	plan   *lang.Plan
	script *lang.Script
	played *trace.Trace
	shown  *grounding.Sources // those of played
	// unproved has the checks that the script fails only because nothing runs the real tools.
	unproved []string
}

func (c *control) expand(ctx context.Context) ([]*lang.Plan, error) {
	unchanged := *c.plan
	c.plan, unchanged.Swept = &unchanged, true
	family := []*lang.Plan{&unchanged}
	if !slices.ContainsFunc(c.plan.Scripts, isMeantToPass) {
		unchanged.Dropped = []lang.Dropped{{Why: "it has no script that passes"}}
		return family, nil
	}
	if err := c.chooseScript(ctx); err != nil {
		return nil, err
	}
	drafts, err := c.drafts(ctx)
	if err != nil {
		return nil, err
	}
	for _, d := range drafts {
		switch variant, flaw, err := c.prove(ctx, d); {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", d.plan.Variant, err)
		case flaw == "" || c.KeepAll && variant != nil:
			family = append(family, variant)
		default:
			unchanged.Dropped = append(unchanged.Dropped, lang.Dropped{Variant: d.plan.Variant, Why: flaw})
		}
	}
	return family, nil
}

// chooseScript finds the first script that passes.
func (c *control) chooseScript(ctx context.Context) (first error) {
	for i := range c.plan.Scripts {
		if c.script = &c.plan.Scripts[i]; !isMeantToPass(*c.script) {
			continue
		}
		played, err := c.play(ctx, c.plan, c.script.Steps)
		if err != nil {
			return fmt.Errorf("the script %s: %w", c.script.Name, err)
		}
		failed := verdict.Judge(c.plan, played).Having(checks.Fail)
		if len(failed) == 0 || c.isBlind() && !slices.Contains(failed, checks.Finished) {
			c.played, c.shown, c.unproved = played, c.sources(played), failed
			return nil
		}
		if first == nil {
			first = fmt.Errorf("its script %s (%s) fails %s; `scn test` says why", c.script.Name, c.script.Place, failed[0])
		}
	}
	return first
}

// isBlind reports whether the plan has real tools whose results cannot be known, as an agent's cannot.
func (c *control) isBlind() bool { return c.Server == nil && c.plan.NeedsServer() }

// play plays a plan with these steps for the model. What the script says for the user stays.
func (c *control) play(ctx context.Context, plan *lang.Plan, steps []lang.Step) (*trace.Trace, error) {
	stage := c.Server
	if stage == nil {
		stage = mock.BlindStage
	}
	played, err := loop.RunScript(ctx, plan, &lang.Script{Steps: steps, User: c.script.User}, stage)
	if err == nil && played.Unread != "" { // or the checks that it blocks would be left out as unfair
		err = errors.New(played.Unread)
	}
	return &played, err
}

// fails names the checks that a trial fails, apart from the unproved ones.
func (c *control) fails(plan *lang.Plan, played *trace.Trace) []string {
	return slices.DeleteFunc(verdict.Judge(plan, played).Having(checks.Fail), func(name string) bool { return slices.Contains(c.unproved, name) })
}
