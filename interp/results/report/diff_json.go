package report

import (
	"io"

	"github.com/go-json-experiment/json"

	"scn/interp/internal/group"
	"scn/interp/results/compare"
	"scn/interp/results/internal/stats"
	"scn/interp/results/summary"
)

type jsonDiff struct {
	Scenario string `json:"scenario"`
	Case     string `json:"case"`
	Label    string `json:"label"`
	jsonResult
	Old     jsonSide    `json:"old"`
	New     jsonSide    `json:"new"`
	Moved   []jsonMoved `json:"checks_moved"`
	Changed []string    `json:"changed"`
	Pooled  jsonResult  `json:"pooled"`
}

type jsonResult struct {
	Verdict   stats.Conclusion `json:"verdict"`
	Change    *float64         `json:"change"`
	Interval  *[2]float64      `json:"interval"`
	P         *float64         `json:"p"`
	AdjustedP *float64         `json:"p_adjusted"`
	Repeats   int              `json:"repeats_needed,omitzero"`
}

// jsonSide has null for a part of the route in which its pooled rows differ.
type jsonSide struct {
	Model    *string `json:"model"`
	Provider *string `json:"provider"`
	Protocol *string `json:"protocol"`
	Stream   *bool   `json:"stream"`
	Scripted bool    `json:"scripted"`
	Version  string  `json:"version"`
	jsonRate
	Error  int `json:"error"`
	NotRun int `json:"not_run"`
	jsonEffort
}

type jsonMoved struct {
	Name string  `json:"name"`
	Old  float64 `json:"old"`
	New  float64 `json:"new"`
}

// DiffJSON writes one line for each row of a comparison. Each carries the pooled verdict too.
func DiffJSON(w io.Writer, c *compare.Comparison) error {
	encoder := newEncoder(w)
	for _, row := range c.Rows {
		line := jsonDiff{
			Scenario: row.Old.Plan().Scenario, Case: row.Old.Plan().Case, Label: row.Label, jsonResult: newJSONResult(row.Result),
			Old: newJSONSide(row.Old), New: newJSONSide(row.New), Changed: row.Changed(), Pooled: newJSONResult(c.Pooled),
		}
		for _, check := range row.Moved() {
			line.Moved = append(line.Moved, jsonMoved{check.Name, check.Old.Rate(), check.New.Rate()})
		}
		if err := json.MarshalEncode(encoder, &line); err != nil {
			return err
		}
	}
	return nil
}

func newJSONResult(r compare.Result) jsonResult {
	return jsonResult{r.Conclusion, nullable(r.Change.Estimate), bounds(r.Change.Interval), nullable(r.P), nullable(r.AdjustedP), r.Repeats}
}

func newJSONSide(s compare.Side) jsonSide {
	return jsonSide{
		Model:    shared(s.Rows, func(r *summary.Row) string { return r.Model }),
		Provider: shared(s.Rows, func(r *summary.Row) string { return r.Provider }),
		Protocol: shared(s.Rows, func(r *summary.Row) string { return r.Protocol }),
		Stream:   shared(s.Rows, func(r *summary.Row) bool { return r.Stream }),
		Scripted: s.Scripted(), Version: s.Plan().Version,
		jsonRate: newJSONRate(s.Tally), Error: s.Error, NotRun: s.NotRun, jsonEffort: newJSONEffort(s.Totals),
	}
}

func shared[T comparable](rows []*summary.Row, part func(*summary.Row) T) *T {
	if len(group.By(rows, part)) > 1 {
		return nil
	}
	return new(part(rows[0]))
}
