// Package ollama knows what Ollama does, without saying so, to the requests
// and replies of the protocols that it serves.
package ollama

import (
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

const (
	// Name names the built-in provider, and is the Software of a turn that Ollama gave.
	Name = "ollama"
	// Fingerprint marks Ollama's replies on Chat Completions, whatever the provider is called.
	Fingerprint = "fp_ollama"
)

// Ollama ends a stream early in place of any error. The usual one is the
// model's malformed call, so such a request must not be sent again.
const (
	HiddenError     = "Ollama ended the stream early and gave no reason, as it does when it cannot parse the model's call"
	HiddenErrorHint = "run with --stream off, so that such a call is seen and scored"
)

var (
	// parserError is wording that only Ollama's parsers use, so it counts inside a gateway's own error too.
	parserError = lazy.Regexp(`failed to parse (JSON|XML|Laguna JSON tool call( arguments)?): |XML syntax error on line|incomplete GLM tool call|` +
		`empty (function|Laguna tool call) name|mismatched arg_key|Glimmer (function|call|recipient)`)
	// plainParserError is wording that a gateway may use of its own trouble.
	plainParserError = lazy.Regexp(`^(invalid character '|unexpected end of JSON input|json: cannot unmarshal|tool '.*' not found$)`)
)

// pageForJSON is what a gateway written in Go says when its upstream answers with a web page.
const pageForJSON = "invalid character '<' looking for beginning of value"

// SaysBadCall reports whether an error is one of Ollama's tool-call parsers'.
// status is the response's, and software is the turn's.
func SaysBadCall(c *wire.Complaint, status int, software string) bool {
	if c.Status/100 == 4 {
		return false
	}
	inOllamasForm := slices.Contains(c.Codes, "api_error") && (status == 500 || status == 200)
	return parserError().MatchString(c.Message) ||
		inOllamasForm && plainParserError().MatchString(c.Message) && (software == Name || c.Message != pageForJSON)
}

// Dropped names the parts of a request that Ollama accepts and never applies.
func Dropped(d *wire.Draft) (notices []string) {
	add := func(applies bool, notice string) {
		if applies {
			notices = append(notices, "Ollama "+notice)
		}
	}
	if len(d.Tools) == 0 {
		return nil
	}
	add(d.ToolChoice.Mode == provider.ChoiceRequired || d.ToolChoice.Mode == provider.ChoiceNone, "ignores tool_choice")
	add(d.ParallelCalls != nil && !*d.ParallelCalls, "ignores parallel_calls = false")
	add(slices.ContainsFunc(d.Tools, func(tool provider.Tool) bool { return tool.Strict }), "ignores strict")
	add(!d.AnswerSchema.IsNull(), "lets a model make no calls when a native answer is asked for")
	add(d.DefersTools, "knows no deferred loading, so the model sees every tool at once; use openai-chat for this scenario")
	for _, tool := range d.Offered() {
		lost := lostKeywords(tool.Schema.Get("properties"), nil)
		add(len(lost) > 0, "drops "+strings.Join(lost, ", ")+" from the parameters of "+tool.Name+" before the model sees them; scn still checks the full schema")
	}
	return notices
}

// lostKeywords adds to lost those that constrain any of the schemas, and that Ollama has no field for.
func lostKeywords(schemas jsonv.Value, lost []string) []string {
	for _, schema := range schemas.Items() {
		for keyword, value := range schema.Members() {
			switch keyword {
			case "properties", "anyOf":
				lost = lostKeywords(value, lost)
			case "type", "description", "enum", "items", "required", "title", "additionalProperties":
			default:
				if !slices.Contains(lost, keyword) {
					lost = append(lost, keyword)
				}
			}
		}
	}
	return lost
}
