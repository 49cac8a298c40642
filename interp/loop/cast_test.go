package loop_test

import (
	"context"
	"strings"
	"testing"

	"scn/interp/dispatch"
	"scn/interp/loop"
	"scn/interp/provider"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// echoing is a backend that returns each call's arguments.
type echoing struct{ calls int }

func (b *echoing) Answer(_ context.Context, call *dispatch.Call) (dispatch.Result, error) {
	b.calls++
	return dispatch.Result{Value: call.Args}, nil
}

func (b *echoing) State() jsonv.Value { return jsonv.Object(jsonv.Pair("n", jsonv.Int(b.calls))) }

func TestValidationAndFaultsStandBeforeAnyBackend(t *testing.T) {
	plan := scenario(t, strings.Replace(counter, "mock {", "inject \"timeout\" { call = 1 }\nmock {", 1)+`followup { text = "Both." }`)
	model := &replies{give: []provider.Reply{{Text: "Which?"}, calling(`{"x":"one"}`, `{"x":1}`, `{"x":2}`), {Text: "Done."}}}
	played, err := loop.Play(t.Context(), plan, loop.Cast{Model: model, Backend: &echoing{}}, &provider.Log{})
	if err != nil {
		t.Fatal(err)
	}
	calls := played.Turns[1].Calls
	if calls[0].Rejected != trace.InvalidArgs || calls[1].Injected != "timeout" || calls[2].Result != `{"x":2}` || played.State.String() != `{"n":1}` {
		t.Errorf("the calls are %+v, and the state is %s", calls, played.State)
	}
	if played.Turns[0].User != "Hi" || played.Turns[1].User != "Both." || played.Stop != trace.StopReply {
		t.Errorf("the turns are %+v, and the stop is %s", played.Turns, played.Stop)
	}
}
