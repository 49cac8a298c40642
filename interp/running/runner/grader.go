package runner

import (
	"context"

	"scn/interp/internal/secret"
	"scn/interp/judge"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// Grader asks a judge for the grades that trials lack. It is safe for concurrent use.
type Grader struct {
	judge       *supporter
	connections *connections
}

// NewGrader connects to a judge outside a run, and sends nothing.
func NewGrader(target *config.Target, scrubber *secret.Scrubber, notify func(notice string)) (*Grader, error) {
	return newGrader(target, &connections{scrubber: scrubber, notify: notify})
}

func newGrader(target *config.Target, c *connections) (*Grader, error) {
	model, err := c.supporter(role.Judge, target)
	return &Grader{model, c}, err
}

// Close closes the connections.
func (g *Grader) Close() { g.connections.close() }

// Stopped reports whether the judge has met an error that every later request would meet, such as a bad key.
func (g *Grader) Stopped() bool { return g.judge.stopped() }

// Ask puts a question that belongs to no trial, and says what it took, retries included.
func (g *Grader) Ask(ctx context.Context, c *judge.Conversation, criterion string) (judge.Response, trace.Expense) {
	model := g.judge.metered()
	response := judge.Judge{Player: g.judge.target.Player(), Model: model}.Ask(ctx, c, criterion)
	spent := trace.NoExpense()
	spent.Requests = len(model.log.Exchanges)
	if owed, replied := bill(role.Judge, []*account{model.account}); replied {
		spent.Usage, spent.Cost = owed.Usage, owed.Cost
	}
	return response, spent
}

// Scrub removes keys from a text that is to be shown.
func (g *Grader) Scrub(text string) string { return g.judge.scrubber.Content(text) }

// Grade completes the grades of a trial that has been scored and scrubbed, and then its verdict and its bill.
// It returns the requests that it made. Trouble with the judge leaves a grade missing, and the trial says why.
func (g *Grader) Grade(ctx context.Context, plan *lang.Plan, trial *record.Trial) []provider.Exchange {
	paid := g.grade(ctx, plan, trial)
	return paid.log.Exchanges
}

func (g *Grader) grade(ctx context.Context, plan *lang.Plan, trial *record.Trial) *account {
	if plan = plan.AppliedTo(&trial.Trace); !plan.NeedsJudge() || trial.BrokeOff() {
		return &account{}
	}
	model := g.judge.metered()
	trial.Judge = g.judge.target.Player()
	if missing := trial.Ungraded(plan.Criteria()); len(missing) > 0 {
		conversation := judge.NewConversation(plan, &trial.Trace)
		for _, criterion := range missing {
			trial.SetGrade(judge.Judge{Player: trial.Judge, Model: model}.Grade(ctx, conversation, criterion))
		}
	}
	verdict.Verdict(trial.Checks).ApplyGrades(plan, &trial.Trace)
	trial.Score(trial.Checks)
	model.noteOn(trial)
	if owed, replied := bill(role.Judge, []*account{model.account}); replied {
		trial.Charge(role.Judge, owed)
	}
	trial.ScrubExplanations(g.judge.scrubber)
	return model.account
}
