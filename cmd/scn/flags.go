package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
)

// requestTimeout is the default deadline of a request in a trial, or to a judge.
const requestTimeout = 2 * time.Minute

// defaultJobs is how many trials are played or graded at once.
const defaultJobs = 8

// refuseEmptyFlags catches an unset shell variable. Taken for an absent flag,
// it would send requests to another host, or pay for a finished trial again.
func refuseEmptyFlags(command *cobra.Command, _ []string) error {
	for _, name := range []string{"base-url", "api-key-env", "config", "out", "resume", "judge", "user-model"} {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	return nil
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
