package inbound

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Response is what an agent gets for a request.
type Response struct {
	Status      int
	ContentType string
	Body        []byte
	Step        Step // the turn in it, as the agent is to send it back
}

// Respond writes a reply for the agent, with only the calls for which handed is true. It is written afresh
// from what scn has read and scored, so that no agent can find in it a call that scn did not.
func (r *Request) Respond(reply *provider.Reply, handed []bool, usage trace.Usage) (*Response, error) {
	items := r.items(provider.Message{Role: provider.RoleModel, Text: reply.Text, Calls: reply.Calls, Echo: reply.Echo})
	if len(items) == 0 {
		return nil, errors.New("it repeats a key, or nests too deep")
	}
	responded, err := r.protocol.Respond(&wire.Response{
		To: &r.received, ID: rand.Text(), Model: cmp.Or(reply.ServedModel, "scn"), Items: items, Handed: handed, Finish: reply.Finish, Usage: usage,
	}, r.memory)
	if err != nil {
		return nil, err
	}
	response := JSON(http.StatusOK, responded.Whole)
	steps := r.steps(responded.Items)
	if err := checkCalls(steps, handed); err != nil {
		return nil, err
	}
	if len(steps) > 0 {
		response.Step = steps[0]
	}
	if r.Stream {
		response.ContentType, response.Body = "text/event-stream", nil
		for _, event := range responded.Events {
			if event.Name != "" {
				response.Body = fmt.Appendf(response.Body, "event: %s\n", event.Name)
			}
			response.Body = fmt.Appendf(response.Body, "data: %s\n\n", event.Data)
		}
	}
	return response, nil
}

// checkCalls reads a response as an agent would, whose SDK may know spellings that scn does not score.
func checkCalls(steps []Step, handed []bool) error {
	wanted := len(slices.DeleteFunc(slices.Clone(handed), func(isHanded bool) bool { return !isHanded }))
	for _, step := range steps {
		if len(step.Calls) != wanted {
			return errors.New("it has a call in a spelling that scn does not score, or is not one turn of the model")
		}
		wanted = 0
	}
	return nil
}

// JSON makes a response of one value.
func JSON(status int, body jsonv.Value) *Response {
	return &Response{Status: status, ContentType: "application/json", Body: body.AppendJSON(nil)}
}

// Refusal makes an error in a form that the SDKs of every protocol read.
func Refusal(status int, message string) *Response {
	return JSON(status, wire.Typed("error", jsonv.Pair("error", wire.Typed("api_error", wire.Str("message", message)))))
}

// Send writes the response.
func (r *Response) Send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", r.ContentType)
	w.Header().Set("X-Should-Retry", "false") // scn has retried as often as the user allows
	w.WriteHeader(r.Status)
	_, _ = w.Write(r.Body) // an agent that has hung up may ask again
}
