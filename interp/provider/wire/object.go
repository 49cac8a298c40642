package wire

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"scn/stdlib/jsonv"
)

// Members yields the members of an object that are not null, in one pass.
func Members(object gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		if object.IsObject() {
			object.ForEach(func(key, value gjson.Result) bool { return value.Type == gjson.Null || yield(key.Str, value) })
		}
	}
}

// Objects yields the objects in a list, in one pass.
func Objects(list gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if list.IsArray() {
			list.ForEach(func(_, item gjson.Result) bool { return !item.IsObject() || yield(item) })
		}
	}
}

// Text is a string that arrives in pieces. They are joined before they are
// unescaped, since a server may split a character between two of them.
type Text struct{ escaped []byte }

// Add appends a JSON string. Anything else is ignored.
func (t *Text) Add(piece gjson.Result) { t.escaped = append(t.escaped, inside(piece)...) }

// Is reports whether the text so far is spelt exactly as piece is.
func (t *Text) Is(piece gjson.Result) bool { return string(t.escaped) == inside(piece) }

// IsObject reports whether the text so far is one JSON object. It is quick to say no.
func (t *Text) IsObject() bool {
	end := bytes.TrimRight(t.escaped, ` \nrt`) // blanks, escaped or not
	return bytes.HasSuffix(end, []byte("}")) && IsObject(t.String())
}

// Empty reports whether nothing has been added.
func (t *Text) Empty() bool { return len(t.escaped) == 0 }

func (t *Text) String() string {
	if !slices.Contains(t.escaped, '\\') {
		return string(t.escaped)
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(t.escaped)), `"`+string(t.escaped)+`"`) // invalid Unicode becomes U+FFFD
	return string(text)
}

func inside(piece gjson.Result) string {
	if piece.Type != gjson.String {
		return ""
	}
	return piece.Raw[1 : len(piece.Raw)-1]
}

// Object is a part of a turn, kept with its unknown members so that it can be
// sent back whole. The zero Object is empty.
type Object struct {
	members []member
	index   map[string]int // only once there are too many members to scan
}

type member struct {
	key  string
	raw  string // the value as JSON, unless it is text
	text Text
}

const largestScannedObject = 16

// ObjectOf copies the members of a JSON object that are not null.
func ObjectOf(object gjson.Result) *Object {
	o := &Object{}
	for key, value := range Members(object) {
		o.Set(key, value.Raw)
	}
	return o
}

func (o *Object) find(key string) *member {
	if o.index != nil {
		if i, ok := o.index[key]; ok {
			return &o.members[i]
		}
		return nil
	}
	for i := range o.members {
		if o.members[i].key == key {
			return &o.members[i]
		}
	}
	return nil
}

func (o *Object) ensure(key string) *member {
	if m := o.find(key); m != nil {
		return m
	}
	if o.members == nil {
		o.members = make([]member, 0, 4)
	}
	o.members = append(o.members, member{key: key})
	if len(o.members) > largestScannedObject {
		if o.index == nil {
			o.index = map[string]int{}
		}
		for i := len(o.index); i < len(o.members); i++ {
			o.index[o.members[i].key] = i
		}
	}
	return &o.members[len(o.members)-1]
}

// Set gives key a value that is written as JSON.
func (o *Object) Set(key, raw string) { *o.ensure(key) = member{key: key, raw: raw} }

// SetText gives key a string.
func (o *Object) SetText(key, text string) { o.Set(key, quote(text)) }

// Delete removes key.
func (o *Object) Delete(key string) {
	o.members, o.index = slices.DeleteFunc(o.members, func(m member) bool { return m.key == key }), nil
}

// Extend adds a piece to the string at key.
func (o *Object) Extend(key string, piece gjson.Result) {
	m := o.ensure(key)
	if m.raw != "" {
		m.text.Add(gjson.Parse(m.raw))
		m.raw = ""
	}
	m.text.Add(piece)
}

// Text returns the string at key, or "" if there is none.
func (o *Object) Text(key string) string {
	m := o.find(key)
	switch {
	case m == nil:
		return ""
	case m.raw == "":
		return m.text.String()
	}
	return gjson.Parse(m.raw).Str
}

// Get returns the value that was Set at key.
func (o *Object) Get(key string) gjson.Result {
	if m := o.find(key); m != nil {
		return gjson.Parse(m.raw)
	}
	return gjson.Result{}
}

// JSON returns the object as JSON.
func (o *Object) JSON() string { return string(new(Writer).Object(o).Bytes) }

// Object writes an object.
func (w *Writer) Object(o *Object) *Writer { return w.Raw("{").Members(o).Raw("}") }

// Members writes the members of o into the object that is being written.
func (w *Writer) Members(o *Object) *Writer {
	for i := range o.members {
		m := &o.members[i]
		w.Key(m.key)
		if m.raw == "" {
			w.Quote(m.text.String())
		} else {
			w.Received(m.raw)
		}
	}
	return w
}

// Received writes JSON that a server sent, on one line and without the broken
// Unicode for which the same server would reject it.
func (w *Writer) Received(raw string) *Writer {
	if strings.Contains(raw, "\n") || strings.Contains(raw, `\u`) || !utf8.ValidString(raw) {
		if tidy, err := jsontext.AppendFormat(nil, raw, Lenient()); err == nil {
			return w.Copy(tidy)
		}
	}
	return w.Raw(raw)
}

// Lenient lets through what a model may get wrong within valid framing, so that it can be scored.
func Lenient() jsontext.Options {
	return json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func quote(text string) string { return jsonv.String(text).String() }
