package main

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"scn/interp/results/record"
	"scn/interp/results/report"
	"scn/interp/results/report/html"
	"scn/interp/results/summary"
)

// reportFormats lists every format of a report.
func (a *app) reportFormats() report.Formats {
	return append(report.Builtin(a.style), html.Format())
}

func (a *app) reportCommand() *cobra.Command {
	var output outputFlags
	var minPassRate passRateFlags
	formats := a.reportFormats()
	command := &cobra.Command{
		Use:   "report [DIR...]",
		Short: "Summarise a recorded run, or merge several",
		Long: `Summarise a recorded run, or merge several, and exit with their verdict.

A DIR is a run or a folder of runs. With none, the latest run is taken.`,
		Example: `  scn report
  scn report shard-1 shard-2 shard-3 --format markdown
  scn report runs/monday -o junit.xml`,
		RunE: func(_ *cobra.Command, dirs []string) error {
			format, err := formats.Find(cmp.Or(output.format, formats.NameFor(output.path)))
			if err := errors.Join(err, minPassRate.check()); err != nil {
				return err
			}
			runs, err := a.openRuns(dirs)
			if err != nil {
				return err
			}
			if err := a.checkOutput(output.path, runs); err != nil {
				return err
			}
			results, err := summary.Load(runs...)
			if err != nil {
				return err
			}
			minPassRate.apply(results)
			write := func(w io.Writer) error { return format.Write(w, results) }
			return cmp.Or(a.writeOutput(output.path, write), exitWith(results.Standing()))
		},
	}
	output.register(command, formats.Names())
	minPassRate.register(command, "the run's")
	return command
}

// openRuns opens the runs in dirs, or the latest run if there are none.
func (a *app) openRuns(dirs []string) ([]*record.Run, error) {
	if len(dirs) == 0 {
		latest, err := record.Latest(".")
		if err != nil {
			return nil, err
		}
		a.notice("reading the latest run, " + latest)
		dirs = []string{latest}
	}
	return record.OpenAll(dirs...)
}
