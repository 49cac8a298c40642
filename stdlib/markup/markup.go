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
	opener = regexp.MustCompile(`(?i)<[|｜]?(?:\w+:)?(?:tool[_▁]?calls?|(?:start_)?function_calls?|tool_use|start_action|action_start|python_tag)(?:[_▁](?:section_)?(?:begin|start))?[|｜]?>` +
		`|<function[= ]|<(?:[|｜]+DSML[|｜]+ ?|\w+:)?invoke |\bto=functions\.|\[TOOL_CALLS\]|\bfunctools\[`)
	// fencedInside matches a fence within the notation, which quotes nothing.
	fencedInside = regexp.MustCompile("(" + opener.String() + ")\\s*```\\w*")

	// These match the calls that have no opener, as Llama writes them: JSON, or a line of Python.
	bareName   = regexp.MustCompile(`"name"\s*:\s*"([^"]+)"`)
	bareArgs   = regexp.MustCompile(`"(?:arguments|parameters|input|args)"\s*:|\{\s*"name"\s*:\s*"[^"]+"\s*\}`)
	pythonCall = regexp.MustCompile(`(?m)^\s*\[([\w.-]+)\(.*\)\]\s*$`)
	blockquote = regexp.MustCompile(`(?m)^ *>.*`)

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
// only quotes a call. A call with no opener counts only if withBare is set, and a blockquote quotes it too.
func Calls(text string, withBare bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !Present(text) && !strings.Contains(text, `"name"`) && !strings.Contains(text, ")]") {
			return
		}
		text := code.ReplaceAllString(fencedInside.ReplaceAllString(text, "$1"), " ")
		for _, call := range opener.Split(text, -1)[1:] {
			pattern := plainName
			if strings.HasPrefix(strings.TrimLeft(call, "[ \t\r\n"), "{") || !plainName.MatchString(call) {
				pattern = jsonName
			}
			if !yieldNames(pattern, call, yield) {
				return
			}
		}
		text = blockquote.ReplaceAllString(text, "")
		if withBare && yieldNames(pythonCall, text, yield) && bareArgs.MatchString(text) {
			yieldNames(bareName, text, yield)
		}
	}
}

func yieldNames(pattern *regexp.Regexp, text string, yield func(string) bool) bool {
	for _, found := range pattern.FindAllStringSubmatch(text, -1) {
		if !yield(strings.TrimSuffix(found[1], ".call")) {
			return false
		}
	}
	return true
}
