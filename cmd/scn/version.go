package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version and the commit that it was built from",
		Example: "  scn version",
		Args:    cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			fmt.Fprintln(a.stdout, "scn", version())
			if _, commit := stamp(); commit == "" {
				a.notice("this build names no commit; for one that does, run `go install -buildvcs=true ./cmd/scn` in a git clone")
			}
		},
	}
}

func version() string {
	release, commit := stamp()
	if commit == "" {
		return release
	}
	return fmt.Sprintf("%s (commit %.12s)", release, commit)
}

// stamp reads what the Go toolchain wrote into the binary. The release is the
// commit's tag or a pseudo-version, with +dirty if there were uncommitted changes.
func stamp() (release, commit string) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)", ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			commit = setting.Value
		}
	}
	return info.Main.Version, commit
}
