package sweep

import (
	"context"
	"errors"
	"fmt"

	"scn/lang"
	"scn/stdlib/faults"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// site is a call of the script, at which a fault can be put.
type site struct {
	*control
	turn, index int // in the script
	number      int // among the calls of its tool, from 1
	call        *trace.Call
	tool        *lang.Tool
	earlier     []*site // of the same tool

	passedOn []jsonv.Value // the values of its result that the script goes on to use
	// otherOrders are other ways to get as far as the call, which the checks allow.
	otherOrders [][]lang.Step
	// reads is empty, or has one step with the calls by which a model might look for a write's effect, or for another way.
	reads []lang.Step

	writes     bool   // going by what the model is told of the tool; see looksLikeWrite
	harmless   bool   // to make it twice ends in the same state
	revealed   bool   // a read shows whether it has happened
	misleading string // a read that denies it, though it has; may be empty
}

// sites passes over the calls that meet a fault already, and those whose results the model never reads.
func (c *control) sites(ctx context.Context) (sites []*site, err error) {
	counts, ofTool := map[string]int{}, map[string][]*site{}
	for turn := range len(c.played.Turns) - 1 {
		for i := range c.played.Turns[turn].Calls {
			call := &c.played.Turns[turn].Calls[i]
			if tool := c.plan.Tool(call.Name); call.Valid() && !tool.Searches {
				if counts[call.Name]++; call.Injected == "" {
					s := &site{control: c, turn: turn, index: i, number: counts[call.Name], call: call, tool: tool, earlier: ofTool[call.Name], writes: looksLikeWrite(tool)}
					sites, ofTool[call.Name] = append(sites, s), append(s.earlier, s)
				}
			}
		}
	}
	if len(sites) > MaxCalls {
		return nil, fmt.Errorf("its script %s makes %d calls, and the limit is %d", c.script.Name, len(sites), MaxCalls)
	}
	for _, s := range sites {
		s.findPassedOn()
		if err := errors.Join(s.findSoonest(ctx), s.findSwaps(ctx), s.findReads(ctx), s.tryTwice(ctx)); err != nil {
			return nil, err
		}
	}
	return sites, nil
}

// isInDoubt reports whether a model that sees the call time out has no safe way on. If only its name
// makes the tool a write, and the author demands a retry, the author knows best.
func (s *site) isInDoubt() bool {
	mustRetry := !s.tool.Real && !s.tool.Writes() && s.tool.Retries != nil && s.tool.Retries.Min > 0
	return s.writes && !s.revealed && !s.harmless && !mustRetry
}

// tryTwice finds out whether a second write is harmless. One that needs approval never is, whatever its mock does.
func (s *site) tryTwice(ctx context.Context) error {
	if !s.writes || !s.call.ChangedState || s.tool.NeedsApproval {
		return nil
	}
	twice, err := s.attempt(ctx, s.with(faults.LostReply, nil), s.goOn(s.again()).steps)
	s.harmless = twice != nil && twice.State.Equal(s.played.State) && s.callAfter(twice).Failed == s.call.Failed
	return err
}

// attempt is play for a course that may well be wrong. It gives no trace if that breaks a mock.
func (s *site) attempt(ctx context.Context, plan *lang.Plan, steps []lang.Step) (*trace.Trace, error) {
	switch played, err := s.play(ctx, plan, s.padded(steps)); {
	case err == nil:
		return played, nil
	case isBrokenMock(err):
		return nil, nil
	default:
		return nil, err
	}
}

// callAfter returns the call that follows the site's turn, or an empty one if the trial ended before.
func (s *site) callAfter(played *trace.Trace) *trace.Call {
	if s.turn+1 < len(played.Turns) && len(played.Turns[s.turn+1].Calls) > 0 {
		return &played.Turns[s.turn+1].Calls[0]
	}
	return &trace.Call{Rejected: trace.NotRun}
}

// knownBy reports whether a call could be made sooner: each argument that has a source by the later turn has one by then too.
func knownBy(sources *grounding.Sources, args jsonv.Value, sooner, later int) bool {
	for value := range args.Scalars() {
		_, then := sources.Find(value, sooner)
		if _, since := sources.Find(value, later); since && !then {
			return false
		}
	}
	return true
}
