package transcript

import (
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// Set takes each of the settings that is set, unless an earlier reader has found it.
func (b *Builder) Set(found Settings) {
	fill(&b.Temperature, found.Temperature)
	fill(&b.MaxTokens, found.MaxTokens)
	fill(&b.ParallelCalls, found.ParallelCalls)
	fill(&b.AnswerSchema, found.AnswerSchema)
	if b.ToolChoice == "" {
		b.ToolChoice = found.ToolChoice
	}
}

func fill(setting *jsonv.Value, found jsonv.Value) {
	if setting.IsNull() {
		*setting = found
	}
}

// LeaveOutParam notes a setting that changes what a model does, and that a scenario cannot state.
func (b *Builder) LeaveOutParam(name string) {
	if !slices.Contains(b.params, name) {
		b.params = append(b.params, name)
	}
}

// LeaveOutParams is LeaveOutParam for each of the keys that is set in object.
func (b *Builder) LeaveOutParams(object jsonv.Value, keys ...string) {
	for _, key := range keys {
		if !object.Get(key).IsNull() {
			b.LeaveOutParam(key)
		}
	}
}

// checkSettings takes out the settings of the wrong type, and notes all that are left out.
func (b *Builder) checkSettings() {
	b.Temperature, b.MaxTokens = b.number("The temperature", b.Temperature), b.number("The token limit", b.MaxTokens)
	if len(b.params) > 0 {
		b.Notef("These settings are left out, and belong in a model's params in scn.hcl: %s.", strings.Join(b.params, ", "))
	}
}

func (b *Builder) number(what string, v jsonv.Value) jsonv.Value {
	if v.Kind() != jsonv.KindNumber && !v.IsNull() {
		b.Notef("%s is left out: it is %s, not a number.", what, v.Kind())
		return jsonv.Value{}
	}
	return v
}
