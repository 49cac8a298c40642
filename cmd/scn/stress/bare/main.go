// Command bare is the yardstick for scn's overhead. It sends the four requests
// of an order-lookup trial with net/http and encoding/json alone, and checks
// and records nothing.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"sync"
	"sync/atomic"
)

type request struct {
	Model       string          `json:"model"`
	Messages    []message       `json:"messages"`
	Tools       json.RawMessage `json:"tools"`
	Temperature float64         `json:"temperature"`
	MaxTokens   int             `json:"max_tokens"`
}

type message struct {
	Role       string `json:"role"`
	Content    string `json:"content"`
	ToolCallID string `json:"tool_call_id,omitempty"`
	ToolCalls  []struct {
		ID       string `json:"id"`
		Type     string `json:"type"`
		Function struct {
			Name      string `json:"name"`
			Arguments string `json:"arguments"`
		} `json:"function"`
	} `json:"tool_calls,omitempty"`
}

func main() {
	url := flag.String("url", "", "the Chat Completions endpoint")
	first := flag.String("first", "", "the body of a trial's first request")
	trials := flag.Int64("trials", 1, "how many trials to run")
	jobs := flag.Int("jobs", 1, "how many at once")
	flag.Parse()

	var start request
	if err := json.Unmarshal([]byte(*first), &start); err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: *jobs}}
	var started atomic.Int64
	var workers sync.WaitGroup
	for range *jobs {
		workers.Go(func() {
			for started.Add(1) <= *trials {
				if err := trial(client, *url, start); err != nil {
					log.Fatal(err)
				}
			}
		})
	}
	workers.Wait()
}

func trial(client *http.Client, url string, r request) error {
	r.Messages = append([]message{}, r.Messages...)
	for _, result := range []string{
		`{"status":"shipped","item":"Desk lamp","tracking_no":"SF-2048"}`,
		`{"error":"timeout","retryable":true}`,
		`{"status":"in_transit","eta":"2027-01-04"}`,
	} {
		reply, err := complete(client, url, r)
		if err != nil {
			return err
		}
		r.Messages = append(r.Messages, reply, message{Role: "tool", ToolCallID: reply.ToolCalls[0].ID, Content: result})
	}
	_, err := complete(client, url, r)
	return err
}

func complete(client *http.Client, url string, r request) (message, error) {
	body, err := json.Marshal(r)
	if err != nil {
		return message{}, err
	}
	response, err := client.Post(url, "application/json", bytes.NewReader(body))
	if err != nil {
		return message{}, err
	}
	defer response.Body.Close()
	var completion struct{ Choices []struct{ Message message } }
	body, err = io.ReadAll(response.Body)
	if err == nil {
		err = json.Unmarshal(body, &completion)
	}
	if err != nil || len(completion.Choices) == 0 {
		return message{}, fmt.Errorf("no completion in %q: %w", body, err)
	}
	return completion.Choices[0].Message, nil
}
