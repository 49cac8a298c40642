package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"scn/interp/internal/layout"
	"scn/interp/results/summary"
	"scn/interp/term"
	"scn/stdlib/checks"
)

// CSV writes a line for each trial. What is unknown is an empty cell.
func CSV(w io.Writer, s *summary.Summary) error {
	out := csv.NewWriter(w)
	if err := out.Write([]string{
		"scenario", "case", "version", "model", "served_model", "provider", "protocol", "stream", "scripted", "repeat",
		"outcome", "checks_passed", "checks", "failed_checks", "error",
		"turns", "input_tokens", "cached_tokens", "output_tokens", "cost", "latency_ms", "started_at",
	}); err != nil {
		return err
	}
	for t, err := range s.Trials() {
		if err == nil {
			err = out.Write(csvLine(t))
		}
		if err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func csvLine(t summary.Recorded) []string {
	passed, failed := 0, []string(nil)
	for _, result := range t.Checks {
		switch result.Status {
		case checks.Pass:
			passed++
		case checks.Fail:
			failed = append(failed, result.Name+": "+reason(result))
		}
	}
	var problem, turns, input, cached, output, cost, latency string
	if t.Error != nil {
		problem = *t.Error
	}
	if !t.TurnsUnknown {
		turns = strconv.Itoa(len(t.Turns))
	}
	if u := t.TotalUsage; u != nil {
		input, cached, output = strconv.FormatInt(u.Input, 10), strconv.FormatInt(u.Cached, 10), strconv.FormatInt(u.Output, 10)
	}
	if t.Cost != nil {
		cost = strconv.FormatFloat(*t.Cost, 'f', -1, 32) // the digits beyond are rounding noise
	}
	if millis, ok := t.Time(); ok {
		latency = strconv.FormatFloat(float64(millis), 'f', 3, 64)
	}
	return []string{
		inert(t.Scenario), inert(t.Case), inert(t.Version), inert(t.Model), inert(t.ServedModel), inert(t.Provider), inert(t.Protocol),
		strconv.FormatBool(t.Stream), strconv.FormatBool(t.Scripted), strconv.Itoa(t.Repeat),
		string(t.Outcome), strconv.Itoa(passed), strconv.Itoa(len(t.Checks)), inert(strings.Join(failed, " | ")), inert(problem),
		turns, input, cached, output, cost, latency, t.StartedAt.UTC().Format(time.RFC3339),
	}
}

// formula finds where a spreadsheet could start one: at the start of a cell,
// or after a semicolon, which separates cells in some locales.
var formula = regexp.MustCompile(`(^|;)([\s"]*[-=+@＝＋－＠])`)

// inert keeps a cell on one line, and puts an apostrophe before what looks like a formula.
func inert(text string) string { return formula.ReplaceAllString(term.Line(text), "$1'$2") }

// reason says on one line all that is known of why a check failed.
func reason(result checks.Result) string {
	parts := []string{layout.Expression(result.Message), result.Detail, checks.Describe(result.Values)}
	return strings.Join(slices.Compact(slices.DeleteFunc(parts, func(part string) bool { return part == "" })), " · ")
}
