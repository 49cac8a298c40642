package report

import (
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/layout"
	"scn/interp/internal/textdiff"
	"scn/interp/results/contrast"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/stdlib/checks"
	"scn/stdlib/trace"
)

const (
	stepsBeforeParting = 8
	stepsFromParting   = 12
	maxStepBytes       = 700
	maxPairFailures    = 4
	maxFailureLines    = 6
)

// DiffPair is a passing and a failing transcript of one row, around the step at which they part.
type DiffPair struct {
	Row              DiffRow
	Description      string
	Failures         []DiffFailure
	MoreFailures     string
	Passing, Failing DiffTranscript
	Earlier          string // counts the steps before Shared
	Shared           []DiffSharedStep
	Parting          string // says where and how, or that they do not
}

// DiffFailure is a failed check, and why it failed.
type DiffFailure struct {
	Check   string
	Reasons []string
}

// DiffTranscript is one trial of a pair.
type DiffTranscript struct {
	Title, About string
	Steps        []DiffStep // from the parting on
	End          string     // what follows them, if that needs saying
}

// DiffSharedStep is a step before the parting.
type DiffSharedStep struct {
	Passing, Failing DiffStep
	Same             bool // in its words too
}

// DiffStep is a step as it is shown.
type DiffStep struct {
	Number       int // from 1
	Kind         contrast.Kind
	Speaker      string
	Tool, Fault  string
	Beside, Text textdiff.Text // nil when there is none
}

func newDiffPair(pair contrast.Pair) DiffPair {
	passing, failing := pair.Passing, pair.Failing
	shown := DiffPair{
		Row: newDiffRow(pair.Row), Description: pair.Row.New.Plan().Description, Parting: partingSentence(pair),
		Passing: newDiffTranscript("Old: passed", passing, failing, pair.Parting),
		Failing: newDiffTranscript("New: failed", failing, passing, pair.Parting),
	}
	shown.Failures, shown.MoreFailures = failuresOf(failing.Trial)
	first := max(pair.Parting-stepsBeforeParting, 0)
	if first > 0 {
		shown.Earlier = "… " + layout.Count(first, "earlier step") + ", with the same calls and results."
	}
	for i := first; i < pair.Parting; i++ {
		same := passing.Steps[i].Same(failing.Steps[i]) && passing.Trial.Scripted == failing.Trial.Scripted
		shown.Shared = append(shown.Shared, DiffSharedStep{newDiffStep(passing, i, nil), newDiffStep(failing, i, nil), same})
	}
	return shown
}

func newDiffTranscript(title string, own, other contrast.Transcript, parting int) DiffTranscript {
	t := own.Trial
	route := summary.RouteOf(t)
	transcript := DiffTranscript{Title: title, About: fmt.Sprintf("repeat %d, on %s", t.Repeat, route)}
	last, inLine := min(len(own.Steps), parting+stepsFromParting), true
	for i := parting; i < last; i++ {
		// Once the trials have done different things, steps of one number have nothing to do with each other.
		var against *contrast.Step
		if inLine = inLine && i < len(other.Steps); inLine {
			against, inLine = &other.Steps[i], own.Steps[i].SameAct(other.Steps[i])
		}
		transcript.Steps = append(transcript.Steps, newDiffStep(own, i, against))
	}
	switch {
	case last < len(own.Steps):
		transcript.End = "… and " + layout.Count(len(own.Steps)-last, "more step") + "."
	case t.Trouble != nil:
		transcript.End = "It broke off: " + t.Trouble.Error
	case t.Stop != "" && t.Stop != trace.StopReply:
		transcript.End = "It stopped: " + string(t.Stop) + "."
	case len(transcript.Steps) == 0:
		transcript.End = "It ends here."
	}
	return transcript
}

// newDiffStep marks the words in which a step differs from against, if that is comparable.
func newDiffStep(transcript contrast.Transcript, index int, against *contrast.Step) DiffStep {
	step := transcript.Steps[index]
	if against == nil || against.Kind != step.Kind || against.Tool != step.Tool || against.Same(step) {
		against = &step
	}
	text := func(own, other string) textdiff.Text {
		if own == "" {
			return nil
		}
		marked := textdiff.Plain(own)
		if own != other && other != "" {
			marked, _ = textdiff.Words(own, other)
		}
		return marked.Abridged(maxStepBytes)
	}
	return DiffStep{
		Number: index + 1, Kind: step.Kind, Speaker: speaker(step, transcript.Trial), Tool: step.Tool,
		Fault: layout.Clause("injected: ", step.Injected, ""), Beside: text(step.Beside, against.Beside), Text: text(step.Text, against.Text),
	}
}

func speaker(step contrast.Step, t *record.Trial) string {
	tested := "model"
	if t.Scripted {
		tested = "script"
	} else if step.ByAgent || t.TurnsUnknown {
		tested = "agent"
	}
	switch {
	case step.Kind == contrast.Reply:
		return tested
	case step.Kind == contrast.Call:
		return tested + " calls"
	case step.Simulated:
		return "sim user"
	default:
		return string(step.Kind)
	}
}

func partingSentence(pair contrast.Pair) string {
	passing, failing := pair.Passing.Steps[pair.Parting:], pair.Failing.Steps[pair.Parting:]
	if len(passing)+len(failing) == 0 {
		return "They never part: every step is the same, so the cause is in the checks, their grades, the state or the way the trial ended."
	}
	how := fmt.Sprintf("the passing trial %s, and the failing one %s", nextAct(passing), nextAct(failing))
	if len(passing) > 0 && len(failing) > 0 && passing[0].Kind == failing[0].Kind && passing[0].Tool == failing[0].Tool {
		switch step := passing[0]; {
		case step.SameAct(failing[0]):
			how = "the words differ, and no call or result does"
		case step.Kind == contrast.Call:
			how = "both call " + step.Tool + ", with different arguments"
		default:
			how = step.Tool + " gives them different results"
		}
	}
	return fmt.Sprintf("They part at step %d: %s.", pair.Parting+1, how)
}

func nextAct(steps []contrast.Step) string {
	if len(steps) == 0 {
		return "has ended"
	}
	return strings.TrimSpace(map[contrast.Kind]string{
		contrast.User: "hears from the user", contrast.Reply: "replies", contrast.Call: "calls", contrast.Result: "gets the result of",
	}[steps[0].Kind] + " " + steps[0].Tool)
}

func failuresOf(t *record.Trial) (failures []DiffFailure, more string) {
	failed := slices.DeleteFunc(slices.Clone(t.Checks), func(result checks.Result) bool { return result.Status != checks.Fail })
	for _, result := range failed[:min(len(failed), maxPairFailures)] {
		reasons := failureLines(result, result.Deciding(&t.Trace), 1)
		if rest := len(reasons) - maxFailureLines; rest > 0 {
			reasons = append(reasons[:maxFailureLines], fmt.Sprintf("… and %d more", rest))
		}
		failures = append(failures, DiffFailure{result.Name, reasons})
	}
	if rest := len(failed) - len(failures); rest > 0 {
		more = "… and " + layout.Count(rest, "more failed check") + "."
	}
	return failures, more
}
