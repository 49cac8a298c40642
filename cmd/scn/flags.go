package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// requestTimeout is the default deadline of a request in a trial, or to a judge.
const requestTimeout = 2 * time.Minute

// defaultJobs is how many trials are played or graded at once.
const defaultJobs = 8

// refuseEmptyFlags catches an unset shell variable. Taken for an absent flag,
// it would send requests to another host, or pay for a finished trial again.
func refuseEmptyFlags(command *cobra.Command) error {
	for _, name := range []string{"base-url", "api-key-env", "config", "out", "resume", "judge", "user-model", "failed", "baseline"} {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	return nil
}

// refuseSecondValues makes an error of a repeated flag whose user most likely wants both values, where only the last would count.
func refuseSecondValues(command *cobra.Command) {
	const twoRuns = "make a run with each, and compare them with `scn diff`"
	for name, remedy := range map[string]string{
		"run":      "join the patterns with |",
		"base-url": "name a provider for each address in scn.hcl, and give a --model for each",
		"judge":    twoRuns, "user-model": twoRuns, "server": twoRuns,
		"shard": "run each shard with a command of its own", "resume": "resume each run with a command of its own",
		"app": "probe each app by itself", "baseline": "put the runs in one folder", "failed": "put the runs in one folder",
	} {
		if flag := command.Flags().Lookup(name); flag != nil {
			flag.Value = oneValue{flag.Value, flag, remedy}
		}
	}
}

type oneValue struct {
	pflag.Value
	flag   *pflag.Flag
	remedy string
}

func (v oneValue) Set(value string) error {
	if v.flag.Changed && value != v.String() {
		return fmt.Errorf("the flag takes one value, and has one already; %s", v.remedy)
	}
	return v.Value.Set(value)
}

// flagError words a flag's mistake. The library's own words for a bad number are those of Go's parser.
func flagError(command *cobra.Command, err error) error {
	bad, isValue := errors.AsType[*pflag.InvalidValueError](err)
	if _, isNumber := errors.AsType[*strconv.NumError](err); isValue && isNumber && bad.GetFlag().Value.Type() != "bool" {
		kind := "a whole number"
		if bad.GetFlag().Value.Type() == "float64" {
			kind = "a plain number, such as 0.9"
		}
		err = fmt.Errorf("--%s takes %s, not %q", bad.GetFlag().Name, kind, bad.GetValue())
	}
	return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
}

func inRange[N int | float64](flag string, value, least, most N) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("--%s must be from %v to %v, not %v", flag, least, most, value)
}

func needsPaths(_ *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name a scenario file, a folder of them, or std:all")
	}
	return nil
}

func orHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}
