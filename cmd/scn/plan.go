package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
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

type planFlags struct {
	scenarios scenarioFlags
	judge     judgeFlags
	server    serverFlag
	sweep     sweepFlag
	protocols []string
}

func (a *app) planCommand() *cobra.Command {
	var f planFlags
	command := &cobra.Command{
		Use:     "plan PATH...",
		Short:   "Show what scenarios compile to, and the most requests that they can make",
		Example: "  scn plan order_lookup.hcl --protocol anthropic\n  scn plan order_lookup.hcl --sweep\n  scn plan std:all",
		Args:    needsPaths,
		RunE: func(command *cobra.Command, paths []string) error {
			if err := f.sweep.check(paths); err != nil {
				return err
			}
			program, err := a.scenarios(paths, &f.scenarios)
			if err != nil {
				return err
			}
			if err := f.judge.apply(program.Plans); err != nil {
				return err
			}
			previews, err := a.previews(program.Plans, f.protocols)
			if err != nil {
				return err
			}
			plans, err := a.sweptAsInRun(command.Context(), program.Plans, &f)
			if err != nil {
				return err
			}
			return a.printPage(a.stdout, func(w io.Writer, style term.Style) error {
				if err := present.Plans(w, plans, style); err != nil {
					return err
				}
				_, err := io.WriteString(w, previews)
				return err
			})
		},
	}
	f.scenarios.register(command)
	f.scenarios.registerVary(command)
	f.sweep.register(command, "list the variants that a sweep makes of the scenarios")
	f.judge.register(command, "with --sweep, plan for a run with this `MODEL` as its judge")
	f.server.register(command, "with --sweep, prove the variants on the MCP server `NAME` of scn.hcl")
	command.Flags().StringSliceVar(&f.protocols, "protocol", nil, "also show each scenario's first request on these `PROTOCOLS`")
	return command
}

// sweptAsInRun reads scn.hcl only for a sweep, whose variants depend on whether there is a judge.
func (a *app) sweptAsInRun(ctx context.Context, plans []*lang.Plan, f *planFlags) ([]*lang.Plan, error) {
	if !f.sweep.isOn() {
		return plans, nil
	}
	configured, err := a.config()
	if err != nil {
		return nil, err
	}
	server, err := a.openServer(ctx, f.server, requestTimeout)
	if err != nil {
		return nil, err
	}
	return f.sweep.expand(ctx, plans, f.judge.isNamed(configured), server)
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
