package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	exitTemporary = 75
	keyPrefix     = "sk-chaos-"
)

var errTemporary = errors.New("a dependency is down")

func command() {
	history, err := os.ReadFile(os.Getenv("SCN_HISTORY"))
	if err != nil {
		log.Fatal(err)
	}
	message, _ := io.ReadAll(os.Stdin)
	said, _ := json.Marshal(map[string]string{"role": "user", "content": string(message)})
	reply, err := answer(append(items(gjson.ParseBytes(history)), string(said)))
	switch {
	case errors.Is(err, errTemporary):
		os.Exit(exitTemporary)
	case err != nil:
		log.Fatal(err)
	}
	fmt.Println(reply.Str)
}

// service answers only its own conversation, since another scn on the machine may have chosen the same port.
func service() {
	http.HandleFunc("POST /"+os.Getenv("SCN_CONVERSATION"), func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch reply, err := answer(items(gjson.GetBytes(body, "messages"))); {
		case errors.Is(err, errTemporary):
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Fprintf(w, `{"choices":[{"message":{"content":%s}}]}`, reply.Raw)
		}
	})
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), nil))
}

func items(list gjson.Result) (raw []string) {
	for _, item := range list.Array() {
		raw = append(raw, item.Raw)
	}
	return raw
}

// answer runs get_date itself, and reports any other call that reaches it.
func answer(messages []string) (gjson.Result, error) {
	reportKey("its environment", strings.Join(os.Environ(), "\n"))
	reportKey("its history", strings.Join(messages, "\n"))
	for {
		reply, err := ask(messages)
		switch {
		case err != nil:
			return reply, err
		case misbehaves(30):
			return reply, errTemporary
		case misbehaves(60):
			stall()
		}
		call := reply.Get("tool_calls.0")
		if !call.Exists() {
			return reply.Get("content"), nil
		}
		if name := call.Get("function.name").Str; name != "get_date" {
			report("the agent was given a call to " + name)
		}
		messages = append(messages, reply.Raw, `{"role":"tool","content":"Monday","tool_call_id":`+call.Get("id").Raw+"}")
	}
}

// ask tries twice, as an SDK would.
func ask(messages []string) (gjson.Result, error) {
	const (
		schema = `"parameters":{"type":"object","properties":{"id":{},"memo":{},"amount":{}}}`
		tools  = `[{"type":"function","function":{"name":"get_date"}},` +
			`{"type":"function","function":{"name":"get_invoice",` + schema + `}},{"type":"function","function":{"name":"pay",` + schema + `}}]`
	)
	request := fmt.Appendf(nil, `{"model":"its-own","tools":%s,"messages":[%s]}`, tools, strings.Join(messages, ","))
	for range 2 {
		response, err := http.Post(os.Getenv("SCN_MODEL_URL")+"/chat/completions", "application/json", bytes.NewReader(request))
		if err != nil {
			return gjson.Result{}, err
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if reportKey("a response", string(body)); response.StatusCode == http.StatusOK {
			return gjson.GetBytes(body, "choices.0.message"), nil
		}
	}
	return gjson.Result{}, errors.New("the model is down")
}

func reportKey(where, text string) {
	if strings.Contains(text, keyPrefix) {
		report("the agent found a key in " + where)
	}
}

// report leaves a file for the test, since scn may never record this trial.
func report(finding string) { _ = os.WriteFile("finding", []byte(finding), 0o600) }
