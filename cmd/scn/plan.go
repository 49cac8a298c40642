package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"scn/interp/authoring/present"
	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/preflight"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
	"scn/interp/term"
	"scn/lang"
)

func (a *app) planCommand() *cobra.Command {
	var scenarios scenarioFlags
	var judge judgeFlags
	var names []string
	command := &cobra.Command{
		Use:     "plan PATH...",
		Short:   "Show what scenarios compile to, and the most requests that they can make",
		Example: "  scn plan order_lookup.hcl --protocol anthropic\n  scn plan std:all",
		Args:    needsPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			program, err := a.scenarios(paths, &scenarios)
			if err != nil {
				return err
			}
			if err := judge.apply(program.Plans); err != nil {
				return err
			}
			previews, err := a.previews(program.Plans, names)
			if err != nil {
				return err
			}
			if err := present.Plans(a.stdout, program.Plans, a.style(a.stdout)); err != nil {
				return err
			}
			_, err = fmt.Fprint(a.stdout, previews)
			return err
		},
	}
	scenarios.register(command)
	judge.registerTruthful(command)
	command.Flags().StringSliceVar(&names, "protocol", nil, "also show each scenario's first request on these `PROTOCOLS`")
	return command
}

// previews shows the first request of each scenario's first case.
func (a *app) previews(plans []*lang.Plan, names []string) (string, error) {
	var text strings.Builder
	for _, name := range names {
		protocol, err := protocols.Lookup(name)
		if err != nil {
			return "", err
		}
		objections, err := preflight.Objections(name, plans)
		if err != nil {
			return "", err
		}
		for _, objection := range objections {
			a.notice(objection)
		}
		for i, plan := range plans {
			if i > 0 && plans[i-1].Range == plan.Range {
				continue
			}
			var log provider.Log
			body, err := transport.Preview(protocol, transport.Model{ID: "MODEL", Stream: true}, loop.FirstRequest(plan, &log))
			pretty := jsontext.Value(body)
			if err := cmp.Or(err, pretty.Indent(jsontext.WithIndent("  "))); err != nil {
				return "", err
			}
			for _, note := range log.Notes {
				a.notice(note)
			}
			fmt.Fprintf(&text, "\nThe first request of %s on %s:\n%s\n", term.Line(plan.Title()), name, term.Clean(string(pretty)))
		}
	}
	return text.String(), nil
}
