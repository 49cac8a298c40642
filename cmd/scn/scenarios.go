package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scn/interp/authoring/lint"
	"scn/interp/authoring/present"
	"scn/lang"
	"scn/lang/diag"
	"scn/stdlib/suggest"
)

// scenarioFlags choose and set up the scenarios that a command works on.
type scenarioFlags struct {
	vars    []string
	tags    []string
	pattern string
	vary    []string
	axes    []lang.Varied // the combinations to compile, in place of those of vary

	values map[string]string // defaults for --var, and after compile all its values
}

func (f *scenarioFlags) registerVars(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.vars, "var", nil, "set a variable, as `NAME=VALUE` (repeatable)")
}

func (f *scenarioFlags) register(command *cobra.Command) {
	f.registerVars(command)
	command.Flags().StringSliceVar(&f.tags, "tag", nil, "keep the scenarios that have any of these `TAGS`")
	command.Flags().StringVar(&f.pattern, "run", "", "keep the scenarios whose name, or name/case, matches this regular expression `PATTERN`")
}

func (f *scenarioFlags) registerVary(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.vary, "vary", nil, "make a variable an axis, with one `NAME=VALUE` for each of its values (repeatable)")
}

// sets reports whether --var gives a variable its value.
func (f *scenarioFlags) sets(name string) bool {
	return slices.ContainsFunc(f.vars, func(assignment string) bool { return strings.HasPrefix(assignment, name+"=") })
}

// compile loads the files, with whatever mistakes they have.
func (a *app) compile(paths []string, flags *scenarioFlags) (*lang.Program, error) {
	given := map[string]string{}
	for _, assignment := range flags.vars {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fmt.Errorf("--var takes NAME=VALUE, not %q", assignment)
		}
		if earlier, twice := given[name]; twice && earlier != value {
			return nil, fmt.Errorf("--var gives %s two values; keep one, or run both side by side with --vary in place of --var", name)
		}
		given[name] = value
	}
	flags.values = maps.Collect(maps.All(flags.values))
	maps.Copy(flags.values, given)
	combinations, err := flags.combinations()
	if err != nil {
		return nil, err
	}
	var all *lang.Program
	for _, varied := range combinations {
		options := a.loadOptions(flags.values)
		options.Varied = varied
		program, err := lang.Load(paths, options)
		if err != nil {
			return nil, err
		}
		lint.Program(program)
		a.scrubMessages(program.Diagnostics)
		if program.Err() != nil {
			if varied != "" {
				a.notice("with " + strings.Join(varied.Assignments(), " ") + ":")
			}
			return program, nil
		}
		all = joined(all, program)
	}
	return all, nil
}

// loadOptions passes over the mistakes in scn.hcl, which lint and run report.
func (a *app) loadOptions(vars map[string]string) lang.Options {
	return lang.Options{Vars: vars, Config: a.configPath, Readable: a.loadConfig().Readable}
}

// scenarios compiles the files, shows their mistakes, and keeps the plans that the flags select.
func (a *app) scenarios(paths []string, flags *scenarioFlags) (*lang.Program, error) {
	pattern, err := regexp.Compile(flags.pattern)
	if err != nil {
		return nil, fmt.Errorf("--run: %w", err)
	}
	program, err := a.compile(paths, flags)
	if err != nil {
		return nil, err
	}
	const mostWarnings = 3 // lint is the place for them all
	shown := program.Diagnostics
	if program.Err() == nil && len(shown) > mostWarnings {
		defer a.notice(fmt.Sprintf("`scn lint` shows %d more warnings", len(shown)-mostWarnings))
		shown = shown[:mostWarnings]
	}
	if err := a.diagnose(shown, program.Sources); err != nil {
		_, _ = a.config() // a mistake there may be why a file cannot be read
		return nil, err
	}
	if len(program.Plans) == 0 {
		return nil, fmt.Errorf("there is no scenario block in %s", strings.Join(paths, ", "))
	}
	if err := checkTags(flags.tags, program.Plans); err != nil {
		return nil, err
	}
	program.Plans = slices.DeleteFunc(program.Plans, func(plan *lang.Plan) bool {
		tagged := len(flags.tags) == 0 || slices.ContainsFunc(flags.tags, func(tag string) bool { return slices.Contains(plan.Tags, tag) })
		return !tagged || !pattern.MatchString(plan.Name) && (plan.Case == "" || !pattern.MatchString(plan.Name+"/"+plan.Case))
	})
	if len(program.Plans) == 0 {
		return nil, fmt.Errorf("--run %q selects no scenario", flags.pattern)
	}
	return program, nil
}

// checkTags refuses a tag that nothing has: beside a right one, it would quietly leave scenarios out.
func checkTags(wanted []string, plans []*lang.Plan) error {
	known := map[string]bool{}
	for _, plan := range plans {
		for _, tag := range plan.Tags {
			known[tag] = true
		}
	}
	for _, tag := range wanted {
		if !known[tag] {
			return fmt.Errorf("no scenario has the tag %q.%s", tag, suggest.Hint(tag, slices.Sorted(maps.Keys(known))))
		}
	}
	return nil
}

// diagnose shows mistakes on standard error, and fails if any is more than a warning.
// The lines of a configuration file are left out, since they may hold secrets.
func (a *app) diagnose(found []diag.Diagnostic, sources map[string]string) error {
	if len(found) > 0 {
		sources = maps.Clone(sources)
		maps.DeleteFunc(sources, func(path, _ string) bool { return a.isConfig(path) })
	}
	if err := present.Diagnostics(a.stderr, found, sources, a.style(a.stderr)); err != nil {
		return err
	}
	return failOnErrors(found)
}

func failOnErrors(found []diag.Diagnostic) error {
	if slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }) {
		return exitUsage
	}
	return nil
}
