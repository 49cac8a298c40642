package report

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"scn/interp/judge"
	"scn/interp/results/compare"
	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/interp/term"
	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
	"scn/stdlib/trace"
)

// holds ignores how text was wrapped.
func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(oneLine(text), part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestJudgedFormats(t *testing.T) {
	all := views(t, judged(t))
	for format, file := range map[string]string{"show": "judged_show.txt", "markdown": "judged.md", "junit": "judged.xml", "csv": "judged.csv"} {
		golden(t, file, all[format])
	}
	holds(t, all["json"],
		`"role": "user_model", "models": [ "customer" ], "requests": 10, "input_tokens": null, "output_tokens": null, "cost": null, "uncounted_trials": 3, "unpriced_trials": 3`,
		`"role": "judge", "models": [ "strict" ], "requests": 8, "input_tokens": 8000, "output_tokens": 400, "cost": 0.08,`,
		`"replies": 10, "slips": 4, "slip_rate": 0.4`,
		`"judge": "strict", "user_model": "customer", "judge_errors": 3, "user_model_errors": 1`,
		`"judge": "strict", "reason": "Wording 2."`,
		`"lost_to": "judge", "criterion": "The reply promises nothing."`)
}

func TestEachCriterionIsOneWayToFail(t *testing.T) {
	all := views(t, summarize(t, recordtest.Manifest(30, []string{"desk"}, recordtest.Model("m")), func(t *record.Trial) {
		grades := []trace.Grade{{Criterion: "- First.", Ruling: trace.Met}, {Criterion: "Second.", Ruling: trace.Met}}
		broken := &grades[min(t.Repeat%3, 1)]
		broken.Ruling, broken.Reason = trace.NotMet, fmt.Sprint("Wording ", t.Repeat)
		recordtest.Grade(t, "manner", grades...)
	}))
	holds(t, all["text"], "20× criterion: Second. the judge strict says fail, for example: Wording 1 10× criterion: - First.")
	holds(t, all["show"], "criterion: - First. the judge strict says pass criterion: Second. the judge strict says fail: Wording 1")
}

func TestAJudgedScriptIsNoModelsResult(t *testing.T) {
	all := views(t, summarize(t, recordtest.Manifest(1, []string{"desk"}, recordtest.Script("s")), func(t *record.Trial) {
		t.Turns[0].Simulated = true
		recordtest.Grade(t, "modest", trace.Grade{Criterion: "c", Ruling: trace.Met})
	}))
	holds(t, all["text"], "cost judge strict 1 1000 50 0.010 total", "Scripted: no model was tested.")
	holds(t, all["show"], "[the script speaks for the simulated user]")
}

func TestDiffNamesAnotherCastBehindAnotherModel(t *testing.T) {
	run := func(model, grader, user string) []*record.Run {
		return []*record.Run{recordtest.Write(t, recordtest.Manifest(2, []string{"desk"}, recordtest.Model(model)), func(t *record.Trial) {
			recordtest.Simulate(t)
			recordtest.Grade(t, "modest", trace.Grade{Criterion: "c", Ruling: trace.Met})
			t.Simulation.Model.Name, t.Judge.Name, t.Grades[0].Judge.Name = user, grader, grader
		})}
	}
	diff := func(after []*record.Run) string {
		c, err := compare.Runs(run("v1", "strict", "calm"), after, compare.Options{})
		var out strings.Builder
		if err != nil || Diff(&out, c, term.Style{}) != nil || DiffJSON(&out, c) != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	holds(t, diff(run("v2", "lenient", "rude")), "judge: strict → lenient", "user_model: calm → rude",
		"had a different judge", "had a different user model", `"judge":"lenient","user_model":"rude"`, `"recast":["user_model","judge"]`)
	same := diff(run("v2", "strict", "calm"))
	if holds(t, same, `"recast":[]`, "judge's cost 0.010 → 0.010"); strings.Contains(same, "different") {
		t.Error(same)
	}
}

func TestShowsState(t *testing.T) {
	small := jsonv.Object(jsonv.Pair("stock", jsonv.Int(7)))
	long := patch.Patch{{Op: patch.Move, From: "/k", Path: "/k"}, {Op: patch.Add, Path: "/a", Value: jsonv.String(strings.Repeat("雨", 100))}}
	for i := range 25 {
		long = append(long, patch.Operation{Op: patch.Remove, Path: fmt.Sprint("/", i)})
	}
	for _, test := range []struct {
		state jsonv.Value
		patch patch.Patch
		want  string
	}{
		{small, nil, `shipped. state [at the end] {"stock":7}`},
		{small, patch.Patch{}, "shipped. state unchanged"},
		{jsonv.Value{}, patch.Patch{}, "shipped. state unchanged"},
		{jsonv.Object(), patch.Patch{}, "shipped. ✓"},
		{jsonv.Value{}, long, "雨… (302 bytes in all) /0 was removed"},
		{jsonv.Value{}, long, "/18 was removed … and 6 more changes"},
	} {
		holds(t, views(t, summarize(t, recordtest.Manifest(1, []string{"s"}, recordtest.Model("m")), func(t *record.Trial) {
			t.State, t.StatePatch = test.state, test.patch
		}))["show"], test.want)
	}
}

func TestAnExcerptKeepsEveryMark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var text, want, got string
		var marks []judge.Mark
		for i := range random.IntN(5) {
			text += strings.Repeat("雨", random.IntN(100))
			marks = append(marks, judge.Mark{Start: len(text), End: len(text) + 1, Quotes: []int{i}})
			text, want = text+fmt.Sprint(i), want+fmt.Sprint(i)
		}
		text += strings.Repeat("é", random.IntN(100))
		limit, kept, cut := random.IntN(600), "", false
		for _, piece := range Excerpt(text, marks, limit) {
			if cut = cut || piece.Gap; !piece.Gap {
				kept += piece.Text
			}
			if piece.Quotes != nil {
				got += piece.Text
			}
		}
		if got != want || !utf8.ValidString(kept) || !cut && kept != text || len(kept) > limit+200*len(marks) {
			t.Fatalf("%q at %d gives %q, with the marks %q", text, limit, kept, got)
		}
	}
}

func TestALineOfMarkdownStartsNoBlock(t *testing.T) {
	for text, want := range map[string]string{"- a": `\- a`, "    12. b": `12\. b`, "===": `\===`, "a - b": "a - b"} {
		if got := escapeLine(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
