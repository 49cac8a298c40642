package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"scn/interp/running/config"
	"scn/interp/running/runner"
	"scn/lang"
	"scn/stdlib/role"
)

type runFlags struct {
	scenarios scenarioFlags
	models    modelFlags
	judge     judgeFlags
	server    serverFlag
	sweep     sweepFlag
	earlier   earlierFlags
	options   runner.Options

	userModel, stream, shard, out, resume string
	minPassRate                           passRateFlags
	json                                  bool
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run PATH...",
		Short: "Run scenarios against models, and record every trial",
		Example: `  scn run order_lookup.hcl -m openai/gpt-5.5 -m anthropic/claude-sonnet-5 --repeat 20
  scn run std:all -m qwen --base-url http://127.0.0.1:8080 --stream both
  scn run order_lookup.hcl -m script/reference
  scn run refund.hcl -m openai/gpt-5.5 --sweep=timeout,lost_reply --repeat 10
  scn run scenarios -m fast --repeat 100 --min-pass-rate 0.9 --until-decided --reuse runs/monday
  scn run refund.hcl -m agent/support --agent-model script/reference
  scn run editing.hcl -m openai/gpt-5.5 --server files`,
		Args: needsPaths,
		RunE: func(command *cobra.Command, paths []string) error {
			bar := a.newProgress()
			f.options.Notify = bar.notice
			run, err := a.prepareRun(command, paths, &f)
			if err != nil {
				return err
			}
			if err := a.shape(run, &f); err != nil {
				return err
			}
			return a.run(command.Context(), run, &f, bar)
		},
	}
	f.scenarios.register(command)
	f.scenarios.registerVary(command)
	f.earlier.register(command)
	f.models.register(command, requestTimeout)
	f.judge.register(command, "the `MODEL` that grades the judged checks, named as --model is")
	f.server.register(command, "have the MCP server `NAME` of scn.hcl answer the real tools")
	f.sweep.register(command, "also run each variant that a sweep makes of the scenarios")
	flags := command.Flags()
	flags.StringVar(&f.userModel, "user-model", "", "the `MODEL` that plays a simulated user, named as --model is")
	flags.IntVar(&f.options.Repeat, "repeat", 0, "run `N` trials for each model, in place of each scenario's repeat")
	flags.IntVar(&f.options.Jobs, "jobs", defaultJobs, "run `N` trials at once")
	flags.StringVar(&f.stream, "stream", "", "streaming `MODE`: on, off or both (default on, but off for ollama)")
	f.minPassRate.register(command, "each scenario's")
	flags.BoolVar(&f.options.UntilDecided, "until-decided", false, "take --repeat as a cap, and stop each row once a sequential test has decided it")
	flags.BoolVar(&f.options.Offline, "offline", false, "send nothing, and need no key: judge the trials that --reuse finds")
	flags.Float64Var(&f.options.MaxCost, "max-cost", 0, "start no more trials once the run has cost this `AMOUNT`")
	flags.StringVar(&f.shard, "shard", "", "run only part `I/N` of the trials")
	flags.StringVar(&f.out, "out", "", "record the run in `DIR` (default a new folder in .scn/runs)")
	flags.StringVar(&f.resume, "resume", "", "finish the run in `DIR`: its missing trials and grades, and the trials that ended in an error")
	flags.BoolVar(&f.json, "json", false, "print a line of JSON for each trial as it ends")
	return command
}

func (f *runFlags) check(command *cobra.Command) (config.Selection, error) {
	given := command.Flags().Changed
	streams := map[string][]bool{"on": {true}, "off": {false}, "both": {true, false}}[f.stream]
	selection, err := f.models.selection(command, streams...)
	problems := []error{err, inRange("jobs", f.options.Jobs, 1, config.MaxJobs), f.minPassRate.check()}
	if streams == nil && given("stream") {
		problems = append(problems, fmt.Errorf("--stream must be on, off or both, not %q", f.stream))
	}
	if given("repeat") {
		problems = append(problems, inRange("repeat", f.options.Repeat, 1, lang.MaxRepeat))
	}
	if cost := f.options.MaxCost; given("max-cost") && (cost <= 0 || math.IsNaN(cost)) {
		problems = append(problems, errors.New("--max-cost must be above zero"))
	}
	f.options.MinPassRate, f.options.MinOverallRate = f.minPassRate.row.get(), f.minPassRate.overall.get()
	problems = append(problems, f.checkEconomy(given))
	if shard := &f.options.Shard; given("shard") {
		_, _ = fmt.Sscanf(f.shard, "%d/%d", &shard.Index, &shard.Count) // the next line shows whether it worked
		if shard.String() != f.shard || shard.Index < 1 || shard.Index > shard.Count {
			problems = append(problems, fmt.Errorf("--shard must be I/N with I from 1 to N, not %q", f.shard))
		}
	}
	return selection, errors.Join(problems...)
}

// prepareRun does all that can fail before anything is sent or written.
func (a *app) prepareRun(command *cobra.Command, paths []string, f *runFlags) (*runner.Runner, error) {
	selection, err := f.check(command)
	if err := errors.Join(err, f.sweep.check(paths)); err != nil {
		return nil, err
	}
	program, err := a.scenarios(paths, &f.scenarios)
	if err != nil {
		return nil, err
	}
	configured, err := a.config()
	if err != nil {
		return nil, err
	}
	if err := f.judge.apply(program.Plans); err != nil {
		return nil, err
	}
	options := f.options
	options.Plans, options.Sources, options.Data = program.Plans, program.Sources, program.Data
	options.Vars, options.Truthful, options.Version = f.scenarios.values, f.judge.truthful, version()
	resolve := configured.Resolve
	if options.Offline { // without keys, and so without a command that fetches one
		resolve = configured.Targets
	}
	if options.Targets, err = resolve(selection); err != nil {
		return nil, err
	}
	if options.Server, err = a.openServer(command.Context(), f.server, selection.Timeout.Value); err != nil {
		return nil, err
	}
	if options.Plans, err = f.sweep.expand(command.Context(), options.Plans, f.judge.isNamed(configured), options.Server); err != nil {
		return nil, err
	}
	if options.UntilDecided && options.Repeat == 0 && !slices.ContainsFunc(options.Plans, func(plan *lang.Plan) bool { return plan.Repeat > 1 }) {
		return nil, errors.New("--until-decided needs a cap on each row's trials: add --repeat N")
	}
	if err := f.cast(&options, configured, selection); err != nil {
		return nil, err
	}
	if err := configured.FetchTokens(command.Context(), options.Cast()); err != nil {
		return nil, err
	}
	options.Scrubber = configured.Scrubber(options.Cast())
	if err := f.openReused(); err != nil {
		return nil, err
	}
	for _, reused := range f.earlier.reused {
		options.Scrubber = options.Scrubber.With(reused.Manifest.SecretsIn(options.Vars)...)
	}
	run, err := runner.New(options)
	if errors.Is(err, runner.ErrNoModel) {
		err = fmt.Errorf("%w. Add --model PROVIDER/ID, or --model ID with --base-url, or list models in scn.hcl", err)
	}
	return run, err
}

// cast fills the supporting roles. One that no trial has a use for needs no key.
func (f *runFlags) cast(options *runner.Options, configured *config.Config, selection config.Selection) (err error) {
	supporting := func(of role.Role, flagged string) (*config.Target, error) {
		target, err := configured.Supporting(of, flagged, selection)
		if err != nil || target == nil || options.Needing(of) == nil {
			return nil, err
		}
		if options.Offline {
			return target, nil
		}
		return target, configured.Prepare(target, selection)
	}
	if options.Judge, err = supporting(role.Judge, f.judge.name); err != nil {
		return err
	}
	options.UserModel, err = supporting(role.UserModel, f.userModel)
	return err
}
