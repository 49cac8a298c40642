package mock_test

import (
	"strings"
	"testing"

	"scn/interp/dispatch"
	"scn/interp/mock"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

const source = `
scenario "s" {
  user         = "Go."
  tool_retries = 1
  state        = { items = { a = 1 }, last = null }
  tool "t" {
    param "n" {
      type       = number
      multipleOf = 0.01
      optional   = true
    }
    param "key" { optional = true }
    param "any" {
      type     = any
      optional = true
      grounded = true
    }
    mock {
      when    = "args.n > 1 && args.any.x[0] == args.key"
      returns = state.items[args.key]
    }
    mock {
      set     = { last = args.any }
      returns = args
    }
  }
  answer {
    field "any" {
      type     = any
      grounded = "t.any"
    }
  }
  check "c" { assert = "tools.t.all(c, c.args.n * 2 < 9 && grounded(c.args)) || calls.any_order([{'args': {'n': 1}}])" }
}`

// FuzzArguments holds that whatever a model writes is scored, and never crashes scn or passes for a broken mock.
func FuzzArguments(f *testing.F) {
	for _, seed := range []string{
		``, `{"n":2,"key":"b","any":{"x":["b"]}}`, `{"n":1e400}`, `{"n":1e9999999}`, `{"any":{"e\u0301":1,"\u00e9":2}}`, `{"key":"\ud800"}`,
		`{"any":` + strings.Repeat("[", 150) + strings.Repeat("]", 150) + `}`, `{"any":"` + "\xff" + `"}`, `{"any":[1e400,1.5e-400,"1e400"]}`,
	} {
		f.Add(seed)
	}
	program, err := lang.Load([]string{"s.hcl"}, lang.Options{Unsaved: map[string]string{"s.hcl": source}})
	if err != nil || program.Err() != nil {
		f.Fatal(err, program.Err())
	}
	plan := program.Plans[0]
	f.Fuzz(func(t *testing.T, args string) {
		session := dispatch.New(plan, mock.New(plan))
		call, err := session.Call(t.Context(), "t", args)
		if _, notJSON := jsonv.Parse(call.Result); err != nil || notJSON != nil {
			t.Fatalf("the result is %q, with the error %v", call.Result, err)
		}
		played := trace.Trace{Turns: []trace.Turn{{Calls: []trace.Call{call}}, {Text: args}}, Stop: trace.StopReply, State: session.State()}
		if judged := verdict.Judge(plan, &played); judged.Outcome() == "error" {
			t.Fatalf("the model's fault hides as an error: %+v", judged)
		}
	})
}
