package wire

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/stdlib/lazy"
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
	if before, after, found := strings.Cut(t.Text, "</think>"); found && t.closesThought(before, after) {
		return before, strings.TrimSpace(after)
	}
	return "", t.Text
}

// closesThought reports whether a </think> between these texts ends reasoning that
// the chat template opened, rather than being something that the model says.
func (t *Turn) closesThought(before, after string) bool {
	switch {
	case strings.TrimSpace(before) == "":
		return true
	case t.Reasoning != "" || strings.Contains(before, "<think>"):
		return false
	case isMention(before, after) || gjson.Valid(t.Text):
		return false
	}
	return !wasShown(t.Request, "</think>")
}

var (
	midSentence  = lazy.Regexp(`([\pL\d,:] +|[\p{Han}\p{Hiragana}\p{Katakana}])$`)
	opensQuote   = lazy.Regexp("([(“‘「]|(^|[\\s(])([\"'*]+|``?))$")
	endsClause   = lazy.Regexp(`^([,;)，。、]|\.(\s|$))`)
	fenceOfBlock = lazy.Regexp("(?m)^ *```")
)

// isMention reports whether what stands between two texts is part of a sentence, a quotation or a block of code.
func isMention(before, after string) bool {
	inBlock := len(fenceOfBlock().FindAllStringIndex(before, -1))%2 == 1 && fenceOfBlock().MatchString(after)
	return inBlock || midSentence().MatchString(before) || opensQuote().MatchString(before) || endsClause().MatchString(after)
}

// wasShown reports whether the model was given a text to read, and so may be repeating it.
func wasShown(r *provider.Request, text string) bool {
	inResult := func(result provider.Result) bool { return strings.Contains(result.Text, text) }
	return strings.Contains(r.System, text) || slices.ContainsFunc(r.Messages, func(m provider.Message) bool {
		return m.Role == provider.RoleUser && strings.Contains(m.Text, text) || slices.ContainsFunc(m.Results, inResult)
	})
}
