package hclout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"scn/interp/term"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/syntax"
	"scn/stdlib/jsonv"
)

var (
	bareKey = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// templateStart is what would start an interpolation or a directive, with the marks before it.
	templateStart = regexp.MustCompile(`[$%]+\{`)
)

// member writes the value of an attribute or a key, which are the places where a heredoc can stand.
func member(name string, v jsonv.Value, indent string) string {
	if v.Kind() == jsonv.KindString {
		if source, ok := heredoc(v.Text(), indent); ok {
			return source
		}
	}
	return value(v, indent, width-len(indent)-len(name+" = "))
}

// value writes on one line what fits in room, and anything else an item to a line.
func value(v jsonv.Value, indent string, room int) string {
	if v.Len() == 0 || v.Size() <= room {
		if source := inline(v); v.Len() == 0 || len(source) <= room {
			return source
		}
	}
	inner := indent + step
	var out strings.Builder
	if v.Kind() == jsonv.KindArray {
		for _, item := range v.Items() {
			out.WriteString(inner + value(item, inner, width-len(inner)) + ",\n")
		}
		return "[\n" + out.String() + indent + "]"
	}
	for name, item := range v.Members() {
		out.WriteString(inner + key(name) + " = " + member(name, item, inner) + "\n")
	}
	return "{\n" + out.String() + indent + "}"
}

func inline(v jsonv.Value) string {
	items := make([]string, v.Len())
	for i, item := range v.Items() {
		items[i] = inline(item)
		if v.Kind() == jsonv.KindObject {
			items[i] = key(v.Keys()[i]) + " = " + items[i]
		}
	}
	switch kind := v.Kind(); {
	case kind == jsonv.KindString:
		return quote(v.Text())
	case kind == jsonv.KindArray:
		return "[" + strings.Join(items, ", ") + "]"
	case len(items) > 0:
		return "{ " + strings.Join(items, ", ") + " }"
	case kind == jsonv.KindNumber && v.Text()[0] == '-' && v.Float() == 0: // negating zero would lose the sign
		return "jsondecode(" + quote(v.Text()) + ")"
	}
	return v.String()
}

func key(name string) string {
	if bareKey.MatchString(name) && !slices.Contains([]string{"for", "null", "true", "false"}, name) {
		return name
	}
	return quote(name)
}

// legible runes need no escape. The joiners are part of emoji, and of words in Persian and Indic scripts.
func legible(r rune) bool { return unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) }

func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			out.WriteString(`\` + `"\nrt`[i:i+1])
		case legible(r):
			out.WriteRune(r)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
	}
	if hasManyMarks(text, "$%") {
		return `"` + escapeMarks(out.String()) + `"`
	}
	return `"` + templateStart.ReplaceAllStringFunc(out.String(), func(marks string) string {
		if len(marks) == len("${") {
			return marks[:1] + marks
		}
		return escapeMarks(marks) // doubling is ambiguous in a run
	}) + `"`
}

func escapeMarks(text string) string {
	return strings.NewReplacer("$", `\u0024`, "%", `\u0025`).Replace(text)
}

// hasManyMarks reports whether a text would be slow to parse. HCL's parser cuts a string at each $ and %,
// and a heredoc also at each line end, and takes quadratic time to join the pieces. It does not cut at an escape.
func hasManyMarks(text, marks string) bool {
	const mostMarks = 1000
	n := 0
	for _, mark := range marks {
		n += strings.Count(text, string(mark))
	}
	return n > mostMarks
}

// heredoc writes a text of several lines, or one full of quotes, if it reads
// back the same and has nothing that an editor would hide or trim.
func heredoc(text, indent string) (source string, ok bool) {
	const shortest, manyQuotes = 40, 6
	if len(text) < shortest || hasManyMarks(text, "$%\n") || !strings.Contains(strings.TrimSpace(text), "\n") && strings.Count(text, `"`) < manyQuotes ||
		strings.ContainsFunc(text, func(r rune) bool { return !legible(r) && r != '\n' && r != '\t' }) {
		return "", false
	}
	if term.Alters(text) { // when it is printed, by escapes that only a quoted string reads back
		return "", false
	}
	lines := strings.Split(strings.NewReplacer("${", "$${", "%{", "%%{").Replace(text), "\n")
	for i, line := range lines {
		if strings.TrimRightFunc(line, unicode.IsSpace) != line {
			return "", false
		} else if line != "" {
			lines[i] = indent + step + line
		}
	}
	source = "<<-EOT\n" + strings.Join(lines, "\n") + "\n" + indent + "EOT"
	file, ok := syntax.Parse("", "text = "+source, &diag.List{})
	if !ok {
		return "", false
	}
	read, err := (&eval.Evaluator{}).Eval(file.Body.Attributes["text"].Expr, nil)
	return source, err == nil && read.Text() == text
}
