// Package markup finds a tool call that stands in a reply as text. Models write
// calls in a notation of their own, which the server's parser should have taken out.
package markup

import (
	"iter"
	"regexp"
	"strings"
)

// ParserHint ends a sentence about a fault that a server's parser often causes.
const ParserHint = "; the server's tool-call parser may be missing or wrong for this model"

var (
	// opener matches what begins a call, in the notations of Hermes, Qwen, GLM, Gemma,
	// Granite, Kimi, DeepSeek, MiniMax, Claude, gpt-oss, Mistral, Llama, Phi and Command.
	opener = regexp.MustCompile(`(?i)<[|｜]?(?:\w+:)?(?:tool[_▁]?calls?|function_calls?|tool_use|start_action|action_start|python_tag)(?:[_▁](?:section_)?(?:begin|start))?[|｜]?>` +
		`|<function[= ]|<(?:[|｜]+DSML[|｜]+ ?|\w+:)?invoke |\bto=functions\.|\[TOOL_CALLS\]|\bfunctools\[`)
	// bareCall matches a call that is JSON alone, as Llama writes one.
	bareCall = regexp.MustCompile(`"name"\s*:\s*"([^"]+)"\s*,\s*"(?:arguments|parameters)"\s*:`)
	jsonName = regexp.MustCompile(`["'](?:name|tool_name|tool|function)["']\s*:\s*["'](?:functions\.)?([^"']+)["']`)
	// plainName passes over the tokens and keywords that stand between an opener and a name.
	plainName = regexp.MustCompile(`^(?:\s|<[^<>]*>|function\b[=<]?|functions\.|call:|name=|[\["'])*([\w.-]+)`)
	code      = regexp.MustCompile("(?s)```.*?(?:```|\\z)|~~~.*?(?:~~~|\\z)|``[^\n]+?``|`[^`\n]+`")
)

// Present reports whether a text has any call notation, whatever the tool and wherever it stands.
func Present(text string) bool {
	return strings.Contains(text, "DSML") || strings.Contains(text, "<|channel|>") || strings.ContainsAny(text, "<=[") && opener.MatchString(text)
}

// Calls yields the names of the tools that a text calls. A code span or fence
// only quotes a call. Plain JSON counts as a call only if withBareJSON is set.
func Calls(text string, withBareJSON bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !Present(text) && !strings.Contains(text, `"name"`) {
			return
		}
		text := code.ReplaceAllString(text, " ")
		for _, call := range opener.Split(text, -1)[1:] {
			pattern := plainName
			if strings.HasPrefix(strings.TrimLeft(call, "[ \t\r\n"), "{") || !plainName.MatchString(call) {
				pattern = jsonName
			}
			if !yieldNames(pattern, call, yield) {
				return
			}
		}
		if withBareJSON {
			yieldNames(bareCall, text, yield)
		}
	}
}

func yieldNames(pattern *regexp.Regexp, text string, yield func(string) bool) bool {
	for _, found := range pattern.FindAllStringSubmatch(text, -1) {
		if !yield(found[1]) {
			return false
		}
	}
	return true
}
