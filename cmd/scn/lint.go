package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scn/interp/authoring/present"
	"scn/interp/running/config"
)

func (a *app) lintCommand() *cobra.Command {
	var scenarios scenarioFlags
	var json bool
	var format string
	command := &cobra.Command{
		Use:     "lint [PATH...]",
		Short:   "Find the mistakes in scenario files and scn.hcl, and send nothing",
		Example: "  scn lint\n  scn lint scenarios/ --json\n  scn lint --format sarif > scn.sarif",
		RunE: func(_ *cobra.Command, paths []string) error {
			if json {
				format = "json"
			}
			if !slices.Contains(lintFormats(), format) {
				return fmt.Errorf("there is no format %q; choose from %s", format, strings.Join(lintFormats(), ", "))
			}
			paths = orHere(paths)
			configs := []string{a.configPath}
			paths = slices.DeleteFunc(paths, func(path string) bool {
				isConfig := a.isConfig(path)
				if isConfig {
					configs = append(configs, path)
				}
				return isConfig
			})
			program, err := a.compile(paths, &scenarios)
			if err != nil {
				return err
			}
			found := program.Diagnostics
			if len(configs) > 1 {
				configs = configs[1:]
			}
			for _, path := range configs {
				found = append(found, config.Load(path, a.getenv).Diagnostics...)
			}
			findings := present.Findings{Diagnostics: found, Sources: program.Sources, Root: a.getenv("GITHUB_WORKSPACE"), Version: version()}
			switch format {
			case "json":
				return cmp.Or(present.DiagnosticsJSON(a.stdout, found), failOnErrors(found))
			case "sarif":
				return cmp.Or(findings.SARIF(a.stdout), failOnErrors(found))
			case "github": // the text follows, since the log shows an annotation without its place
				if err := findings.GitHub(a.stdout.Unguarded()); err != nil {
					return err
				}
			}
			if err := a.diagnose(found, program.Sources); err != nil {
				return err
			}
			_, err = fmt.Fprintf(a.stdout, "%s No errors. Scenario files checked: %d.\n", a.style(a.stdout).Good("✓"), len(program.Files))
			return err
		},
	}
	scenarios.registerVars(command)
	command.Flags().BoolVar(&json, "json", false, "print a line of JSON for each mistake")
	command.Flags().StringVar(&format, "format", "text", "the `FORMAT`: "+strings.Join(lintFormats(), ", "))
	completeFormats(command, lintFormats())
	command.MarkFlagsMutuallyExclusive("json", "format")
	return command
}

func lintFormats() []string { return []string{"text", "json", "github", "sarif"} }
