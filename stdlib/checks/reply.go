package checks

import (
	"cmp"
	"slices"
	"strings"

	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

func finished(spec *Spec, trial *Evidence) Result {
	switch trial.Stop {
	case trace.StopTurnLimit:
		return failed(spec.Place, "there was no final reply within the limit of turns")
	case trace.StopUserLimit:
		return Result{Status: Blocked, Place: spec.Place, Detail: "the simulated user was still talking at the limit of turns"}
	case trace.StopTokenLimit:
		return failed(spec.Place, "a reply was cut off%s", cmp.Or(explanation(trial), " at the token limit"))
	case trace.StopMalformedCall:
		return failed(spec.Place, "a malformed call ended the trial")
	case trace.StopCrash:
		return failed(spec.Place, "the agent crashed%s", explanation(trial))
	case trace.StopRefusal:
		if !spec.AllowRefusal {
			return failed(spec.Place, "the reply was a refusal%s", explanation(trial))
		}
	case trace.StopReply:
		if strings.TrimSpace(trial.Text()) == "" {
			return failed(spec.Place, "the final reply was empty")
		}
	}
	return passed()
}

// explanation returns what the server said of the last reply, ready to end a sentence.
func explanation(trial *Evidence) string {
	if last := len(trial.Turns) - 1; last >= 0 && trial.Turns[last].Detail != "" {
		return ": " + jsonv.Abridge(trial.Turns[last].Detail)
	}
	return ""
}

func validAnswer(spec *Spec, trial *Evidence) Result {
	if trial.AnswerProblem != "" {
		return failed(spec.Answer.Place, "%s", trial.AnswerProblem)
	}
	return passed()
}

func groundedAnswer(spec *Spec, trial *Evidence) Result {
	if trial.AnswerProblem != "" {
		return Result{Status: trial.Missing(ValidAnswer), Place: spec.Answer.Place, Detail: "there is no valid answer"}
	}
	var findings []grounding.Finding
	for i := range spec.Answer.Grounded {
		findings = append(findings, spec.Answer.Grounded[i].Apply(trial.Answer, trial.Sources(), len(trial.Turns)-1)...)
	}
	return sourced(findings, spec.Answer.Place)
}

func groundedArgs(spec *Spec, trial *Evidence) Result {
	var findings []grounding.Finding
	for turn, call := range trial.Calls() {
		tool := spec.tool(call.Name)
		if !trial.wasAccepted(call) {
			continue
		}
		first := len(findings)
		for i := range tool.Grounded {
			for _, finding := range tool.Grounded[i].Apply(call.Args, trial.Sources(), turn) {
				finding.Text = tool.Name + "." + finding.Text
				findings = append(findings, finding)
			}
		}
		if result := sourced(findings[first:], tool.Place); result.Status == Fail {
			return result
		}
	}
	return sourced(findings, spec.Place)
}

// sourced names the values that have no source or, if there are none, the source of each.
func sourced(findings []grounding.Finding, place string) Result {
	grounded := !slices.ContainsFunc(findings, func(f grounding.Finding) bool { return !f.Grounded })
	var texts []string
	for _, finding := range findings {
		if finding.Grounded == grounded && len(texts) < grounding.MostFindings && !slices.Contains(texts, finding.Text) {
			texts = append(texts, finding.Text)
		}
	}
	if !grounded {
		return failed(place, "%s", strings.Join(texts, "; "))
	}
	return Result{Status: Pass, Detail: strings.Join(texts, "; ")}
}
