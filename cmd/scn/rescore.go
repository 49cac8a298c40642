package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/authoring/sweep"
	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/rescore"
	"scn/interp/results/summary"
	"scn/interp/running/config"
	"scn/lang"
)

type rescoreFlags struct {
	scenarios   scenarioFlags
	grading     gradingFlags
	minPassRate passRateFlags
	out         string
	json        bool
}

func (a *app) rescoreCommand() *cobra.Command {
	var f rescoreFlags
	command := &cobra.Command{
		Use:   "rescore DIR PATH...",
		Short: "Apply today's checks to a recorded run",
		Long: `Apply today's checks to a recorded run.

The tested model is never asked again. A judge is asked only for the grades
that the record lacks, and everything else is offline.`,
		Example: "  scn rescore runs/monday order_lookup.hcl\n  scn rescore runs/monday order_lookup.hcl --truthful --judge openai/gpt-5.5 --out runs/judged",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name the run's folder, and then its scenario files")
			}
			run, err := record.Open(args[0])
			if err := errors.Join(err, f.minPassRate.check()); err != nil {
				return err
			}
			plans, err := a.todaysPlans(command, run.Manifest, args[1:], &f)
			if err != nil {
				return err
			}
			judge, err := a.judgeFor(run, command, &f.grading, plans)
			if err != nil {
				return err
			}
			scrubber := a.loadConfig().Scrubber(nil).With(run.Manifest.SecretsIn(f.scenarios.values)...)
			job, err := rescore.New(run, plans, judge.Player(), scrubber)
			if err != nil {
				return err
			}
			job.Manifest.Truthful = f.grading.truthful
			results, err := a.rescore(command.Context(), run, job, judge, &f)
			if err != nil {
				return err
			}
			f.minPassRate.apply(results)
			return cmp.Or(a.summarise(results, f.json), exitWith(results.Standing()))
		},
	}
	f.scenarios.register(command)
	f.grading.register(command, "the `MODEL` whose grades count, and which is asked for those that are missing")
	f.minPassRate.register(command, "the run's")
	command.Flags().StringVar(&f.out, "out", "", "keep the run, with its new verdicts and grades, in `DIR`")
	command.Flags().BoolVar(&f.json, "json", false, "print a line of JSON for each trial")
	return command
}

// todaysPlans compiles the scenarios with the run's own variables and --truthful, unless the flags replace them, and sweeps them if it did.
func (a *app) todaysPlans(command *cobra.Command, recorded *record.Manifest, paths []string, f *rescoreFlags) ([]*lang.Plan, error) {
	for _, name := range recorded.MaskedVars() {
		if !f.scenarios.sets(name) {
			return nil, fmt.Errorf("the variable %s held a secret, which the record does not keep; give it again with --var %[1]s=VALUE", name)
		}
	}
	f.scenarios.values = recorded.Vars
	for _, plan := range recorded.Plans {
		if !slices.Contains(f.scenarios.axes, plan.Varied) {
			f.scenarios.axes = append(f.scenarios.axes, plan.Varied)
		}
	}
	program, err := a.scenarios(paths, &f.scenarios)
	if err != nil {
		return nil, err
	}
	if !command.Flags().Changed("truthful") {
		f.grading.truthful = recorded.Truthful
	}
	if err := f.grading.apply(program.Plans); err != nil || !rescore.IsSweep(recorded) {
		return program.Plans, err
	}
	swept, err := sweep.Expand(command.Context(), program.Plans, sweep.Options{Judged: recorded.Judge != "" || f.grading.name != "", KeepAll: true})
	return rescore.AsRecorded(recorded, swept), err
}

// judgeFor is namedJudge, but only --judge can replace the run's own: a default in scn.hcl would change verdicts unasked.
func (a *app) judgeFor(run *record.Run, command *cobra.Command, f *gradingFlags, plans []*lang.Plan) (*config.Target, error) {
	judge, err := a.namedJudge(command, f, plans)
	if err != nil || judge == nil || f.name != "" {
		return judge, err
	}
	if own, err := rescore.JudgeOf(run); err != nil || own.Name != "" && own != judge.Player() {
		return nil, err
	}
	return judge, nil
}

func (a *app) rescore(ctx context.Context, run *record.Run, job *rescore.Job, judge *config.Target, f *rescoreFlags) (results *summary.Summary, err error) {
	missing, needed, err := job.MissingGrades()
	if err != nil {
		return nil, err
	}
	if needed > 0 && judge == nil {
		own, err := rescore.JudgeOf(run)
		return nil, cmp.Or(err, fmt.Errorf("the run lacks %d of the grades that today's checks need: add --judge %s", needed, cmp.Or(own.Name, "MODEL")))
	}
	var grade rescore.Grade
	if missing > 0 && judge != nil {
		grader, err := a.connectJudge(ctx, judge, &f.grading)
		if err != nil {
			return nil, err
		}
		defer grader.Close()
		a.shieldRun()
		grade = func(plan *lang.Plan, trial *record.Trial) []provider.Exchange { return grader.Grade(ctx, plan, trial) }
		if f.out == "" {
			a.notice(fmt.Sprintf("asking %s for the missing grades (%d); without --out DIR they are not kept", judge.Name, missing))
		}
	}
	var kept *rescore.Copy
	if f.out != "" {
		if kept, err = job.Keep(f.out); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, kept.Close()) }()
	}
	return job.Run(grade, f.grading.jobs, func(settled rescore.Settled) error {
		if kept != nil {
			if err := kept.Add(settled); err != nil {
				return err
			}
		}
		if !f.json {
			return nil
		}
		line, err := settled.Trial.Line()
		if err == nil {
			_, err = a.stdout.Write(line)
		}
		return err
	})
}
