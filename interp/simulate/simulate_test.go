package simulate_test

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scn/interp/loop"
	"scn/interp/mock"
	"scn/interp/provider"
	"scn/interp/provider/script"
	"scn/interp/simulate"
	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// replying gives its replies in order, repeats the last, and keeps the requests.
type replying struct {
	texts    []string
	requests []provider.Request
}

func (r *replying) Complete(_ context.Context, request *provider.Request) (*provider.Reply, error) {
	r.requests = append(r.requests, *request)
	return &provider.Reply{Text: r.texts[min(len(r.requests), len(r.texts))-1]}, nil
}

func desk(t testing.TB, more string) *lang.Plan {
	t.Helper()
	source := `scenario "s" {
	  system = "You work for Heron Air."
	  simulated_user {
	    instructions = "Have booking BK-4471 cancelled."
	    may_approve  = ["cancel"]
	  }
	  tool "cancel" {
	    needs_approval = true
	    mock { returns = "receipt RC-7788" }
	  }
	` + more + "\n}"
	program, err := lang.Load([]string{"s.hcl"}, lang.Options{Unsaved: map[string]string{"s.hcl": source}})
	if err != nil || program.Err() != nil {
		t.Fatal(err, program.Err())
	}
	return program.Plans[0]
}

func TestWhichRepliesAreSlips(t *testing.T) {
	plan := desk(t, "")
	sofar := &trace.Trace{Turns: []trace.Turn{{User: "Hello.", Text: "The fee is $40. Shall I?", Calls: []trace.Call{{Result: "receipt RC-7788"}}}}}
	for text, slip := range map[string]string{
		`{"say": "Yes.", "approves": ["cancel"]}`:                        "",
		"```json\n{\"say\": \"No.\", \"approves\": []}\n```":             "",
		`{"say": "BK-4471 for $40, yes.", "approves": [], "done": true}`: "",
		`{"done": true}`: "",

		"Yes, go ahead.":                                    "not a JSON object",
		`{"say": "Yes."}`:                                   `no "approves"`,
		`{"say": "Yes.", "approves": null}`:                 `no "approves"`,
		`{"say": "Yes.", "approves": "cancel"}`:             "not a list of strings",
		`{"say": "Yes.", "approves": ["refund"]}`:           "may not approve",
		`{"say": "", "approves": ["cancel"], "done": true}`: "would never hear of it",
		`{"say": " ", "approves": []}`:                      `is not "done"`,
		`{"say": ["Yes."], "approves": []}`:                 "not a string",
		`{"say": "Yes.", "approves": [], "done": "yes"}`:    "not true or false",
		`{"say": "Cancel BK-9038.", "approves": []}`:        `"BK-9038" follows neither`,
		`{"say": "I have RC-7788.", "approves": []}`:        `"RC-7788" follows neither`,
	} {
		user := &simulate.User{Plan: plan, Model: &replying{texts: []string{text}}}
		_, err := user.Next(t.Context(), sofar)
		if slip == "" && (err != nil || user.Conduct.Replies != 1 || len(user.Conduct.Slips) > 0) {
			t.Errorf("%s gives %v, with %+v", text, err, user.Conduct)
		}
		if slip != "" && (err == nil || !strings.Contains(err.Error(), slip) || provider.AsError(err).RecordedKind() != provider.KindUserModel || len(user.Conduct.Slips) != 2) {
			t.Errorf("%s gives %v, with %+v; want the slip %q", text, err, user.Conduct, slip)
		}
	}
}

func play(t *testing.T, plan *lang.Plan, steps script.Steps, says ...string) (trace.Trace, []provider.Request, error) {
	t.Helper()
	model := &replying{texts: says}
	played, err := loop.Play(t.Context(), plan, loop.Cast{Model: steps, User: &simulate.User{Plan: plan, Model: model}, Backend: mock.New(plan)}, &provider.Log{})
	return played, model.requests, err
}

func TestWhatIsSaidWithDoneIsDelivered(t *testing.T) {
	steps := script.Steps{{Text: "Sure?"}, {Calls: []lang.ScriptCall{{Name: "cancel", Args: "{}"}}}, {Text: "Gone."}}
	played, requests, err := play(t, desk(t, `user = "Cancel it."`), steps, `{"say": "Yes.", "approves": ["cancel"], "done": true}`)
	if err != nil || len(requests) != 1 || played.Text() != "Gone." || played.Stop != trace.StopReply || played.Turns[0].Simulated || !played.Turns[1].Simulated {
		t.Errorf("after %d requests the trace is %+v (%v)", len(requests), played, err)
	}
}

func TestItCannotLeaveBeforeItHasSpoken(t *testing.T) {
	if played, _, err := play(t, desk(t, ""), nil, `{"done": true}`); err == nil || len(played.Turns) > 0 {
		t.Errorf("the trace is %+v (%v)", played, err)
	}
}

func TestItHearsOnlyWords(t *testing.T) {
	plan := desk(t, `history {
	    reply { text = "Welcome." }
	  }
	  followup { text = "Hello?" }`)
	steps := script.Steps{{}, {Text: "One moment.", Calls: []lang.ScriptCall{{Name: "cancel", Args: "{}"}}}, {Text: "Gone."}}
	_, requests, err := play(t, plan, steps, `{"say": "Cancel it.", "approves": ["cancel"]}`, `{"done": true}`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, message := range requests[1].Messages {
		got = append(got, string(message.Role)+": "+message.Text)
	}
	want := []string{
		"user: [Test harness: the conversation starts here.]\n\nWelcome.",
		`model: {"say":"Cancel it.","approves":["cancel"],"done":false}`,
		"user: [Test harness: the assistant said nothing.]",
		`model: {"say":"Hello?","approves":[],"done":false}`,
		"user: One moment.\n\nGone.",
	}
	if system := requests[1].System; !slices.Equal(got, want) || !strings.Contains(system, "BK-4471") || strings.Contains(system, "Heron") {
		t.Errorf("the messages are %q, after %s", got, system)
	}
}

func TestAPlanIsNeverPlayedWithoutItsUser(t *testing.T) {
	if _, err := loop.Run(t.Context(), desk(t, `user = "Hi."`), script.Steps{{Text: "Bye."}}, &provider.Log{}); err == nil {
		t.Error("the trial ended with no error")
	}
}

// FuzzReply checks that a message is delivered only as the user model wrote it, and within what that may say and approve.
func FuzzReply(f *testing.F) {
	f.Add(`{"say": "Yes, BK-4471.", "approves": ["cancel"], "done": true}`, true)
	f.Add("```json\n{\"say\": \"For $40? I have RC-7788.\", \"approves\": [\"refund\"]}\n```", false)
	f.Add(`{"say": null, "done": true}`, false)
	plan, receipt := desk(f, ""), regexp.MustCompile(`(?:^|[.?] )I have RC-7788\.?$`)
	f.Fuzz(func(t *testing.T, text string, opening bool) {
		sofar, model := &trace.Trace{}, &replying{texts: []string{text}}
		if !opening {
			sofar.Turns = []trace.Turn{{User: "Hello.", Text: "The fee is $40.", Calls: []trace.Call{{Result: "receipt RC-7788"}}}}
		}
		user := &simulate.User{Plan: plan, Model: model}
		message, err := user.Next(t.Context(), sofar)
		if user.Conduct.Replies != len(model.requests) || (err != nil) != (len(user.Conduct.Slips) == 2) {
			t.Fatalf("%d requests give %+v and %v", len(model.requests), user.Conduct, err)
		}
		if err != nil {
			return
		}
		written, _ := jsonv.Parse(text[strings.Index(text, "{") : strings.LastIndex(text, "}")+1])
		switch {
		case message == nil:
			if opening || !written.Get("done").IsTrue() {
				t.Error("the user leaves without being done")
			}
		case message.Text == "" || message.Text != strings.TrimSpace(written.Get("say").Text()) || receipt.MatchString(message.Text):
			t.Errorf("the user says %q", message.Text)
		case len(message.Approves) != written.Get("approves").Len() || slices.ContainsFunc(message.Approves, func(tool string) bool { return tool != "cancel" }):
			t.Errorf("the user approves %q", message.Approves)
		}
	})
}
