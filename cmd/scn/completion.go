package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scn/interp/provider/protocols"
	"scn/interp/term"
	"scn/stdlib/suite"
)

// addCompletion adds the completion and help commands, and teaches the shell
// the values of flags and arguments, on whichever commands have them.
func (a *app) addCompletion(root *cobra.Command) {
	for _, command := range root.Commands() {
		for flag, complete := range map[string]cobra.CompletionFunc{
			"protocol":   completeProtocols,
			"stream":     oneOf("on", "off", "both"),
			"model":      a.completeModels,
			"judge":      a.completeModels,
			"user-model": a.completeModels,
		} {
			if command.Flags().Lookup(flag) != nil {
				_ = command.RegisterFlagCompletionFunc(flag, complete) // fails only if it is registered twice
			}
		}
		if strings.Contains(command.Use, "PATH...") && command.Name() != "fmt" {
			command.ValidArgsFunction = completeScenarios
		}
	}
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Example = "  scn help run"
		case "completion": // by default it prints its help for a misspelt shell, and `source` would run that text
			command.RunE = func(*cobra.Command, []string) error {
				return errors.New("name a shell: bash, zsh, fish or powershell")
			}
			command.Example = `  source <(scn completion bash)
  source <(scn completion zsh)
  scn completion fish | source
  scn completion powershell | Out-String | Invoke-Expression`
		}
		shareExamples(command)
	}
}

// shareExamples gives each subcommand that has no example those of its parent that use it.
func shareExamples(parent *cobra.Command) {
	for _, child := range parent.Commands() {
		lines := slices.DeleteFunc(strings.Split(parent.Example, "\n"), func(line string) bool { return !strings.Contains(line, child.CommandPath()) })
		child.Example = cmp.Or(child.Example, strings.Join(lines, "\n"))
	}
}

func oneOf(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}

// completeFormats is for a command's --format, whose values differ from one command to the next.
func completeFormats(command *cobra.Command, names []string) {
	_ = command.RegisterFlagCompletionFunc("format", oneOf(names...)) // fails only for a flag that is not there
}

// completeProtocols completes the last of a list.
func completeProtocols(_ *cobra.Command, _ []string, typed string) (values []string, _ cobra.ShellCompDirective) {
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	for _, name := range protocols.Names() {
		if !slices.Contains(strings.Split(earlier, ","), name) {
			values = append(values, earlier+name)
		}
	}
	return values, cobra.ShellCompDirectiveNoFileComp
}

// completeModels offers the models of scn.hcl, and each provider as the start of a name. It sends nothing.
func (a *app) completeModels(_ *cobra.Command, _ []string, typed string) (values []string, directive cobra.ShellCompDirective) {
	directive = cobra.ShellCompDirectiveNoFileComp
	for _, name := range a.loadConfig().Names() {
		if strings.HasPrefix(name, typed) && term.Line(name) == name {
			values = append(values, name)
			if strings.HasSuffix(name, "/") {
				directive |= cobra.ShellCompDirectiveNoSpace
			}
		}
	}
	return values, directive
}

// completeScenarios offers a bundled suite once its name is typed, and files otherwise.
func completeScenarios(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	if bundle := suite.Of(typed + ":"); bundle != "" {
		return append([]string{suite.All(bundle)}, suite.Names(bundle)...), cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}
