package main

import (
	"errors"

	"scn/interp/provider"
	"scn/interp/results/record"
	"scn/interp/results/rescore"
	"scn/interp/results/summary"
	"scn/interp/running/runner"
	"scn/lang"
)

// openRecord starts or resumes the run's record, and returns the summary of what it holds.
func (a *app) openRecord(run *runner.Runner, f *runFlags) (writer *record.Writer, sofar *summary.Summary, err error) {
	if f.resume != "" {
		f.out = f.resume
		return resumeRecord(run, f.resume)
	}
	if f.out == "" {
		if f.out, err = record.NewDir(".", run.Manifest); err != nil {
			return nil, nil, err
		}
	}
	if writer, err = record.Create(f.out, run.Manifest); err != nil {
		return nil, nil, err
	}
	if run.Manifest.Reused == 0 {
		return writer, summary.New(run.Manifest), nil
	}
	if sofar, err = a.takeTrials(writer, f); err != nil {
		return nil, nil, errors.Join(err, writer.Close())
	}
	return writer, sofar, nil
}

// takeTrials records the reused trials, after which the run goes on as a resumed one does.
func (a *app) takeTrials(writer *record.Writer, f *runFlags) (*summary.Summary, error) {
	err := f.earlier.taking.Take(func(trial *record.Trial, wire []provider.Exchange) error {
		line, err := writer.Append(trial, wire)
		if err == nil && f.json {
			_, err = a.stdout.Write(line)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	recorded, err := record.Open(f.out)
	if err != nil {
		return nil, err
	}
	return summary.Of(recorded)
}

// resumeRecord gives the run its recorded manifest, which has what earlier runs made of it.
func resumeRecord(run *runner.Runner, dir string) (*record.Writer, *summary.Summary, error) {
	writer, recorded, err := record.Resume(dir, run.Manifest)
	if err != nil {
		return nil, nil, err
	}
	run.Manifest = recorded.Manifest
	sofar, err := summary.Of(recorded)
	if err == nil && summary.Pool(sofar.Rows()).Error > 0 {
		err = recordScorable(recorded, run.Plans, writer, sofar)
	}
	if err == nil {
		err = run.CanResume(recorded) // only now, since the errors that were decided have become scored trials
	}
	if err != nil {
		return nil, nil, errors.Join(err, writer.Close())
	}
	return writer, sofar, nil
}

// recordScorable replaces the recorded errors that need no new trial to be scored.
func recordScorable(recorded *record.Run, plans []*lang.Plan, writer *record.Writer, sofar *summary.Summary) error {
	for trial, err := range rescore.Scorable(recorded, plans) {
		if err != nil {
			return err
		}
		wire, _ := recorded.Wire(trial) // a record may be kept without its wire file
		if _, err := writer.Append(trial, wire); err != nil {
			return err
		}
		sofar.Add(trial)
	}
	return nil
}
