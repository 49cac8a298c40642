package wire

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
)

// splitThought parts the reasoning that a server left at the start of the text from the answer.
func (t *Turn) splitThought() (thought, answer string) {
	for _, tag := range [][2]string{{"<think>", "</think>"}, {"<thought>", "</thought>"}} {
		answer = t.Text
		for strings.HasPrefix(strings.TrimSpace(answer), tag[0]) {
			block, rest, _ := strings.Cut(strings.TrimSpace(answer)[len(tag[0]):], tag[1]) // left open, it holds no answer yet
			thought, answer = thought+block, strings.TrimSpace(rest)
		}
		if answer != t.Text {
			return thought, answer
		}
	}
	if before, after, found := strings.Cut(t.Text, "</think>"); found && t.closesThought(before) {
		return before, strings.TrimSpace(after)
	}
	return "", t.Text
}

// closesThought reports whether a </think> after this text ends reasoning that
// the chat template opened, rather than being something that the model says.
func (t *Turn) closesThought(before string) bool {
	switch {
	case strings.TrimSpace(before) == "":
		return true
	case t.Reasoning != "" || strings.Contains(before, "<think>"):
		return false
	case strings.HasSuffix(before, "`") && !strings.HasSuffix(before, "```") || gjson.Valid(t.Text): // it is quoted, in code or JSON
		return false
	}
	return !wasShown(t.Request, "</think>")
}

// wasShown reports whether the model was given a text to read, and so may be repeating it.
func wasShown(r *provider.Request, text string) bool {
	inResult := func(result provider.Result) bool { return strings.Contains(result.Text, text) }
	return strings.Contains(r.System, text) || slices.ContainsFunc(r.Messages, func(m provider.Message) bool {
		return m.Role == provider.RoleUser && strings.Contains(m.Text, text) || slices.ContainsFunc(m.Results, inResult)
	})
}
