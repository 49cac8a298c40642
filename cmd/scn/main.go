// Command scn tests whether a language model can be trusted to drive tools.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"scn/interp/results/summary"
	"scn/interp/running/config"
	"scn/interp/term"
)

// The exit codes. A run's own are those of summary.Standing: 0, 1 and 3.
const (
	exitFailed      exitCode = 1
	exitUsage       exitCode = 2
	exitIncomplete  exitCode = 3
	exitInterrupted exitCode = 130
)

// exitCode is the error of a command that has said all that it has to. Any other error is printed, and means bad usage.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

func exitWith(standing summary.Standing) error {
	if standing == summary.Passed {
		return nil
	}
	return exitCode(standing.ExitCode())
}

// app is the process, as the commands see it.
type app struct {
	stdin          io.Reader
	stdout, stderr *term.Guard
	getenv         func(string) string

	configPath string         // --config
	configFile *config.Config // nil until loadConfig has read it
	apiKeyEnv  string         // the value of --api-key-env, for a command that has it
	noticeMu   sync.Mutex     // notices come from many goroutines
	running    atomic.Bool    // a run has begun
}

// ballast sets a floor of 20 MiB under the heap. A run keeps so little alive that
// the collector would otherwise start every few dozen trials. Unlike a high GOGC it
// does not multiply a large heap. It is in pieces since Go clears, and so makes
// resident, the whole of an allocation that overlaps any memory used before.
func ballast() (pieces [20][]byte) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // or the growing heap would be collected three times
	for i := range pieces {
		pieces[i] = make([]byte, 1<<20)
	}
	return pieces
}

func main() {
	a := &app{stdin: os.Stdin, stdout: term.NewGuard(os.Stdout), stderr: term.NewGuard(os.Stderr), getenv: os.Getenv}
	floor := ballast()
	code := a.execute(a.handleSignals(), os.Args[1:])
	runtime.KeepAlive(floor)
	os.Exit(int(code))
}

func (a *app) execute(ctx context.Context, args []string) exitCode {
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	code, reported := errors.AsType[exitCode](err)
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil || reported:
		return code
	}
	a.complain(err)
	return exitUsage
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "scn",
		Short: "Test whether a language model can be trusted to drive your tools",
		Long: `Test whether a language model can be trusted to drive your tools.

Exit codes: 0 all passed; 1 something fell short; 2 bad usage or an invalid
file, and nothing was sent; 3 errors or trials never run; 130 interrupted.`,
		Example:       "  scn run std:all -m openai/gpt-5.5\n  scn run order_lookup.hcl -m qwen --base-url http://127.0.0.1:8080",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if variable := command.Flags().Lookup("api-key-env"); variable != nil {
				a.apiKeyEnv = variable.Value.String()
			}
			return refuseEmptyFlags(command)
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.PersistentFlags().StringVar(&a.configPath, "config", "", "read providers and models from `FILE` (default scn.hcl)")
	root.AddCommand(
		a.runCommand(),
		a.lintCommand(),
		a.fmtCommand(),
		a.planCommand(),
		a.testCommand(),
		a.showCommand(),
		a.reportCommand(),
		a.diffCommand(),
		a.rescoreCommand(),
		a.probeCommand(),
		a.importCommand(),
		a.initCommand(),
		a.lspCommand(),
		a.versionCommand(),
	)
	for _, command := range root.Commands() {
		refuseSecondValues(command)
	}
	a.addCompletion(root)
	return root
}

func (a *app) style(w io.Writer) term.Style { return term.Detect(w, a.getenv) }

func (a *app) complain(err error) {
	fmt.Fprintln(a.stderr, a.style(a.stderr).Bad("error:"), term.Clean(err.Error()))
}

// notice tells the user of something beside the results.
func (a *app) notice(text string) {
	a.noticeMu.Lock()
	defer a.noticeMu.Unlock()
	fmt.Fprintln(a.stderr, a.style(a.stderr).Dim("scn:"), term.Line(text))
}
