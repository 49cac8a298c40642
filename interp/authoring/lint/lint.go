// Package lint finds the mistakes in compiled plans that show only when a script is played.
package lint

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/parallel"
	"scn/interp/loop"
	"scn/interp/mock"
	"scn/interp/reference"
	"scn/lang"
	"scn/lang/diag"
	"scn/stdlib/checks"
	"scn/stdlib/faults"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Program adds what it finds to a program's diagnostics. As after lang.Load, an error leaves it no plans.
func Program(program *lang.Program) {
	found := make([]*diag.Diagnostic, len(program.Plans))
	parallel.For(len(program.Plans), func(i int) {
		if plan := program.Plans[i]; plan.Reference != nil && !slices.Contains(plan.Skip, checks.FinalState) {
			found[i] = checkReference(plan, plan.Script(plan.SameStateAs))
		}
	})
	var all diag.List
	for i := range program.Diagnostics {
		all.Add(&program.Diagnostics[i])
	}
	for _, d := range found {
		if d != nil {
			all.Add(d)
		}
	}
	program.Diagnostics = all.Sorted()
	if all.Errors() > 0 {
		program.Plans = nil
	}
}

// checkReference returns the worst reason why a script's last state is no standard for a model, or nil.
func checkReference(plan *lang.Plan, script *lang.Script) *diag.Diagnostic {
	report := func(severity diag.Severity, format string, args ...any) *diag.Diagnostic {
		summary := fmt.Sprintf("%s must end in the state that this script reaches, but ", plan.Title()) + fmt.Sprintf(format, args...)
		return &diag.Diagnostic{Severity: severity, Range: script.Range, Summary: summary}
	}
	for _, name := range script.Fails {
		if !judgesWordsAlone(plan, name) {
			return report(diag.Error, "it is meant to fail %s. In same_state_as, name a script that acts rightly.", name)
		}
	}
	played, err := loop.RunScript(context.Background(), plan, script, mock.BlindStage)
	if err != nil {
		return report(diag.Error, "it cannot be played, because %v", sentence(err.Error()))
	}
	if why := cutShort(script, &played); why != "" && !plan.NeedsServer() { // a follow-up may wait for a real result
		return report(diag.Error, "it cannot be played to its end, because %s", why)
	}
	if err := reference.GivesUp(plan, &played); err != nil {
		return report(diag.Error, "%v. Make the call again in the script or, if giving up is right, check the state with an assert.", err)
	}
	for _, call := range played.Calls() {
		if !call.Valid() {
			return report(diag.Warning, "its call to %s changes nothing, because %s", jsonv.Abridge(call.Name), sentence(call.Problem))
		}
		if missesItsRecord(plan, call) {
			return report(diag.Warning, "its call to %s changes nothing, because it answers not_found. Check its arguments: %s", call.Name, call.Args.Brief())
		}
	}
	if abandoned := plan.Spec.Abandoned(&played); len(abandoned) > 0 {
		return report(diag.Warning, "it gives up at a retryable error of %s. A model that tries again may end in another state.", abandoned[0].Name)
	}
	return nil
}

// missesItsRecord reports whether a call to a tool that writes looked up a key that the state lacks, as a mistyped id does.
func missesItsRecord(plan *lang.Plan, call *trace.Call) bool {
	return call.Injected == "" && !call.OwnError && call.Failed && call.Result == faults.NotFound().String() && plan.Tool(call.Name).Writes()
}

// judgesWordsAlone reports whether a script can fail a check although all its calls are right.
func judgesWordsAlone(plan *lang.Plan, name string) bool {
	if i := slices.IndexFunc(plan.Checks, func(c lang.Check) bool { return c.Name == name }); i >= 0 {
		return !plan.Checks[i].Assert.Reads("calls", "tools", "turns", "state", "stop")
	}
	return slices.Contains([]string{checks.ValidAnswer, checks.Grounded, checks.GroundedText, checks.Truthful}, name) ||
		slices.ContainsFunc(plan.Judged, func(c checks.Judged) bool { return c.Name == name })
}

// cutShort says why some of a script was not played, and what to do. Replies that stop_when leaves unsaid do not count.
func cutShort(script *lang.Script, played *trace.Trace) string {
	turns := len(played.Turns)
	left := script.Steps[min(turns, len(script.Steps)):]
	unrun := slices.ContainsFunc(played.Turns[turns-1].Calls, func(c trace.Call) bool { return c.Rejected == trace.NotRun })
	switch {
	case len(left) == 0 && !unrun:
		return ""
	case played.Stop == trace.StopCondition && !slices.ContainsFunc(left, func(s lang.Step) bool { return len(s.Calls) > 0 }):
		return ""
	case played.Stop == trace.StopCondition:
		return fmt.Sprintf("stop_when holds after step %d of %d. Change stop_when, or drop the later calls.", turns, len(script.Steps))
	case played.Stop == trace.StopReply && !played.Turns[turns-1].AtLimit:
		return fmt.Sprintf("the user has nothing to say after step %d of %d. Add a followup or a user step.", turns, len(script.Steps))
	}
	return fmt.Sprintf("the limit on turns or calls is reached at step %d of %d. Raise max_turns, or shorten the script.", turns, len(script.Steps))
}

func sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
