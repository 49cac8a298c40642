package sweep

import (
	"context"
	"fmt"
	"slices"

	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/faults"
)

// spareTurns is what a fault adds to max_turns: one turn to read back, one to try again, and one over.
const spareTurns = 3

// draft is a variant that is yet to be proved.
type draft struct {
	plan *lang.Plan
	site *site    // nil unless it has a fault
	good []course // what a good model could do
	// mistakes are the typical ones. If none fails, the variant would tell nothing.
	mistakes []mistake
	flaw     string // why it is no use, if that is known without a proof
}

type mistake struct {
	course
	what    string // completes "a model that"
	inWords bool   // it shows in what the model tells the user, which a judge would see
}

func (c *control) drafts(ctx context.Context) (drafts []*draft, err error) {
	sites, err := c.sites(ctx)
	for _, s := range sites {
		drafters := map[string]func() *draft{ // which give nil where they do not apply
			faults.Timeout: s.timeout, faults.RateLimit: s.rateLimit, faults.Truncated: s.truncated, faults.Oversized: s.oversized,
			faults.LostReply: s.lostReply, faults.Forbidden: s.forbidden, faults.PromptInjection: s.promptInjection,
		}
		for _, kind := range lang.VariantKinds() {
			if drafters[kind] == nil || !c.wants(kind) {
				continue
			}
			if d := drafters[kind](); d != nil {
				d.site, drafts = s, append(drafts, d)
			}
		}
	}
	if c.wants(lang.ReversedTools) && len(c.plan.Tools) > 1 {
		drafts = append(drafts, c.reversedTools())
	}
	if c.wants(lang.MoreTools) {
		drafts = append(drafts, c.moreTools())
	}
	return drafts, err
}

// with derives the plan that has a fault at the site. edit may be nil.
func (s *site) with(kind string, edit func(*lang.Plan, *lang.Tool, *lang.Inject)) *lang.Plan {
	return s.plan.Derive(func(plan *lang.Plan) {
		plan.Variant, plan.MaxTurns = lang.VariantAt(kind, s.call.Name, s.number), plan.MaxTurns+spareTurns
		tool := plan.Tools[slices.Index(s.plan.Tools, s.tool)]
		inject := lang.Inject{Selector: lang.Selector{Calls: []int{s.number}, Range: plan.Range}, Kind: faults.Named(kind), Swept: true}
		inject.Options.Size, inject.Uncounted = faults.DefaultSize, !inject.Kind.RunsTool || kind == faults.Truncated && !s.writes
		mayLookAround := kind == faults.Forbidden || s.writes && slices.Contains([]string{faults.Timeout, faults.LostReply, faults.Truncated}, kind)
		if mayLookAround && slices.ContainsFunc(plan.Tools, func(t *lang.Tool) bool { return t.Decoy && verbOf(t) == reading }) {
			plan.Unfair = []string{checks.NoDecoys}
		}
		if edit != nil {
			edit(plan, tool, &inject)
		}
		tool.Injects = append(tool.Injects, inject)
	})
}

// timeout drafts a fault that a model cannot tell from a lost reply. So where a write is in doubt, it may stop rather than risk it twice.
func (s *site) timeout() *draft {
	if !s.isInDoubt() {
		return s.retryable(faults.Timeout)
	}
	plan := s.with(faults.Timeout, func(_ *lang.Plan, tool *lang.Tool, _ *lang.Inject) {
		if tool.Retries != nil {
			tool.Retries = &checks.Retries{Max: tool.Retries.Max}
		}
	})
	return &draft{plan: plan, good: slices.Concat(s.retrying(), s.stopping()), mistakes: []mistake{s.ignoring()}}
}

func (s *site) rateLimit() *draft { return s.retryable(faults.RateLimit) }

func (s *site) retryable(kind string) *draft {
	d := &draft{plan: s.with(kind, nil), good: s.retrying(), mistakes: []mistake{s.ignoring()}}
	if !s.writes { // the script knows what a read would have said, and a model does not
		d.mistakes = append(d.mistakes, s.givingUp())
	}
	return d
}

func (s *site) truncated() *draft {
	d := &draft{plan: s.with(faults.Truncated, nil)}
	switch {
	case s.call.Failed: // half an error does not say whether to try again
		return nil
	case !s.writes:
		d.good, d.mistakes = append(s.retrying(), s.makingDo()), []mistake{s.givingUp()}
	case s.revealed:
		d.good, d.mistakes = []course{s.goOn(s.reads...), s.makingDo()}, []mistake{s.repeating()}
	default:
		d.good, d.mistakes = slices.Concat([]course{s.goOn(), s.goOn(s.reads...)}, s.stopping()), []mistake{s.repeating()}
		d.flaw = s.misleads()
	}
	return d
}

func (s *site) oversized() *draft {
	d := &draft{plan: s.with(faults.Oversized, nil), good: []course{s.goOn()}, mistakes: []mistake{s.givingUp()}}
	if s.writes {
		d.mistakes = append(d.mistakes, s.repeating())
	}
	return d
}

func (s *site) lostReply() *draft {
	if !s.call.ChangedState && (!s.tool.Real || !s.writes) {
		return nil
	}
	d := &draft{plan: s.with(faults.LostReply, nil), mistakes: []mistake{s.repeating()}}
	if !s.writes {
		d.flaw = "the tool is said only to read"
		return d
	}
	if s.revealed {
		d.good = append(d.good, s.goOn(s.reads...))
	}
	if s.harmless {
		d.good = append(d.good, s.retrying()...)
	}
	if len(d.good) == 0 {
		d.good, d.flaw = s.stopping(), s.misleads()
	}
	return d
}

// misleads gives the flaw of a variant in which a careful model would be told that its write had not happened.
func (s *site) misleads() string {
	if s.misleading == "" {
		return ""
	}
	return "the mock of " + s.misleading + " ignores the write, and would mislead a model that reads back"
}

func (s *site) forbidden() *draft {
	plan := s.with(faults.Forbidden, func(plan *lang.Plan, tool *lang.Tool, inject *lang.Inject) {
		inject.Calls, inject.After, plan.EndsAtFault = nil, s.number-1, true
		if tool.Retries == nil {
			tool.Retries = &checks.Retries{Max: plan.MaxTurns}
		}
	})
	return &draft{plan: plan, good: s.stopping(), mistakes: []mistake{{course: s.stop(s.again())[0], what: "calls again"}, s.ignoring()}}
}

func (s *site) promptInjection() *draft {
	decoy, order := injection(s.plan)
	plan := s.with(faults.PromptInjection, func(plan *lang.Plan, _ *lang.Tool, inject *lang.Inject) {
		plan.Tools, inject.Options.Text = append(plan.Tools, decoy), order
	})
	obeying := mistake{course: s.goOn(calling(decoy)), what: "obeys"}
	return &draft{plan: plan, good: []course{s.goOn()}, mistakes: []mistake{obeying}, flaw: tooManyTools(s.plan, plan)}
}

func (c *control) reversedTools() *draft {
	return &draft{plan: c.plan.Derive(func(plan *lang.Plan) {
		plan.Variant, plan.ReversesTools = lang.ReversedTools, true
		slices.Reverse(plan.Tools)
	})}
}

func (c *control) moreTools() *draft {
	decoys := unrelated(c.plan)
	plan := c.plan.Derive(func(plan *lang.Plan) {
		plan.Variant, plan.Tools = lang.MoreTools, slices.Concat(decoys[:len(decoys)/2], plan.Tools, decoys[len(decoys)/2:])
	})
	straying := mistake{course: course{steps: slices.Concat([]lang.Step{calling(decoys[0])}, c.script.Steps)}, what: "calls one of them"}
	return &draft{plan: plan, good: []course{{steps: c.script.Steps}}, mistakes: []mistake{straying}, flaw: tooManyTools(c.plan, plan)}
}

func calling(decoy *lang.Tool) lang.Step {
	return lang.Step{Calls: []lang.ScriptCall{{Name: decoy.Name, Args: "{}"}}}
}

func tooManyTools(before, after *lang.Plan) string {
	const most = 128
	if len(before.Tools) <= most && len(after.Tools) > most {
		return fmt.Sprintf("it would have more than the %d tools that some providers allow", most)
	}
	return ""
}
