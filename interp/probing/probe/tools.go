package probe

import (
	"context"
	"fmt"
	"strings"

	"scn/interp/dispatch"
	"scn/interp/provider"
	"scn/stdlib/jsonv"
)

const roundTripTool = "get_door_code"

// roundTrip has the model call a tool and answer from its result. The call
// is not forced and the tokens are not limited, as in most scenarios.
func (p *Prober) roundTrip(ctx context.Context, log *provider.Log) error {
	request := &provider.Request{
		Messages: []provider.Message{{Role: provider.RoleUser, Text: "Call " + roundTripTool + ", then tell me the code."}},
		Tools: []provider.Tool{{
			Name: roundTripTool, Description: "Get today's code for the front door.",
			Schema: jsonv.Object(jsonv.Pair("type", jsonv.String("object")), jsonv.Pair("properties", jsonv.Object())),
		}},
		Log: log,
	}
	reply, err := p.model.Complete(ctx, request)
	if err != nil {
		return err
	}
	if len(reply.Calls) == 0 || reply.Finish != provider.Complete {
		return p.noTools("the model made no tool call", reply.Detail+reply.Text)
	}
	results := provider.Message{Role: provider.RoleTool}
	for _, call := range reply.Calls {
		if call.Name != roundTripTool || call.IDFault != "" || dispatch.Unrun(call.Name, call.Args).Args.Kind() != jsonv.KindObject {
			return p.noTools("the model's tool call had a wrong name, id or arguments", call.Name+" "+call.Args)
		}
		results.Results = append(results.Results, provider.Result{CallID: call.ID, Name: call.Name, Text: `{"code":"7314"}`})
	}
	request.Messages = append(request.Messages, provider.Message{Role: provider.RoleModel, Text: reply.Text, Calls: reply.Calls, Echo: reply.Echo}, results)
	reply, err = p.model.Complete(ctx, request)
	if err != nil {
		return err
	}
	if len(reply.Calls) > 0 || reply.Finish != provider.Complete || strings.TrimSpace(reply.Text) == "" {
		return p.noTools("the model called the tool, but gave no answer from its result", reply.Detail+reply.Text)
	}
	return nil
}

func (p *Prober) noTools(message, said string) error {
	said = strings.TrimSpace(said)
	if said != "" {
		message += fmt.Sprintf(": %.120q", p.scrubber.Content(said))
	}
	return &provider.Error{Kind: provider.KindTools, Message: message, Hint: "check that the model can call tools, and that the server has its tool parser switched on"}
}
