package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/results/compare"
	"scn/interp/results/record"
	"scn/interp/results/report"
	"scn/interp/results/reuse"
	"scn/interp/results/summary"
	"scn/interp/running/runner"
)

// earlierFlags name the runs that shape a new one.
type earlierFlags struct {
	reuseDirs              []string
	failedDir, baselineDir string

	reused, baseline []*record.Run
	taking           *reuse.Job
}

func (f *earlierFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.reuseDirs, "reuse", nil, "take the trials in `DIR` that would be the same, score them anew, and run only the rest (repeatable)")
	flags.StringVar(&f.failedDir, "failed", "", "run only the rows that fell short in `DIR`, for debugging")
	flags.StringVar(&f.baselineDir, "baseline", "", "end with a comparison with the run in `DIR`, and exit as diff does")
}

// checkEconomy refuses the flags that would together make a claim untrue, and an empty name, as of a variable that was not set.
func (f *runFlags) checkEconomy(given func(flag string) bool) error {
	for _, clash := range [][3]string{
		{"until-decided", "shard", "a row's trials must be counted in one place; split the run with --tag or --run"},
		{"until-decided", "min-overall-rate", "rows that stop by their results would weigh unevenly in the overall rate"},
		{"baseline", "shard", "a shard is only a part of the new side; compare all the shards with `scn diff`"},
	} {
		if given(clash[0]) && given(clash[1]) {
			return fmt.Errorf("--%s cannot go with --%s, since %s", clash[0], clash[1], clash[2])
		}
	}
	if given("out") && given("resume") && f.out != f.resume && !record.SameFile(f.out, f.resume) {
		return errors.New("--resume finishes a run in its own folder, so --out cannot name another; drop --out, or use --reuse to build a new run on the old one")
	}
	return nil
}

// openReused opens the runs of --reuse. A run that is resumed has taken its trials already.
func (f *runFlags) openReused() (err error) {
	if f.resume != "" {
		return nil
	}
	if f.earlier.reused, err = record.OpenAll(f.earlier.reuseDirs...); err != nil {
		return fmt.Errorf("--reuse: %w", err)
	}
	return nil
}

// shape lets the earlier runs change the manifest.
func (a *app) shape(run *runner.Runner, f *runFlags) error {
	earlier := &f.earlier
	if earlier.failedDir != "" {
		if err := withRuns("failed", earlier.failedDir, func(runs []*record.Run) error { return reuse.SelectFailed(run.Manifest, runs) }); err != nil {
			return err
		}
	}
	if earlier.baselineDir != "" {
		err := withRuns("baseline", earlier.baselineDir, func(runs []*record.Run) error {
			earlier.baseline = slices.DeleteFunc(runs, func(other *record.Run) bool { return f.resume != "" && other.IsIn(f.resume) })
			return nil
		})
		if err != nil {
			return err
		}
	}
	if len(earlier.reused) > 0 {
		if err := a.findTrials(run, f); err != nil {
			return fmt.Errorf("--reuse: %w", err)
		}
	}
	if earlier.baselineDir != "" {
		if err := compare.Prepare(run.Manifest, earlier.baseline); err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
	}
	return nil
}

func withRuns(flag, dir string, use func([]*record.Run) error) error {
	runs, err := record.OpenAll(dir)
	if err == nil {
		err = use(runs)
	}
	if err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	return nil
}

func (a *app) findTrials(run *runner.Runner, f *runFlags) (err error) {
	f.earlier.taking, err = reuse.New(reuse.Taker{
		Manifest: run.Manifest, Plans: run.Plans, Providers: run.Providers, Setup: run.Setup,
		Judge: run.Judge.Player(), UserModel: run.UserModel.Player(), Baseline: f.earlier.baseline, Scrubber: run.Scrubber,
	}, f.earlier.reused)
	if err != nil {
		return err
	}
	left := f.earlier.taking.Left
	for _, why := range slices.Sorted(maps.Keys(left)) {
		a.notice(fmt.Sprintf("trials that cannot be reused, since %s: %d", why, left[why]))
	}
	if run.Manifest.Reused+len(left) == 0 {
		a.notice("--reuse found no trial of these scenarios and models")
	}
	return nil
}

func (a *app) compareWithBaseline(f *runFlags) (summary.Standing, error) {
	run, err := record.Open(f.out)
	if err != nil {
		return summary.Incomplete, err
	}
	comparison, err := compare.Runs(f.earlier.baseline, []*record.Run{run}, compare.Options{})
	if err != nil {
		return summary.Incomplete, err
	}
	w := a.forPeople(f.json)
	_, err = fmt.Fprintf(w, "\nAgainst the baseline, which decides the exit code:\n\n")
	return comparison.Standing(), errors.Join(err, report.Diff(w, comparison, a.style(w)))
}

// nameLacking is for an offline run, whose user must know what to record.
func (a *app) nameLacking(results *summary.Summary) {
	const mostNamed = 20
	lacking := slices.DeleteFunc(results.Rows(), func(row *summary.Row) bool { return row.NotRun == 0 })
	for i, row := range lacking {
		if i == mostNamed {
			a.notice(fmt.Sprintf("and %d more rows lack trials", len(lacking)-i))
			break
		}
		a.notice(fmt.Sprintf("%s on %s lacks %d of its %d trials", row.Name(), row.Route(), row.NotRun, row.Trials()))
	}
}
