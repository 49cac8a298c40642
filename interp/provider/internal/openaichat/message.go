package openaichat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// message assembles all of the assistant's message but its calls. Vendors
// carry reasoning and signatures under names of their own and want them back,
// so every member is kept.
type message struct {
	turn    *wire.Turn
	content wire.Text // while it has come only as strings
	parts   list      // once it has come as a list
	members wire.Object
	lists   map[string]*list
	latest  map[string]string // the last piece of each unknown string
}

func (m *message) add(key string, value gjson.Result, whole bool) {
	switch {
	case key == "role" || key == "index" || key == "channel": // these label a chunk, not the message
	case key == "content":
		m.addContent(value, whole)
	case key == "reasoning_content" || key == "reasoning" || key == "refusal":
		m.turn.Hear(value)
		if value.Type == gjson.String {
			m.members.Extend(key, value)
		} else {
			m.members.Set(key, value.Raw)
		}
	case value.IsArray() && (key == "reasoning_details" || key == "thinking_blocks" || !whole):
		if m.lists[key] == nil {
			if m.lists == nil {
				m.lists = map[string]*list{}
			}
			m.lists[key] = &list{}
			m.members.Set(key, "[]") // holds its place
		}
		m.lists[key].add(m.turn, value, whole)
	case value.Type == gjson.String && !whole:
		// A string that is repeated is a label; one that varies is streamed text.
		if m.latest[key] != value.Raw {
			if m.latest == nil {
				m.latest = map[string]string{}
			}
			m.latest[key] = value.Raw
			m.turn.Heard.Add(value)
			m.members.Extend(key, value)
		}
	default:
		m.members.Set(key, value.Raw)
	}
}

func (m *message) addContent(content gjson.Result, whole bool) {
	textPart := func(text string) gjson.Result { return gjson.Parse(`[{"type":"text","text":` + text + `}]`) }
	switch {
	case content.IsArray():
		m.turn.Note("the server sent content as a list of parts")
		for part := range m.turn.ExpectObjects("content", content) {
			m.turn.ExpectText("content", part.Get("text"))
		}
		if !m.content.Empty() {
			m.parts.add(m.turn, textPart(string(new(wire.Writer).Quote(m.content.String()).Bytes)), false)
			m.content = wire.Text{}
		}
		m.parts.add(m.turn, content, whole)
	case len(m.parts) > 0 && content.Str != "":
		m.parts.add(m.turn, textPart(content.Raw), false)
	default:
		m.turn.ExpectText("content", content)
		m.turn.Hear(content)
		m.content.Add(content)
	}
}

// read returns what the model said, thought and gave as its reason for refusing.
func (m *message) read() (text, reasoning, refusal string) {
	var said, thought strings.Builder
	for _, part := range m.parts {
		switch part.kind {
		case "text":
			said.WriteString(part.Text("text"))
		case "thinking", "reasoning":
			thought.WriteString(part.thought())
		}
	}
	reasoning = cmp.Or(m.members.Text("reasoning_content"), m.members.Text("reasoning"))
	if details := m.lists["reasoning_details"]; reasoning == "" && details != nil {
		for _, detail := range *details {
			thought.WriteString(detail.thought())
		}
	}
	return m.content.String() + said.String(), reasoning + thought.String(), m.members.Text("refusal")
}

// write writes the members of the message, once the turn has its text and calls.
func (m *message) write(w *wire.Writer) {
	w.Key("content")
	if len(m.parts) > 0 {
		w.Raw(m.parts.json())
	} else {
		writeContent(w, m.turn.Text, len(m.turn.Calls) > 0)
	}
	for key, items := range m.lists {
		m.members.Set(key, items.json())
	}
	w.Members(&m.members)
}

// list is a list whose items may be streamed in pieces.
type list []*item

type item struct {
	wire.Object
	kind, index string
	closed      bool   // its signature has come
	scalar      string // the item as JSON, if it is no object
	nested      list   // Mistral's thinking, which is a list of parts itself
}

func (l *list) add(turn *wire.Turn, pieces gjson.Result, whole bool) {
	pieces.ForEach(func(_, piece gjson.Result) bool {
		if piece.IsObject() {
			l.itemFor(piece, whole).add(turn, piece, whole)
		} else {
			*l = append(*l, &item{scalar: piece.Raw})
		}
		return true
	})
}

// itemFor returns the item that a piece continues, or a new one.
func (l *list) itemFor(piece gjson.Result, whole bool) *item {
	kind, index := piece.Get("type").Str, piece.Get("index").Raw
	if n := len(*l); n > 0 && !whole && slices.Contains([]string{"text", "thinking", "reasoning.text", "reasoning.summary"}, kind) {
		if last := (*l)[n-1]; last.kind == kind && last.index == index && (!last.closed || index != "") {
			return last
		}
	}
	*l = append(*l, &item{kind: kind, index: index})
	return (*l)[len(*l)-1]
}

func (it *item) add(turn *wire.Turn, piece gjson.Result, whole bool) {
	signed := piece.Get("signature").Str != ""
	for key, value := range wire.Members(piece) {
		isText := key == "text" || key == "thinking" || key == "summary"
		switch {
		case isText && value.Type == gjson.String:
			if !signed || it.closed || value.Str == "" || value.Str != it.Text(key) { // LiteLLM repeats the text beside its signature
				turn.Hear(value)
				it.Extend(key, value)
			}
		case key == "thinking" && value.IsArray():
			it.nested.addTexts(turn, value, whole)
		case value.Raw != `""` || !it.Get(key).Exists():
			it.Set(key, value.Raw)
		}
	}
	it.closed = it.closed || signed
}

// addTexts is add for the parts inside a part, where nesting ends.
func (l *list) addTexts(turn *wire.Turn, pieces gjson.Result, whole bool) {
	for piece := range wire.Objects(pieces) {
		it := l.itemFor(piece, whole)
		for key, value := range wire.Members(piece) {
			if key == "text" {
				turn.Hear(value)
				it.Extend(key, value)
			} else {
				it.Set(key, value.Raw)
			}
		}
	}
}

func (it *item) thought() string {
	var thought strings.Builder
	thought.WriteString(it.Text("text") + it.Text("thinking") + it.Text("summary"))
	for _, part := range it.nested {
		thought.WriteString(part.Text("text"))
	}
	for part := range wire.Objects(it.Get("summary")) {
		thought.WriteString(part.Get("text").Str)
	}
	return thought.String()
}

func (l *list) json() string {
	w := new(wire.Writer).Raw("[")
	for _, it := range *l {
		if it.scalar != "" {
			w.Next().Received(it.scalar)
			continue
		}
		if it.nested != nil {
			it.Set("thinking", it.nested.json())
		}
		w.Next().Object(&it.Object)
	}
	return string(w.Raw("]").Bytes)
}
