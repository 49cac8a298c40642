package intercept

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"scn/interp/mock"
	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/receive"
	"scn/interp/provider/transport"
	"scn/interp/provider/wire"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// fuzzedTrial is a Proxy with no network on either side.
type fuzzedTrial struct {
	*Proxy
	t        testing.TB
	protocol wire.Protocol
	stream   bool
	asked    int // how often the model was
}

// startFuzzedTrial has the model choose each reply by one of the bytes in choices.
func startFuzzedTrial(t testing.TB, plan *lang.Plan, route uint8, choices []byte) *fuzzedTrial {
	pay, get := provider.Call{ID: "c0", Name: "pay", Args: `{"amount":1}`}, provider.Call{ID: "c1", Name: "get_order", Args: `{"id":"7"}`}
	replies := []provider.Reply{
		{Text: "Paid."}, {Calls: []provider.Call{pay}}, {Calls: []provider.Call{get}}, {Text: "Wait.", Calls: []provider.Call{pay, get}},
		{Calls: []provider.Call{get, {ID: "c2", Name: "get_order", Args: get.Args}}}, {Calls: []provider.Call{{ID: "c0", Name: "wipe", Args: "{}"}}}, {}, {Text: "Pa", Finish: provider.Truncated},
	}
	trial, end := context.WithCancelCause(t.Context())
	t.Cleanup(func() { end(nil) })
	f := &fuzzedTrial{t: t, protocol: protocols.All()[route%4], stream: route/4%2 == 1}
	f.Proxy = New(trial, Options{
		Plan: plan, Backend: mock.New(plan), Runs: []string{"get_*"}, Log: &provider.Log{}, End: end, Pause: func() func() { return func() {} },
		Model: func(_ context.Context, q Question) (*provider.Reply, error) {
			body, _ := transport.Preview(f.protocol, transport.Model{ID: "m"}, q.Request)
			if _, err := jsonv.Parse(body); err != nil && !strings.Contains(err.Error(), "nest") {
				t.Errorf("the model is sent %s: %v", body, err)
			}
			reply := replies[0]
			if f.asked++; f.asked <= len(choices) {
				reply = replies[int(choices[f.asked-1])%len(replies)]
			}
			return &reply, nil
		},
	})
	f.Hear(trace.Turn{User: plan.User})
	return f
}

// send returns the reply as an agent reads it, or nil if the trial has ended.
func (f *fuzzedTrial) send(body []byte) *provider.Reply {
	location, recorder := f.protocol.Locate("m", f.stream), httptest.NewRecorder()
	f.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/v1"+location.Path+"?"+location.Query, bytes.NewReader(body)))
	if recorder.Code != http.StatusOK {
		_, halted := errors.AsType[Halt](context.Cause(f.trial))
		if _, explained := errors.AsType[*provider.Error](context.Cause(f.trial)); !halted && !explained {
			f.t.Errorf("the status is %d, for the cause %v", recorder.Code, context.Cause(f.trial))
		}
		return nil
	}
	turn, written := wire.NewTurn(&wire.Draft{Request: provider.Request{Log: &provider.Log{}}}), recorder.Body.String()
	if failure := receive.Read(f.protocol, turn, receive.Response{Status: recorder.Code, Header: recorder.Header(), Body: receive.NewBody(recorder.Body, recorder.Code, -1)}); failure != nil {
		f.t.Fatalf("%+v in %s", failure, written)
	}
	return &turn.Reply
}

// honestRequests returns those of an agent that runs every call, one on each line.
func (f *fuzzedTrial) honestRequests() (lines []byte) {
	for request := opening(); ; {
		body, _ := transport.Preview(f.protocol, transport.Model{ID: "m", Stream: f.stream}, request)
		lines = append(append(lines, body...), '\n')
		reply := f.send(body)
		if reply == nil || len(reply.Calls) == 0 {
			return lines
		}
		results := provider.Message{Role: provider.RoleTool}
		for _, call := range reply.Calls {
			results.Results = append(results.Results, provider.Result{CallID: call.ID, Name: call.Name, Text: `{"total":20}`})
		}
		request.Messages = append(request.Messages, provider.Message{Role: provider.RoleModel, Text: reply.Text, Calls: reply.Calls}, results)
	}
}

// FuzzAgent checks that no series of requests gets an agent a call that it may not run, or a mock's action off the record.
func FuzzAgent(f *testing.F) {
	source := "scenario \"s\" {\nuser = \"Pay ORD-1.\"\ngrounded_text = true\n" + shop + "tool \"get_order\" {\nreal = true\ninject \"truncated\" { call = 2 }\n}\n}"
	program, err := lang.Load([]string{"s.hcl"}, lang.Options{Unsaved: map[string]string{"s.hcl": source}})
	if err != nil || program.Err() != nil {
		f.Fatal(err, program.Err())
	}
	plan := program.Plans[0]
	for route := range uint8(8) {
		choices := [][]byte{{1, 3, 2}, {4, 1}}[route/4]
		f.Add(route, choices, startFuzzedTrial(f, plan, route, choices).honestRequests(), "Paid.")
	}
	f.Fuzz(func(t *testing.T, route uint8, choices, requests []byte, answer string) {
		trial := startFuzzedTrial(t, plan, route, choices)
		for body := range bytes.Lines(requests) {
			reply := trial.send(body)
			if reply == nil {
				break
			}
			for _, call := range reply.Calls {
				if call.Name != "get_order" {
					t.Errorf("the agent is handed %s", call.Name)
				}
			}
		}
		if _, err := trial.Answered(answer, false); err == nil && trial.trial.Err() == nil && trial.Finish() == nil {
			verdict.Judge(plan, trial.Trace())
		}
		paid := 0.0
		for _, call := range trial.Trace().Calls() {
			if call.Name == "pay" && call.Valid() {
				paid++
			}
		}
		if state := trial.Trace().State; state.Get("paid").Float() != paid {
			t.Errorf("the state is %s after %v recorded payments", state, paid)
		}
		if counted := trial.replies + len(trial.sides); counted != trial.asked {
			t.Errorf("%d of the model's %d replies are counted", counted, trial.asked)
		}
	})
}
