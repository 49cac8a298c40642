package transcript

import (
	"cmp"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// readMessage offers a message to each reader. If none takes it, it is read as
// a role and a content, which is the form that most protocols share.
func (b *Builder) readMessage(message jsonv.Value, readers []Reader) {
	for _, reader := range readers {
		taken := reader.ReadMessage(b, message)
		if taken {
			return
		}
	}
	content := message.Get("content")
	switch role := message.Get("role").Text(); {
	case message.Kind() == jsonv.KindString:
		b.AddUser(message, (*Builder).Text)
	case role == "system" || role == "developer":
		b.AddSystem(b.Text(content))
	case role == "user":
		b.AddUser(content, (*Builder).Text)
	case role == "assistant":
		b.AddReply(b.Text(content))
	default:
		b.LeaveOut(cmp.Or(role, message.Get("type").Text(), "a message with no role"))
	}
}

// Text joins the text of a content, a line for each part. Gateways pass any
// protocol's parts on over another, and no type means different things in two of them.
func (b *Builder) Text(content jsonv.Value) string {
	var texts []string
	for _, part := range List(content) {
		switch kind := part.Get("type").Text(); {
		case part.IsScalar():
			texts = append(texts, part.Text())
		case slices.Contains([]string{"text", "input_text", "output_text", "refusal"}, kind):
			texts = append(texts, First(part, "text", "refusal").Text())
		case !slices.Contains([]string{"thinking", "redacted_thinking", "reasoning"}, kind):
			b.LeaveOut(cmp.Or(kind, "a part with no type"))
		}
	}
	return strings.Join(texts, "\n")
}

// ResultText is Text for a call's result, which a logger may have decoded from JSON.
func (b *Builder) ResultText(content jsonv.Value) string {
	isPart := func(part jsonv.Value) bool { return part.Has("type") }
	if content.Kind() == jsonv.KindObject || content.Len() > 0 && !slices.ContainsFunc(content.Items(), isPart) {
		return content.String()
	}
	return b.Text(content)
}
