package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"scn/interp/results/record"
	"scn/interp/results/rescore"
)

func (a *app) rescoreCommand() *cobra.Command {
	var scenarios scenarioFlags
	var minPassRate passRateFlag
	var json bool
	command := &cobra.Command{
		Use:     "rescore DIR PATH...",
		Short:   "Apply today's checks to a recorded run, offline",
		Example: "  scn rescore runs/monday order_lookup.hcl",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name the run's folder, and then its scenario files")
			}
			run, err := record.Open(args[0])
			if err := errors.Join(err, minPassRate.check()); err != nil {
				return err
			}
			for _, name := range rescore.MaskedVars(run.Manifest) {
				if !scenarios.sets(name) {
					return fmt.Errorf("the variable %s held a secret, which the record does not keep; give it again with --var %[1]s=VALUE", name)
				}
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
			minPassRate.apply(results)
			return cmp.Or(a.summarise(results, json), exitWith(results.Standing()))
		},
	}
	scenarios.register(command)
	minPassRate.register(command, "the run's")
	command.Flags().BoolVar(&json, "json", false, "print a line of JSON for each trial")
	return command
}
