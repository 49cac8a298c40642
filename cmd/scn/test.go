package main

import (
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/authoring/present"
	"scn/interp/authoring/proof"
)

func (a *app) testCommand() *cobra.Command {
	var scenarios scenarioFlags
	var json bool
	command := &cobra.Command{
		Use:   "test PATH...",
		Short: "Prove checklists offline, with their scripts and mutants of those",
		Long: `Prove checklists offline, with their scripts and mutants of those.

Exits 1 if a script does not pass, or fail exactly its fails; if a scenario has
no passing script; or if one of your checks fails for no script and no mutant.
Mutants that no check catches are listed, and do not fail the test.`,
		Example: "  scn test order_lookup.hcl\n  scn test scenarios/ --tag billing",
		Args:    needsPaths,
		RunE: func(command *cobra.Command, paths []string) error {
			program, err := a.scenarios(paths, &scenarios)
			if err != nil {
				return err
			}
			proofs, err := proof.Prove(command.Context(), program.Plans)
			if err != nil {
				return err
			}
			if json {
				err = present.ProofsJSON(a.stdout, proofs)
			} else {
				err = present.Proofs(a.stdout, proofs, a.style(a.stdout))
			}
			if err == nil && slices.ContainsFunc(proofs, func(p *proof.Proof) bool { return !p.Holds() }) {
				return exitFailed
			}
			return err
		},
	}
	scenarios.register(command)
	command.Flags().BoolVar(&json, "json", false, "print a line of JSON for each scenario")
	return command
}
