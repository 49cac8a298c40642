package judge

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// passage is a text in which a quote is looked for, and the recorded texts that stand in it.
type passage struct {
	text    string
	holds   []stretch
	spelt   string // text without white space
	decoded string // likewise, with JSON's escapes undone
}

type stretch struct {
	Spot
	start, end int
	literal    bool // a backslash in it starts no escape
}

func plain(at Spot, text string) *passage {
	p := &passage{}
	p.write("", at, text, false)
	return p.ready()
}

// wholeCall spells a call as Conversation shows it, since a quote may run over its keys.
func wholeCall(call *trace.Call, at Spot) *passage {
	p := &passage{}
	member := func(key string, part Part, text string) {
		quote := `"`
		if value, err := jsonv.Parse(text); err == nil && value.Depth() > 0 {
			quote = ""
		}
		at.Part = part
		p.write(key+quote, at, text, quote != "")
		p.text += quote
	}
	member(`{"call":`, Tool, call.Name)
	member(`,"arguments":`, Arguments, call.RawArgs)
	switch {
	case call.Rejected == trace.NotRun:
		p.text += `,"not_run":true`
	case call.Failed:
		member(`,"error":`, Result, call.Result)
	default:
		member(`,"result":`, Result, call.Result)
	}
	p.text += "}"
	return p.ready()
}

func (p *passage) write(before string, at Spot, text string, literal bool) {
	start := len(p.text) + len(before)
	p.text, p.holds = p.text+before+text, append(p.holds, stretch{at, start, start + len(text), literal})
}

func (p *passage) ready() *passage {
	p.spelt, p.decoded = squeezed(p.text, nowhere), squeezed(p.text, p.hasEscapes)
	return p
}

// decoding says at which offsets of a text a backslash starts one of JSON's escapes.
type decoding func(offset int) bool

func nowhere(int) bool    { return false }
func everywhere(int) bool { return true }

func (p *passage) hasEscapes(offset int) bool {
	return !slices.ContainsFunc(p.holds, func(s stretch) bool { return s.literal && s.start <= offset && offset < s.end })
}

// find yields the part of each recorded text that the first occurrence of a quote covers.
func (p *passage) find(quote string) iter.Seq2[Spot, Mark] {
	return func(yield func(Spot, Mark) bool) {
		start, end := p.locate(quote)
		for _, s := range p.holds {
			if from, to := max(start, s.start), min(end, s.end); from < to && !yield(s.Spot, Mark{Start: from - s.start, End: to - s.start}) {
				return
			}
		}
	}
}

// locate gives the bytes of the text that a quote covers, which are none if it is not there.
// A judge may copy JSON with its escapes or without, and is not always shown the same ones.
func (p *passage) locate(quote string) (start, end int) {
	spelt, decoded := squeezed(quote, nowhere), squeezed(quote, everywhere)
	for _, reading := range []struct {
		quote, text string
		decoding    decoding
	}{{spelt, p.spelt, nowhere}, {spelt, p.decoded, p.hasEscapes}, {decoded, p.decoded, p.hasEscapes}, {decoded, p.spelt, nowhere}} {
		wanted := reading.quote
		from := strings.Index(reading.text, wanted)
		if from < 0 || wanted == "" {
			continue
		}
		read := 0
		for c := range characters(p.text, reading.decoding) {
			if read <= from {
				start = c.start
			}
			if read += len(c.text); read >= from+len(wanted) {
				return start, c.end
			}
		}
	}
	return 0, 0
}

func squeezed(text string, decode decoding) string {
	var out strings.Builder
	for c := range characters(text, decode) {
		out.WriteString(c.text)
	}
	return out.String()
}

// character is one character, and the bytes that spell it.
type character struct {
	text       string
	start, end int
}

var escape = regexp.MustCompile(`^\\(?:u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|u[[:xdigit:]]{4}|["\\/bfnrt])`)

// characters yields those that are not white space.
func characters(text string, decode decoding) iter.Seq[character] {
	return func(yield func(character) bool) {
		for start := 0; start < len(text); {
			_, size := utf8.DecodeRuneInString(text[start:])
			meant := text[start : start+size]
			if meant == `\` && decode(start) {
				if spelt := escape.FindString(text[start:]); spelt != "" {
					value, _ := jsonv.Parse(`"` + spelt + `"`)
					meant, size = value.Text(), len(spelt)
				}
			}
			if r, _ := utf8.DecodeRuneInString(meant); !unicode.IsSpace(r) && !yield(character{meant, start, start + size}) {
				return
			}
			start += size
		}
	}
}
