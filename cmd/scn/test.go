package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/authoring/exam"
	"scn/interp/authoring/present"
	"scn/interp/authoring/proof"
	"scn/interp/dispatch"
	"scn/interp/running/runner"
	"scn/interp/term"
	"scn/lang"
)

type testFlags struct {
	scenarios scenarioFlags
	grading   gradingFlags
	server    serverFlag
	json      bool
}

func (a *app) testCommand() *cobra.Command {
	var f testFlags
	command := &cobra.Command{
		Use:   "test PATH...",
		Short: "Prove checklists offline, with their scripts and mutants of those",
		Long: `Prove checklists offline, with their scripts and mutants of those.

Exits 1 if a script does not pass, or fail exactly its fails; if a scenario has
no passing script; or if one of your checks fails for no script and no mutant.
Mutants that no check catches are listed, and do not fail the test.
Exits 3 if a scenario has real tools, and no --server is named to play them.

Only --judge sends requests. It examines that judge on the scripts and on
mutants of their words, and exits 1 if the judge gets a script wrong.`,
		Example: "  scn test order_lookup.hcl\n  scn test scenarios/ --tag billing\n  scn test std:all --truthful --judge openai/gpt-5.5",
		Args:    needsPaths,
		RunE: func(command *cobra.Command, paths []string) error {
			if f.grading.truthful && f.grading.name == "" {
				return errors.New("--truthful needs --judge MODEL, since scn test does not use the judge of scn.hcl")
			}
			program, err := a.scenarios(paths, &f.scenarios)
			if err != nil {
				return err
			}
			if err := f.grading.apply(program.Plans); err != nil {
				return err
			}
			return a.test(command, program.Plans, &f)
		},
	}
	f.scenarios.register(command)
	f.grading.register(command, "examine `MODEL` as the judge")
	f.server.register(command, "play the real tools on the MCP server `NAME` of scn.hcl")
	command.Flags().BoolVar(&f.json, "json", false, "print a line of JSON for each scenario, and one for the judge")
	return command
}

func (a *app) test(command *cobra.Command, plans []*lang.Plan, f *testFlags) error {
	grader, err := a.candidate(command, plans, &f.grading)
	if err != nil {
		return err
	}
	examined := grader != nil
	if examined {
		defer grader.Close()
	}
	server, err := a.stageFor(command.Context(), plans, f)
	if err != nil {
		return err
	}
	proofs, err := proof.Prove(command.Context(), plans, server)
	if err != nil {
		return err
	}
	err = a.printPage(a.stdout, func(w io.Writer, style term.Style) error {
		if f.json {
			return present.ProofsJSON(w, proofs, examined)
		}
		return present.Proofs(w, proofs, examined, style)
	})
	report := &exam.Report{}
	if err == nil && examined {
		report, err = a.examine(command.Context(), plans, server, grader, f)
	}
	switch {
	case err != nil:
		return err
	case report.Failed() || slices.ContainsFunc(proofs, func(p *proof.Proof) bool { return !p.Holds() && !p.NeedsServer }):
		return exitFailed
	case report.Incomplete() || slices.ContainsFunc(proofs, func(p *proof.Proof) bool { return p.NeedsServer }):
		return exitIncomplete
	}
	return nil
}

// stageFor returns the stage of the server that --server names, or nil.
func (a *app) stageFor(ctx context.Context, plans []*lang.Plan, f *testFlags) (dispatch.Stage, error) {
	server, err := a.openServer(ctx, f.server, f.grading.endpoint.Timeout.Value)
	if server == nil {
		return nil, err
	}
	return server.Stage, server.Fits(plans)
}

// candidate connects to the judge that --judge names, if any. The judge of scn.hcl is never examined unasked, so that a bare test stays free.
func (a *app) candidate(command *cobra.Command, plans []*lang.Plan, f *gradingFlags) (*runner.Grader, error) {
	if f.name == "" {
		return nil, nil
	}
	judge, err := a.namedJudge(command, f, plans)
	if judge == nil {
		return nil, err
	}
	return a.connectJudge(command.Context(), judge, f)
}

// examine shows its report even after an interruption, since the grades so far are paid for.
func (a *app) examine(ctx context.Context, plans []*lang.Plan, server dispatch.Stage, grader *runner.Grader, f *testFlags) (*exam.Report, error) {
	questions, err := exam.Set(ctx, plans, server)
	if err != nil {
		return nil, err
	}
	a.shieldRun()
	a.notice(fmt.Sprintf("asking %s for %d grades", f.grading.name, questions.Requests()))
	bar := a.newProgress()
	bar.show(questions.Requests())
	report := questions.Sit(ctx, grader, f.grading.jobs, bar.step)
	bar.stop()
	report.Judge = f.grading.name
	return report, a.printPage(a.stdout, func(w io.Writer, style term.Style) error {
		if f.json {
			return present.ExaminationJSON(w, report)
		}
		return present.Examination(w, report, style)
	})
}
