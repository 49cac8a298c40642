package runner

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"scn/interp/provider/script"
	"scn/interp/results/record"
	"scn/interp/running/config"
	"scn/stdlib/suggest"
)

// ErrNoModel means that no model is named, and that a scenario has no demo to play in its place.
var ErrNoModel = errors.New("no model is named")

// listTrials lists the trials of a run in its manifest. With no targets, each plan plays its demo.
func (r *Runner) listTrials() error {
	demos := len(r.Targets) == 0
	r.Manifest = &record.Manifest{Scn: r.Version, Shard: r.Shard, Vars: map[string]string{}, Truthful: r.Truthful}
	r.Manifest.MinOverallRate, r.Manifest.UntilDecided = r.MinOverallRate, r.UntilDecided
	r.Manifest.Judge, r.Manifest.UserModel = r.Judge.Player().Name, r.UserModel.Player().Name
	if r.Server != nil {
		r.Manifest.Server = record.Server{Name: r.Server.Name, Tools: r.Server.ToolNames()}
	}
	for _, plan := range r.Plans {
		described := record.Describe(plan)
		if r.Repeat > 0 {
			described.Repeat = r.Repeat
		}
		if r.MinPassRate != nil {
			described.MinPassRate, described.StatesRate = *r.MinPassRate, true
		}
		if err := r.refuseSecretNames(plan); err != nil {
			return err
		}
		if demos && plan.Demo == "" {
			return fmt.Errorf("%w, and %s has no demo", ErrNoModel, plan.Name)
		}
		if demos && !slices.ContainsFunc(r.Targets, func(t config.Target) bool { return t.Script == plan.Demo }) {
			r.Targets = append(r.Targets, config.Target{Name: script.Name + "/" + plan.Demo, Script: plan.Demo})
		}
		for i, target := range r.Targets {
			if demos && target.Script != plan.Demo {
				continue
			}
			if target.Script != "" && plan.Script(target.Script) == nil {
				return fmt.Errorf("%s has no script %q.%s", plan.Title(), target.Script, suggest.Hint(target.Script, plan.ScriptNames()))
			}
			described.Targets = append(described.Targets, i)
		}
		r.Manifest.Plans = append(r.Manifest.Plans, described)
	}
	for name, value := range r.Vars {
		r.Manifest.Vars[name] = r.Scrubber.Content(value)
	}
	for i := range r.Manifest.Plans {
		r.scrubPlan(&r.Manifest.Plans[i])
	}
	r.Manifest.Sources = r.sources()
	return nil
}

func (r *Runner) sources() (sources []record.Source) {
	texts := maps.Collect(maps.All(r.Data))
	maps.Copy(texts, r.Sources)
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		sources = append(sources, record.Source{Path: path, SHA256: record.SourceHash(texts[path]), Text: r.Scrubber.Content(r.Sources[path])})
	}
	return sources
}
