package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"scn/interp/provider/protocols"
	"scn/interp/running/config"
)

// modelFlags say which models to reach, and how.
type modelFlags struct {
	config.Selection
}

func (f *modelFlags) register(command *cobra.Command, timeout time.Duration) {
	command.Flags().StringArrayVarP(&f.Models, "model", "m", nil, "a `MODEL`: PROVIDER/ID, a name from scn.hcl, or with --base-url a plain id (repeatable)")
	command.Flags().StringArrayVar(&f.AgentModels, "agent-model", nil, "put each agent on this `MODEL`, or on script/NAME, in place of its own (repeatable)")
	f.registerEndpoint(command, timeout)
}

func (f *modelFlags) registerEndpoint(command *cobra.Command, timeout time.Duration) {
	flags := command.Flags()
	flags.StringVar(&f.BaseURL, "base-url", "", "reach every model at this `URL`, with the key in SCN_API_KEY")
	flags.StringVar(&f.APIKeyEnv, "api-key-env", "", "with --base-url, take the key from the variable `NAME`")
	flags.StringSliceVar(&f.Protocols, "protocol", nil, "use each of these `PROTOCOLS`: "+strings.Join(protocols.Names(), ", "))
	flags.DurationVar(&f.Timeout.Value, "timeout", timeout, "the deadline of one request")
	flags.IntVar(&f.Retries.Value, "retries", 2, "how often to try a request again after a passing failure")
}

// selection checks the flags. Where --timeout or --retries was not given, a provider's own setting wins.
func (f *modelFlags) selection(command *cobra.Command, streams ...bool) (config.Selection, error) {
	f.Timeout.Given, f.Retries.Given, f.Streams = command.Flags().Changed("timeout"), command.Flags().Changed("retries"), streams
	if f.Timeout.Value <= 0 {
		return f.Selection, errors.New("--timeout must be above zero")
	}
	return f.Selection, inRange("retries", f.Retries.Value, 0, config.MaxRetries)
}
