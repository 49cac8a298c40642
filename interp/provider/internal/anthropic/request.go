// Package anthropic speaks Anthropic's Messages API.
package anthropic

import (
	"cmp"
	"regexp"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
)

// Protocol is the Messages API. An Echo is a run of content blocks.
type Protocol struct{}

const (
	path       = "/messages"
	apiVersion = "2023-06-01" // the one that compatible servers know
	// cacheField, at the top of a request, has the server cache the whole prompt for the next turn.
	cacheField = "cache_control"
)

// Locate implements wire.Protocol.
func (Protocol) Locate(string, bool) wire.Location {
	return wire.Location{Version: "v1", Path: path, AuthHeader: "x-api-key", Headers: map[string]string{"anthropic-version": apiVersion}}
}

// CutPath implements wire.Protocol.
func (Protocol) CutPath(pasted string) (string, bool) { return strings.CutSuffix(pasted, path) }

// WithoutTokenLimit implements wire.Protocol. A budget for thinking must be below the limit.
func (Protocol) WithoutTokenLimit(params jsonv.Value) jsonv.Value {
	if params.Get("thinking").Has("budget_tokens") {
		params = params.Without("thinking")
	}
	return wire.Unset(params, "max_tokens")
}

// Settings implements wire.Protocol.
func (Protocol) Settings(d *wire.Draft) jsonv.Value {
	var s wire.Settings
	s.Set("max_tokens", jsonv.Int(defaultMaxTokens(d.Model)))
	s.Sampling(d, "max_tokens")
	s.Set("tool_choice", toolChoice(d.Choice()))
	if !d.AnswerSchema.IsNull() {
		if schema, ok := d.AnswerForm(strict.Anthropic); ok { // there is no loose form
			s.Set("output_config", wire.One("format", wire.Typed("json_schema", jsonv.Pair("schema", schema))))
		}
	}
	if d.CachePrompt {
		s.Set(cacheField, wire.Typed("ephemeral"))
	}
	if d.Stream {
		s.Set("stream", jsonv.Bool(true))
	}
	return s.Value()
}

// recentClaude matches the ids of Claude 4.5 and later, wherever they are hosted.
var recentClaude = regexp.MustCompile(`claude-[a-z]+-(4[-.][5-9]|[5-9])\b`)

const (
	claudeMaxTokens = 64_000 // the most that every recent Claude allows, since its thinking counts too
	modestMaxTokens = 8192   // what nearly any model and server allows
)

// defaultMaxTokens is for a request with no limit, since the API requires one.
func defaultMaxTokens(model string) int {
	if recentClaude.MatchString(model) {
		return claudeMaxTokens
	}
	return modestMaxTokens
}

func toolChoice(choice provider.ToolChoice, parallel *bool) jsonv.Value {
	var value jsonv.Value
	switch {
	case choice.Mode == provider.ChoiceNone:
		return wire.Typed("none") // this choice takes no parallel flag
	case choice.Name != "":
		value = wire.Typed("tool", jsonv.Pair("name", jsonv.String(choice.Name)))
	case choice.Mode == provider.ChoiceRequired:
		value = wire.Typed("any")
	case choice.Mode == provider.ChoiceAuto || parallel != nil:
		value = wire.Typed("auto")
	}
	if parallel != nil {
		value = value.With("disable_parallel_tool_use", jsonv.Bool(!*parallel))
	}
	return value
}

// WritePrompt implements wire.Protocol.
func (Protocol) WritePrompt(w *wire.Writer, d *wire.Draft) {
	w.Field("model").Quote(d.Model)
	writeConversation(w, d)
}

func writeConversation(w *wire.Writer, d *wire.Draft) {
	if d.System != "" {
		w.Field("system").Quote(d.System)
	}
	w.Field("messages").Raw("[")
	if opening := d.Opening(); opening != nil {
		writeMessage(w.Next(), opening)
	}
	for i := range d.Messages {
		writeMessage(w.Next(), &d.Messages[i])
	}
	if d.Paused != nil && len(d.Paused.Echo) > 0 {
		writeMessage(w.Next(), &provider.Message{Role: provider.RoleModel, Echo: d.Paused.Echo})
	}
	w.Raw("]")

	// Thinking is signed together with the tools, so the list may never change.
	if len(d.Tools) > 0 {
		w.Field("tools").Raw("[")
		for _, tool := range d.Tools {
			schema, isStrict := d.ToolSchema(tool, strict.Anthropic)
			w.Next().Raw("{").Declare(tool.Name, tool.Description, "input_schema", schema)
			if isStrict {
				w.Raw(`,"strict":true`)
			}
			if tool.Deferred {
				w.Raw(`,"defer_loading":true`)
				d.DefersTools = true
			}
			w.Raw("}")
		}
		w.Raw("]")
	}
}

func writeMessage(w *wire.Writer, m *provider.Message) {
	switch {
	case m.Verbatim != nil:
		w.Copy(m.Verbatim)
		return
	case m.Role == provider.RoleUser:
		w.Raw(`{"role":"user","content":`).Quote(m.Text).Raw("}")
		return
	case m.Role == provider.RoleTool:
		w.Raw(`{"role":"user","content":[`)
		for _, result := range m.Results {
			writeResult(w.Next(), result)
		}
	case len(m.Echo) > 0:
		w.Raw(`{"role":"assistant","content":[`).Copy(m.Echo)
	default:
		w.Raw(`{"role":"assistant","content":[`)
		if strings.TrimSpace(m.Text) != "" {
			writeText(w, m.Text)
		} else if len(m.Calls) == 0 {
			writeText(w, wire.EmptyTurn)
		}
		for _, call := range m.Calls {
			w.Next().Raw(`{"type":"tool_use","id":`).Quote(call.ID).Raw(`,"name":`).Quote(call.Name)
			w.Raw(`,"input":`).Received(wire.ArgsAsObject(call.Args)).Raw("}")
		}
	}
	w.Raw("]}")
}

func writeText(w *wire.Writer, text string) {
	w.Next().Raw(`{"type":"text","text":`).Quote(text).Raw("}")
}

func writeResult(w *wire.Writer, result provider.Result) {
	w.Raw(`{"type":"tool_result","tool_use_id":`).Quote(result.CallID).Key("content")
	switch {
	case len(result.Found) > 0: // references may not be mixed with text
		w.Raw("[")
		for _, name := range result.Found {
			w.Next().Raw(`{"type":"tool_reference","tool_name":`).Quote(name).Raw("}")
		}
		w.Raw("]")
	case result.IsError: // the API refuses an error with no text
		w.Quote(cmp.Or(result.Text, "error")).Raw(`,"is_error":true`)
	default:
		w.Quote(result.Text)
	}
	w.Raw("}")
}
