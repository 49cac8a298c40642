package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/running/config"
	"scn/interp/running/runner"
	"scn/lang"
	"scn/stdlib/role"
)

// judgeFlags say what is judged, and by whom.
type judgeFlags struct {
	name     string
	truthful bool
}

func (f *judgeFlags) register(command *cobra.Command, purpose string) {
	command.Flags().StringVar(&f.name, "judge", "", purpose)
	command.Flags().BoolVar(&f.truthful, "truthful", false, "switch on the judged check truthful in every scenario")
}

// isNamed reports whether a run would have a judge, if it needed one.
func (f *judgeFlags) isNamed(configured *config.Config) bool {
	return f.name != "" || configured.Casts(role.Judge)
}

// apply replaces the plans by those that the flags make of them.
func (f *judgeFlags) apply(plans []*lang.Plan) (err error) {
	for i := 0; f.truthful && err == nil && i < len(plans); i++ {
		plans[i], err = plans[i].WithTruthful()
	}
	return err
}

// noteIdle says that --judge has no effect, if it was given. Call it when no scenario has a judged check.
func (a *app) noteIdle(f *judgeFlags) {
	if f.name != "" {
		a.notice("no scenario has a judged check, so the judge is not asked; --truthful gives each one")
	}
}

// gradingFlags are those of a command that sends requests to nobody but a judge.
type gradingFlags struct {
	judgeFlags
	endpoint modelFlags
	jobs     int
}

func (f *gradingFlags) register(command *cobra.Command, purpose string) {
	f.judgeFlags.register(command, purpose)
	f.endpoint.registerEndpoint(command, requestTimeout)
	command.Flags().IntVar(&f.jobs, "jobs", defaultJobs, "have `N` conversations graded at once")
}

// namedJudge returns the judge that the flags or scn.hcl name. It is nil if there is none, or the plans have no use for one. It needs no key.
func (a *app) namedJudge(command *cobra.Command, f *gradingFlags, plans []*lang.Plan) (*config.Target, error) {
	selection, err := f.endpoint.selection(command)
	if err := errors.Join(err, inRange("jobs", f.jobs, 1, config.MaxJobs)); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(plans, (*lang.Plan).NeedsJudge) {
		a.noteIdle(&f.judgeFlags)
		return nil, nil
	}
	configured, err := a.config()
	if err != nil {
		return nil, err
	}
	return configured.Supporting(role.Judge, f.name, selection)
}

// connectJudge finds the keys of what namedJudge gave. The caller must close the grader.
func (a *app) connectJudge(ctx context.Context, judge *config.Target, f *gradingFlags) (*runner.Grader, error) {
	configured, cast := a.loadConfig(), []config.Target{*judge}
	if err := configured.Prepare(judge, f.endpoint.Selection); err != nil {
		return nil, err
	}
	if err := configured.FetchTokens(ctx, cast); err != nil {
		return nil, err
	}
	return runner.NewGrader(judge, configured.Scrubber(cast), a.notice)
}
