package lang

import (
	"fmt"
	"slices"

	"scn/lang/diag"
)

// reachable returns the mocks or the faults that some call can reach. parts has their selectors, grouped by
// tool block. It reports one that is hidden by another of the same block. A scenario may hide its base's.
func reachable[T any](diags *diag.List, what string, items []T, parts [][]*Selector) (kept []T) {
	all := selections{}
	for _, selectors := range parts {
		own := selections{}
		for _, selector := range selectors {
			if !own.take(selector) {
				diags.Errorf(selector.Range, "This %s is unreachable: it selects no call that the blocks above it leave.", what)
			}
			if all.take(selector) {
				kept = append(kept, items[0])
			}
			items = items[1:]
		}
	}
	return kept
}

// selections are the call numbers that earlier selectors take, by their when. The key "" is for those with none.
type selections map[string]*coverage

// take adds a selector, and reports whether any of its calls was free.
func (taken selections) take(selector *Selector) bool {
	when := ""
	if selector.When != nil {
		when = selector.When.Source + "\n" + selector.When.Iterated()
	}
	for _, key := range []string{"", when} {
		if taken[key] == nil {
			taken[key] = &coverage{}
		}
	}
	free := selector.firstCall(taken[""], taken[when]) != 0
	taken[when].add(selector)
	return free
}

// coverage is a set of call numbers.
type coverage struct {
	calls map[int]bool
	from  int // every call from this one on, unless it is 0
}

func (c *coverage) has(call int) bool { return c.calls[call] || c.from > 0 && call >= c.from }

func (c *coverage) add(s *Selector) {
	if s.Calls == nil && (c.from == 0 || s.After < c.from) {
		c.from = s.After + 1
	}
	if c.calls == nil {
		c.calls = map[int]bool{}
	}
	for _, call := range s.Calls {
		c.calls[call] = c.calls[call] || call > s.After
	}
}

// firstCall returns the lowest call number that the selector counts and that is not taken, or 0.
func (s *Selector) firstCall(covered ...*coverage) int {
	taken := func(call int) bool {
		return slices.ContainsFunc(covered, func(c *coverage) bool { return c.has(call) })
	}
	// Each call that is taken singly can delay the first free one by at most one, so the search ends at last.
	last := s.After + 1
	for _, c := range covered {
		last += len(c.calls)
	}
	for _, call := range slices.Sorted(slices.Values(s.Calls)) {
		if call > s.After && !taken(call) {
			return call
		}
	}
	for call := s.After + 1; s.Calls == nil && call <= last; call++ {
		if !taken(call) {
			return call
		}
	}
	return 0
}

// checkFaultsCanFire reports the faults that lie beyond the turn limit. Only
// parallel calls could reach them, so the scenario must show that it means those.
func (s *scenario) checkFaultsCanFire(p *Plan) {
	if parallel := p.Settings.ParallelCalls; parallel != nil && *parallel {
		return
	}
	for _, tool := range p.Tools {
		for _, inject := range tool.Injects {
			first := inject.firstCall()
			if first <= p.MaxTurns || slices.ContainsFunc(p.Scripts, func(script Script) bool { return script.parallelCalls(tool.Name) >= first }) {
				continue
			}
			problem := fmt.Sprintf("This fault cannot fire: it waits for call %d, and max_turns is %d. Raise max_turns, or set parallel_calls = true.", first, p.MaxTurns)
			if inject.Optional {
				s.diags.Warnf(inject.Range, "%s", problem)
			} else {
				s.diags.Errorf(inject.Range, "%s", problem)
			}
		}
	}
}

// parallelCalls counts a script's calls to a tool, if it ever makes several at once.
func (s *Script) parallelCalls(tool string) (count int) {
	if !slices.ContainsFunc(s.Steps, func(step Step) bool { return len(step.Calls) > 1 }) {
		return 0
	}
	for _, step := range s.Steps {
		for _, call := range step.Calls {
			if call.Name == tool {
				count++
			}
		}
	}
	return count
}
