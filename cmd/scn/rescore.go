package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"scn/interp/record"
	"scn/interp/rescore"
)

func (a *app) rescoreCommand() *cobra.Command {
	var scenarios scenarioFlags
	var minPassRate float64
	var json bool
	command := &cobra.Command{
		Use:     "rescore DIR PATH...",
		Short:   "Apply today's checks to a recorded run, offline",
		Example: "  scn rescore runs/monday order_lookup.hcl",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name the run's folder, and then its scenario files")
			}
			run, err := record.Open(args[0])
			if err := errors.Join(err, inRange("min-pass-rate", minPassRate, 0, 1)); err != nil {
				return err
			}
			scenarios.values = run.Manifest.Vars
			program, err := a.scenarios(args[1:], &scenarios)
			if err != nil {
				return err
			}
			results, err := rescore.Run(run, program.Plans, func(trial *record.Trial) error {
				if !json {
					return nil
				}
				line, err := trial.Line()
				if err == nil {
					_, err = a.stdout.Write(line)
				}
				return err
			})
			if err != nil {
				return err
			}
			if command.Flags().Changed("min-pass-rate") {
				results.SetMinPassRate(minPassRate)
			}
			return cmp.Or(a.summarise(results, json), exitWith(results.Verdict()))
		},
	}
	scenarios.registerVars(command)
	command.Flags().Float64Var(&minPassRate, "min-pass-rate", 0, "the `SHARE` of scored trials that must pass, in place of the run's")
	command.Flags().BoolVar(&json, "json", false, "print a line of JSON for each trial")
	return command
}
