package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"scn/stdlib/jsonv"
)

// standin is a Chat Completions server on loopback that plays a file such as
//
//	model good
//	call get_order {"order_id":"ORD-10086"} | call get_coupon {}
//	say Done.
//	model down
//	status 503 Overloaded
//
// Each line is a model's reply for one turn, and the last repeats. $KEY in a
// reply is the request's bearer token. A line "expired TOKEN" has that token
// refused. "asked TEXT", in place of "model NAME", opens the replies of any model
// to a request that holds the text. Requests are appended to requests.log.
type standin struct {
	replies map[string][]string
	asked   []string
	expired string
	mu      sync.Mutex
	log     io.Writer
}

func serve(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: serve VARIABLE FILE")
	}
	log, err := os.OpenFile(ts.MkAbs("requests.log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	ts.Check(err)
	server := httptest.NewServer(newStandin(ts.ReadFile(args[1]), log))
	ts.Defer(func() {
		server.Close()
		log.Close()
	})
	ts.Setenv(args[0], server.URL+"/v1")
}

func newStandin(play string, log io.Writer) *standin {
	s, model := &standin{replies: map[string][]string{}, log: log}, ""
	for line := range strings.Lines(play) {
		line = strings.TrimSpace(line)
		if name, ok := strings.CutPrefix(line, "model "); ok {
			model = name
		} else if text, ok := strings.CutPrefix(line, "asked "); ok {
			model, s.asked = text, append(s.asked, text)
		} else if token, ok := strings.CutPrefix(line, "expired "); ok {
			s.expired = "Bearer " + token
		} else if line != "" {
			s.replies[model] = append(s.replies[model], line)
		}
	}
	return s
}

func (s *standin) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	fmt.Fprintf(s.log, "%s\n", body)
	s.mu.Unlock()
	request := gjson.ParseBytes(body)
	model := request.Get("model").Str
	replies := s.replies[model]
	for _, text := range s.asked {
		if strings.Contains(request.Raw, text) {
			replies = s.replies[text]
		}
	}
	if replies == nil {
		replies = []string{"status 404 The model `" + model + "` does not exist"}
	}
	if s.expired != "" && r.Header.Get("Authorization") == s.expired {
		replies = []string{"status 401 Expired: $KEY"}
	}
	turn := len(request.Get(`messages.#(role=="assistant")#`).Array())
	reply := strings.ReplaceAll(replies[min(turn, len(replies)-1)], "$KEY", strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	if failure, ok := strings.CutPrefix(reply, "status "); ok {
		status, _ := strconv.Atoi(failure[:3])
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"error":{"message":%s}}`, quote(failure[4:]))
		return
	}
	const completion = `{"model":%s,"choices":[{"index":0,%q:%s,"finish_reason":%q}],"usage":{"prompt_tokens":100,"completion_tokens":20}}`
	message, finish := chatMessage(reply, turn)
	if request.Get("stream").Bool() {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: "+completion+"\n\ndata: [DONE]\n\n", quote(model+"-1"), "delta", message, finish)
	} else {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, completion, quote(model+"-1"), "message", message, finish)
	}
}

func chatMessage(reply string, turn int) (message, finish string) {
	if text, ok := strings.CutPrefix(reply, "say"); ok {
		return `{"role":"assistant","content":` + quote(strings.TrimSpace(text)) + `}`, "stop"
	}
	var calls []string
	for i, call := range strings.Split(reply, " | ") {
		name, args, _ := strings.Cut(strings.TrimPrefix(call, "call "), " ")
		calls = append(calls, fmt.Sprintf(`{"index":%d,"id":"c%d_%[1]d","type":"function","function":{"name":%[3]s,"arguments":%s}}`, i, turn, quote(name), quote(args)))
	}
	return `{"role":"assistant","content":null,"tool_calls":[` + strings.Join(calls, ",") + `]}`, "tool_calls"
}

func quote(text string) string { return jsonv.String(text).String() }
