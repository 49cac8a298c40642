package importer_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"scn/interp/authoring/importer"
	"scn/lang"
	"scn/lang/syntax"
)

const (
	function = `"function":[{"name":"geo.area","description":"Area.","parameters":{"type":"dict","required":["sides"],"properties":{` +
		`"sides":{"type":"integer"},"radius":{"type":"float","description":"Size."},"at":{"type":"tuple","items":{"type":"float"}},"unit":{"type":"any","enum":["m"]}}}}]`
	questions = `{"id":"simple_python_0","question":[[{"role":"system","content":"Be exact."},{"role":"user","content":"How large?"}]],` + function + "}\n\n" +
		`{"id":"live_irrelevance_1-0-0","question":[[{"role":"user","content":"Hi."},{"role":"assistant","content":"Hello."},{"role":"user","content":"Sing."}]],` + function + "}\n" +
		`{"id":"live_relevance_2-0-0","question":[[{"role":"user","content":"Measure."}]],` + function + "}"
	answers = `{"id":"simple_python_0","ground_truth":[{"geo.area":{"sides":[5],"radius":[2.0],"at":[[1.0,2.0]],"unit":["","square metres"]}}]}`
)

func TestBFCL(t *testing.T) {
	result, err := importer.BFCL(source(questions), source(answers))
	sound(t, result, err)
	simple, irrelevance, relevance := result.Plans[0], result.Plans[1], result.Plans[2]
	tool := simple.Tools[0]
	got := fmt.Sprint(simple.Tags, irrelevance.Tags, simple.MostRequests(), len(irrelevance.History), " ", simple.System, " ", tool.Name, " ", tool.Description, tool.Schema.JSON)
	contains(t, got, "[bfcl simple_python] [bfcl live_irrelevance] 1 1 Be exact. geo_area Area. Note that the provided function is in Python 3 syntax.",
		`"radius":{"type":"number","description":"Size. This is a float type value.","format":"float"},"at":{"type":"array","items":{"type":"number"}}`)

	for _, c := range []struct {
		plan   *lang.Plan
		reply  lang.Step
		passes bool
	}{
		{simple, calling(`geo_area {"sides":5,"radius":2,"at":[1.0,2.0]}`), true},
		{simple, calling(`geo_area {"sides":5,"radius":2,"at":[1.0,2.0],"unit":"Square-Metres"}`), true}, // although the schema forbids it
		{simple, calling(`geo_area {"sides":5.0,"radius":2,"at":[1.0,2.0]}`), false},
		{simple, calling(`geo_area {"sides":5,"radius":2,"at":[1,2]}`), false},
		{simple, lang.Step{}, false},
		{irrelevance, lang.Step{}, true},
		{irrelevance, calling(`other {}`), false},
		{relevance, calling(`geo_area {}`), true},
		{relevance, calling(`geo_area {`), false},
		{relevance, lang.Step{Text: "No."}, false},
	} {
		if trial, failed := play(t, c.plan, c.reply); (len(failed) == 0) != c.passes || len(trial.Turns) != 1 {
			t.Errorf("%s: %v fails %v in %d turns", c.plan.Name, c.reply, failed, len(trial.Turns))
		}
	}
}

func TestARecordThatNoReplyPassesIsKept(t *testing.T) {
	result, err := importer.BFCL(source(questions), source(strings.Replace(answers, "[5]", "[]", 1)))
	sound(t, result, err)
	contains(t, strings.Join(result.Notes, "\n"), "simple_python_0 has no reference script")
}

func TestBFCLRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "it has no records",
		answers:                      "line 1: this is not a BFCL question",
		questions + "\n{":            "line 5, column 2",
		questions + "\n" + questions: "line 5: the id simple_python_0 is repeated",
		strings.Replace(questions, "_0", "_7", 1):           "simple_python_7 needs its answer in sample.json",
		strings.Replace(questions, "_python", "_java", 1):   "not judged by BFCL's Python rules",
		strings.Replace(questions, "}]],", "}],[]],", 1):    "not a single-turn case",
		strings.Replace(questions, "geo.area", "geo.no", 1): "calls geo.area, which is not among its functions",
	} {
		_, err := importer.BFCL(source(text), source(answers))
		contains(t, fmt.Sprint(err), want)
	}
}

func TestEveryPublishedCasePassesItsOwnAnswer(t *testing.T) {
	paths, _ := filepath.Glob("../../../../shared/data/bfcl/*.json")
	if len(paths) == 0 {
		t.Skip("the BFCL files are not beside the repository")
	}
	for _, path := range paths {
		text, err := syntax.ReadText(path, syntax.MaxDataSize)
		if err != nil {
			t.Fatal(err)
		}
		answers, err := importer.ReadBFCLAnswers(path)
		if err != nil {
			t.Fatal(err)
		}
		result, err := importer.BFCL(importer.Source{Path: path, Text: text}, answers)
		sound(t, result, err)
		if want := len(strings.Split(strings.TrimSpace(text), "\n")); strings.Count(result.HCL, `script "reference"`) != want {
			t.Errorf("%s has fewer than %d reference scripts: %q", path, want, result.Notes)
		}
	}
}

func FuzzBFCL(f *testing.F) {
	f.Add(questions, answers)
	f.Fuzz(func(t *testing.T, questions, answers string) {
		if result, err := importer.BFCL(source(questions), source(answers)); err == nil {
			sound(t, result, err)
		}
	})
}
