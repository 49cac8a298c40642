package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scn/interp/authoring/sweep"
	"scn/interp/running/toolserver"
	"scn/lang"
	"scn/stdlib/suggest"
)

// everyKind is what --sweep stands for when it has no value.
const everyKind = "all"

// sweepFlag asks for variants.
type sweepFlag struct {
	kinds   []string
	command *cobra.Command
}

func (f *sweepFlag) register(command *cobra.Command, usage string) {
	f.command = command
	command.Flags().StringSliceVar(&f.kinds, "sweep", nil, usage+", or only those of some `KINDS`")
	command.Flags().Lookup("sweep").NoOptDefVal = everyKind
}

func (f *sweepFlag) isOn() bool { return f.command.Flags().Changed("sweep") }

// check refuses unknown kinds. It also catches `--sweep KIND`, which leaves KIND among the paths.
func (f *sweepFlag) check(paths []string) error {
	if !f.isOn() {
		return nil
	}
	if len(f.kinds) == 0 {
		return fmt.Errorf("--sweep= names no kind.%s", suggest.Hint("", lang.VariantKinds()))
	}
	for _, kind := range f.kinds {
		if kind != everyKind && !slices.Contains(lang.VariantKinds(), kind) {
			return fmt.Errorf("--sweep has no kind %q.%s", kind, suggest.Hint(kind, lang.VariantKinds()))
		}
	}
	for _, path := range paths {
		if first, _, _ := strings.Cut(path, ","); slices.Contains(lang.VariantKinds(), first) {
			if _, err := os.Stat(path); err != nil {
				return fmt.Errorf("write --sweep=%s, with an equals sign", path)
			}
		}
	}
	return nil
}

// expand gives the plans as they are, unless the flag is on. server may be nil.
func (f *sweepFlag) expand(ctx context.Context, plans []*lang.Plan, judged bool, server *toolserver.Server) ([]*lang.Plan, error) {
	if !f.isOn() {
		return plans, nil
	}
	options := sweep.Options{Judged: judged}
	if !slices.Contains(f.kinds, everyKind) {
		options.Kinds = f.kinds
	}
	if server != nil {
		if err := server.Fits(plans); err != nil {
			return nil, err
		}
		options.Server = server.Stage
	}
	return sweep.Expand(ctx, plans, options)
}
