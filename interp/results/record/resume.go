package record

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Resume reopens the run in dir to add the trials that it lacks. m is what the
// command line compiles to now, and must describe the same trials.
//
// summary.Of tells which slots are done, and what the run has cost so far.
func Resume(dir string, m *Manifest) (*Writer, *Run, error) {
	run, err := Open(dir)
	if err != nil {
		return nil, nil, err
	}
	if change := run.Manifest.changeTo(m); change != "" {
		return nil, nil, fmt.Errorf("cannot resume %s: %s; repeat the original command, or start a new run", dir, change)
	}
	if err := run.CheckCopied(); err != nil {
		return nil, nil, fmt.Errorf("cannot resume: %w", err)
	}
	w, err := startWriting(dir, func() error { return nil })
	if err != nil {
		return nil, nil, err
	}
	return w, run, nil
}

// changeTo describes the first way in which now asks for other trials than m, if there is one.
func (m *Manifest) changeTo(now *Manifest) string {
	if m.Shard.String() != now.Shard.String() {
		return fmt.Sprintf("it is shard %s, not %s", m.Shard, now.Shard)
	}
	for _, name := range m.MaskedVars() {
		if m.Vars[name] != now.Vars[name] { // today's value is not shown, since it may be that secret
			return fmt.Sprintf("the variable %s held a key, and now has a value that is no provider's key", name)
		}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(m.Vars)), slices.Sorted(maps.Keys(now.Vars))) {
		if was, is := m.variable(name), now.variable(name); was != is {
			return fmt.Sprintf("the variable %s was %s and is now %s", name, was, is)
		}
	}
	for i := range max(len(m.Plans), len(now.Plans)) {
		if was, is := m.planName(i), now.planName(i); was != is {
			return fmt.Sprintf("the list of scenarios changed: number %d was %s and is now %s", i+1, was, is)
		}
	}
	switch {
	case m.UntilDecided != now.UntilDecided:
		return "--until-decided is given in one command and not in the other"
	case (m.MinOverallRate == nil) != (now.MinOverallRate == nil) || m.MinOverallRate != nil && *m.MinOverallRate != *now.MinOverallRate:
		return "--min-overall-rate changed"
	}
	if !slices.Equal(m.Targets, now.Targets) {
		return fmt.Sprintf("the models were %s and are now %s", describeTargets(m.Targets), describeTargets(now.Targets))
	}
	for i := range m.Plans {
		was, is := &m.Plans[i], &now.Plans[i]
		switch parts := was.Hashes.Changed(is.Hashes); {
		case was.Varied != is.Varied:
			return "the values of --vary changed"
		case len(parts) > 0:
			return fmt.Sprintf("the %s of %s changed", strings.Join(parts, " and "), was.Name())
		case was.Version != is.Version:
			return fmt.Sprintf("the version of %s was %q and is now %q", was.Name(), was.Version, is.Version)
		case was.Repeat != is.Repeat:
			return fmt.Sprintf("the repeat of %s was %d and is now %d", was.Name(), was.Repeat, is.Repeat)
		case was.MinPassRate != is.MinPassRate:
			return fmt.Sprintf("the min_pass_rate of %s was %v and is now %v", was.Name(), was.MinPassRate, is.MinPassRate)
		case slices.ContainsFunc(was.Targets, func(target int) bool { return !was.Rows[target].hasBaselineOf(is.Rows[target]) }):
			return fmt.Sprintf("the baseline of %s changed", was.Name())
		case !slices.Equal(was.Targets, is.Targets):
			return fmt.Sprintf("the models of %s changed", was.Name())
		}
	}
	return ""
}

// hasBaselineOf allows for a row that reuse has made longer.
func (r RowPlan) hasBaselineOf(now RowPlan) bool {
	return strings.HasPrefix(r.Baseline, now.Baseline) && (r.Baseline == "") == (now.Baseline == "")
}

func (m *Manifest) variable(name string) string {
	if value, ok := m.Vars[name]; ok {
		return fmt.Sprintf("%q", value)
	}
	return "not set"
}

func (m *Manifest) planName(i int) string {
	if i < len(m.Plans) {
		return fmt.Sprintf("%q", m.Plans[i].Name())
	}
	return "absent"
}

func describeTargets(targets []Target) string {
	names := make([]string, len(targets))
	for i, t := range targets {
		mode := "stream off"
		if t.Stream {
			mode = "stream on"
		}
		names[i] = fmt.Sprintf("%s (%s on %s, %s, %s)", t.Model, t.ID, t.Provider, t.Protocol, mode)
	}
	return strings.Join(names, ", ")
}
