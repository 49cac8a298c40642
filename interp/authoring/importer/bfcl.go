package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"scn/interp/authoring/internal/hclout"
	"scn/lang/syntax"
	"scn/stdlib/bfcl"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// ReadBFCLAnswers reads the answers that belong to a file of questions. Their Text is empty if there are none.
func ReadBFCLAnswers(questions string) (Source, error) {
	path := filepath.Join(filepath.Dir(questions), "possible_answer", filepath.Base(questions))
	text, err := syntax.ReadText(path, syntax.MaxDataSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Source{}, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return Source{path, text}, nil
}

// BFCL makes a scenario of each record in a single-turn file of the Berkeley Function Calling Leaderboard.
func BFCL(questions, answers Source) (*Result, error) {
	records, err := readRecords(questions, answers)
	if err != nil {
		return nil, err
	}
	var n notes
	var body hclout.Block
	body.Block("variable", "temperature").Text("description", "BFCL's own default.").Expr("default", "0.001")
	body.Gap().Block("locals").Set("not_in_bfcl", jsonv.Strings(checks.Finished, checks.KnownTools, checks.ValidArgs, checks.CallIDs))
	if slices.ContainsFunc(records, func(r *record) bool { return !r.wantsAnyCall() }) {
		body.Gap().Block("check", "bfcl").Text("assert", "bfcl_mismatch(state.expected) == ''")
	}
	if slices.ContainsFunc(records, (*record).wantsAnyCall) {
		body.Gap().Block("check", "bfcl_relevance").Text("assert", "size(calls) > 0 && calls.all(c, type(c.args) == map) && stop != 'token_limit'")
	}
	for _, r := range records {
		r.write(body.Gap(), &n)
	}
	return finish(&body, &n,
		"Imported from "+questions.base()+". The questions, functions and answers are those of the Berkeley Function Calling Leaderboard (BFCL), "+
			"by the Gorilla team at UC Berkeley, under the Apache License 2.0: https://github.com/ShishirPatil/gorilla. They have been rewritten as scenarios.",
		"Each scenario makes one request, and its reply is judged by BFCL's rules. A model's rate over one category is BFCL's accuracy for it.")
}

func (r *record) write(file *hclout.Block, n *notes) {
	scenario := file.Block("scenario", r.id).Set("tags", jsonv.Strings("bfcl", r.category)).Text("system", r.system)
	last := len(r.messages) - 1
	scenario.Text("user", r.messages[last].text).Gap()
	scenario.Expr("temperature", "var.temperature").Expr("max_turns", "1").Expr("skip", "local.not_in_bfcl")
	if r.wantsAnyCall() {
		scenario.Expr("checks", "[check.bfcl_relevance]")
	} else {
		expected := make([]jsonv.Value, len(r.expected))
		for i := range r.expected {
			expected[i] = r.expected[i].Value()
		}
		scenario.Expr("checks", "[check.bfcl]").Set("state", jsonv.Object(jsonv.Pair("expected", jsonv.Array(expected...))))
	}
	if last > 0 {
		history := scenario.Gap().Block("history")
		for _, m := range r.messages[:last] {
			history.Block(m.step).Set("text", jsonv.String(m.text))
		}
	}
	for _, t := range adopt(r.tools, n) {
		t.declare(scenario).Block("mock").Expr("returns", "{}")
	}
	if calls, found := r.reference(); found {
		turn := trace.Turn{Calls: calls}
		if len(calls) == 0 {
			turn.Text = "None of the functions fits."
		}
		writeReply(scenario.Gap().Block("script", "reference"), turn)
	} else if !r.wantsAnyCall() {
		n.addf("%s has no reference script: its own answer fails BFCL's rules. It is kept, as it counts in published scores.", r.id)
	}
}

// reference returns a reply that passes, if one can be made from the answer.
func (r *record) reference() (calls []trace.Call, found bool) {
	for _, expected := range r.expected {
		calls = append(calls, trace.Call{Name: expected.Name, RawArgs: expected.Example().String()})
	}
	return calls, !r.wantsAnyCall() && bfcl.Mismatch(r.expected, calls, false) == ""
}
