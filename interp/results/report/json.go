package report

import (
	"cmp"
	"io"
	"math"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scn/interp/internal/layout"
	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

type jsonReport struct {
	Format         int              `json:"format"`
	Standing       summary.Standing `json:"verdict"`
	Runs           []jsonRun        `json:"runs"`
	MissingShards  []string         `json:"missing_shards"`
	Cost           *float64         `json:"cost"`
	Unpriced       int              `json:"unpriced_trials"`
	Roles          []jsonRole       `json:"roles"`
	Simulated      []jsonSimulated  `json:"simulated_users"`
	Replaced       int              `json:"replaced_errors"`
	Resent         int              `json:"resent_requests"`
	Reused         int              `json:"reused_trials"`
	MinOverallRate *float64         `json:"min_overall_rate"`
	Ranking        *jsonRanking     `json:"decision"`
	Tags           []jsonTag        `json:"tags"`
	Warnings       []string         `json:"warnings"`
	Notes          []string         `json:"notes"`
	Rows           jsonRows         `json:"rows"`
}

// jsonRole has the known part of each sum, and counts the trials whose part is not.
type jsonRole struct {
	Role      role.Role `json:"role"`
	Models    []string  `json:"models"`
	Requests  *float64  `json:"requests"`
	Input     *float64  `json:"input_tokens"`
	Output    *float64  `json:"output_tokens"`
	Cost      *float64  `json:"cost"`
	Uncounted int       `json:"uncounted_trials"`
	Unpriced  int       `json:"unpriced_trials"`
}

type jsonSimulated struct {
	Model   string   `json:"model"`
	Replies int      `json:"replies"`
	Slips   int      `json:"slips"`
	Rate    *float64 `json:"slip_rate"`
}

// jsonCast is who supported some trials, and how many of the errors were theirs.
type jsonCast struct {
	Judge           *string `json:"judge"`
	UserModel       *string `json:"user_model"`
	JudgeErrors     int     `json:"judge_errors"`
	UserModelErrors int     `json:"user_model_errors"`
}

type jsonRun struct {
	ID        string            `json:"id"`
	Scn       string            `json:"scn"`
	StartedAt time.Time         `json:"started_at"`
	Shard     record.Shard      `json:"shard,omitzero"`
	Vars      map[string]string `json:"vars"`
}

type jsonRow struct {
	record.Row
	Version     string           `json:"version"`
	Scripted    bool             `json:"scripted"`
	Standing    summary.Standing `json:"verdict"`
	MinPassRate float64          `json:"min_pass_rate"`
	jsonRate
	Error  int `json:"error"`
	NotRun int `json:"not_run"`
	jsonCast
	jsonEffort
	jsonSweep
	jsonStopping
	Checks []jsonCheck `json:"checks"`
	Errors []jsonError `json:"errors"`
}

// jsonSweep is empty outside a sweep.
type jsonSweep struct {
	Worse       bool           `json:"worse_than_control,omitzero"`
	MissedFault int            `json:"missed_fault,omitzero"`
	Unfair      []string       `json:"unfair_checks,omitempty"`
	Dropped     []lang.Dropped `json:"dropped_variants,omitempty"`
}

// jsonStopping is empty unless the row's results decided how many trials it had.
type jsonStopping struct {
	Stopped  bool   `json:"stopped,omitzero"`
	Decision string `json:"decision,omitzero"`
	Spared   int    `json:"spared,omitzero"`
}

type jsonRate struct {
	Pass     int         `json:"pass"`
	Fail     int         `json:"fail"`
	Rate     *float64    `json:"rate"`
	Interval *[2]float64 `json:"interval"`
	PassK    []float64   `json:"pass_k"`
}

type jsonEffort struct {
	Turns  *float64 `json:"turns"`
	Input  *float64 `json:"input_tokens"`
	Cached *float64 `json:"cached_tokens"`
	Output *float64 `json:"output_tokens"`
	Cost   *float64 `json:"cost_per_trial"`
	Median *float64 `json:"latency_p50_ms"`
	P95    *float64 `json:"latency_p95_ms"`

	JudgeCost     *float64 `json:"judge_cost_per_trial"`
	UserModelCost *float64 `json:"user_model_cost_per_trial"`
}

type jsonCheck struct {
	Name string `json:"name"`
	jsonRate
	Blocked  int           `json:"blocked"`
	Failures []jsonFailure `json:"failures"`
}

type jsonFailure struct {
	Count int `json:"count"`
	checks.Result
	Judge  string `json:"judge,omitzero"`
	Reason string `json:"reason,omitzero"`
}

type jsonError struct {
	Count     int       `json:"count"`
	Kind      string    `json:"kind"`
	Message   string    `json:"message"`
	Role      role.Role `json:"lost_to,omitzero"`
	Criterion string    `json:"criterion,omitzero"`
}

// JSON writes every figure of the summary as one object. What is unknown is null.
func JSON(w io.Writer, s *summary.Summary) error {
	v := newView(s)
	report := jsonReport{
		Format: record.Format, Standing: s.Standing(), MissingShards: shardNames(s.MissingShards),
		Unpriced: s.Spent.Unpriced, Replaced: s.SecondDraws.Trials, Resent: s.SecondDraws.Requests,
		Reused: s.Reused, MinOverallRate: s.MinOverallRate, Ranking: newJSONRanking(v), Tags: newJSONTags(v),
		Warnings: v.warnings(), Notes: v.notes(), Rows: v.rows,
	}
	if s.Spent.Known() {
		report.Cost = nullable(s.Spent.Total)
	}
	for _, of := range role.All() {
		if use := v.use(of); use.Any() {
			report.Roles = append(report.Roles, jsonRole{
				of, use.Models, nullable(use.Requests.Value()), nullable(use.Input.Value()), nullable(use.Output.Value()),
				nullable(use.Cost.Value()), use.Input.Unknown, use.Cost.Unknown,
			})
		}
	}
	for _, user := range s.Simulated {
		report.Simulated = append(report.Simulated, jsonSimulated{user.Model, user.Replies, user.Slips, nullable(user.SlipRate())})
	}
	for _, m := range s.Manifests() {
		report.Runs = append(report.Runs, jsonRun{m.ID, m.Scn, m.StartedAt, m.Shard, m.Vars})
	}
	return json.MarshalEncode(newEncoder(w, jsontext.WithIndent("  ")), report, json.Deterministic(true))
}

// newEncoder ends each value with a newline.
func newEncoder(w io.Writer, options ...jsontext.Options) *jsontext.Encoder {
	return jsontext.NewEncoder(w, append(options, jsontext.AllowInvalidUTF8(true))...)
}

// jsonRows converts each row as it is written, since a run may have a great many.
type jsonRows []*summary.Row

func (rows jsonRows) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	worse := map[*summary.Row]bool{}
	for _, sweep := range summary.Sweeps(rows) {
		for _, family := range sweep.Families {
			for _, variant := range family.Variants {
				worse[variant.Rows[0]] = variant.Worse
			}
		}
	}
	for _, row := range rows {
		out := newJSONRow(row)
		out.jsonSweep = jsonSweep{worse[row], row.MissedFault, row.Plan.Unfair, row.Plan.Dropped}
		if err := json.MarshalEncode(encoder, out); err != nil {
			return err
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}

func newJSONRow(row *summary.Row) *jsonRow {
	out := &jsonRow{
		Row: row.Row, Version: row.Plan.Version, Scripted: row.Scripted, Standing: row.Standing(), MinPassRate: row.MinPassRate,
		jsonRate: newJSONRate(row.Tally), Error: row.Error, NotRun: row.NotRun, jsonEffort: newJSONEffort(&row.Totals),
		jsonCast: newJSONCast([]*summary.Row{row}, &row.Totals),
	}
	if out.jsonStopping = (jsonStopping{row.Stopped > 0, string(row.Decision()), row.Spared}); row.Undecided() {
		out.Decision = "undecided"
	}
	for _, c := range row.Checks {
		check := jsonCheck{Name: c.Name, jsonRate: newJSONRate(c.Tally), Blocked: c.Blocked}
		for _, failure := range c.Failures.List() {
			grade := cmp.Or(failure.Value.Grade, new(trace.Grade))
			check.Failures = append(check.Failures, jsonFailure{failure.Count, failure.Value.Result, grade.Judge.Name, grade.Reason})
		}
		out.Checks = append(out.Checks, check)
	}
	for _, problem := range row.Errors.List() {
		p := problem.Value
		out.Errors = append(out.Errors, jsonError{problem.Count, p.Kind, p.Message, p.Role, p.Criterion})
	}
	return out
}

func newJSONCast(rows []*summary.Row, t *summary.Totals) jsonCast {
	player := func(of role.Role) *string {
		if name := shared(rows, func(r *summary.Row) string { return r.Subject.Player(of).Name }); name != nil && *name != "" {
			return name
		}
		return nil
	}
	return jsonCast{player(role.Judge), player(role.UserModel), t.ErrorsOf[role.Judge], t.ErrorsOf[role.UserModel]}
}

func newJSONRate(t stats.Tally) jsonRate {
	rate := jsonRate{Pass: t.Pass, Fail: t.Fail, Rate: nullable(t.Rate()), PassK: t.PassK()}
	switch {
	case t.Stopped > 1:
		rate.Rate, rate.PassK = nil, nil
	case rate.Rate != nil:
		rate.Interval = bounds(t.Interval())
	}
	return rate
}

func newJSONEffort(t *summary.Totals) jsonEffort {
	millis := func(q float64) *float64 { return nullable(math.Round(t.Latency.Quantile(q)*1000) / 1000) }
	return jsonEffort{
		nullable(t.Turns.Value()), nullable(t.Input.Value()), nullable(t.Cached.Value()), nullable(t.Output.Value()),
		nullable(t.Cost.Value()), millis(0.5), millis(0.95),
		nullable(t.CostOf[role.Judge].Value()), nullable(t.CostOf[role.UserModel].Value()),
	}
}

func nullable(value float64) *float64 {
	if !layout.Known(value) {
		return nil
	}
	return &value
}

func bounds(i stats.Interval) *[2]float64 {
	if !layout.Known(i.Low) {
		return nil
	}
	return &[2]float64{i.Low, i.High}
}

// jsonTag is one tag on one route.
type jsonTag struct {
	Tag      string      `json:"tag"`
	Model    string      `json:"model"`
	Varied   lang.Varied `json:"vars"`
	Provider string      `json:"provider"`
	Protocol string      `json:"protocol"`
	Stream   bool        `json:"stream"`
	Scripted bool        `json:"scripted"`
	jsonRate
}

func newJSONTags(v *view) (all []jsonTag) {
	tags, totals := v.tagRates()
	for i, tag := range tags {
		for j, r := range v.routes {
			if t := totals[i][j]; t.Trials() > 0 {
				all = append(all, jsonTag{tag, r.Model, r.Varied, r.Provider, r.Protocol, r.Stream, r.Scripted, newJSONRate(t.Tally)})
			}
		}
	}
	return all
}
