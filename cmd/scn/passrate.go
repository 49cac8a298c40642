package main

import (
	"github.com/spf13/cobra"

	"scn/interp/results/summary"
)

// passRateFlag is --min-pass-rate.
type passRateFlag struct {
	value float64
	given *bool
}

func (f *passRateFlag) register(command *cobra.Command, replaces string) {
	command.Flags().Float64Var(&f.value, "min-pass-rate", 0, "the `SHARE` of scored trials that must pass, in place of "+replaces)
	f.given = &command.Flags().Lookup("min-pass-rate").Changed
}

func (f *passRateFlag) check() error { return inRange("min-pass-rate", f.value, 0, 1) }

func (f *passRateFlag) apply(results *summary.Summary) {
	if *f.given {
		results.SetMinPassRate(f.value)
	}
}
