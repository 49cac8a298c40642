package grounding

import (
	"slices"
	"sort"
	"strings"

	"scn/stdlib/figure"
	"scn/stdlib/jsonv"
)

// scalar is a string, number or bool, made ready for many comparisons.
type scalar struct {
	value  jsonv.Value
	folded string
	plain  string   // folded, in plainType
	number string   // the fingerprint, if it is a number or a string that spells one
	inside *content // nil until needed
}

// content is what a text holds that is not found as whole words.
type content struct {
	figures []figure.Figure
	numbers map[string]bool // the fingerprints of their values
	parts   []string        // the dates and times of its timestamps, and the steps of its URLs' paths
}

func newScalar(value jsonv.Value) scalar {
	folded := Fold(value.Text())
	s := scalar{value: value, folded: folded, plain: plainType(folded)}
	if value.Kind() == jsonv.KindNumber {
		s.number = value.Fingerprint()
	} else if number, ok := figure.Spelt(s.plain); ok {
		s.number = number.Fingerprint()
	}
	return s
}

// equals compares whole values.
func (s *scalar) equals(other *scalar) bool {
	return s.folded == other.folded && s.folded != "" || s.number == other.number && s.number != ""
}

// holds reports whether s is the wanted value, or is a text that has it.
func (s *scalar) holds(wanted *scalar) bool {
	switch {
	case s.equals(wanted):
		return true
	case s.value.Kind() != jsonv.KindString || strings.TrimSpace(wanted.plain) == "":
		return false
	case wanted.number != "":
		return s.content().numbers[wanted.number] || slices.Contains(s.content().parts, wanted.plain)
	}
	return strings.Contains(s.plain, wanted.plain) && (s.hasWords(wanted.plain) || slices.Contains(s.content().parts, wanted.plain))
}

func (s *scalar) hasWords(words string) bool {
	for from := 0; ; from++ {
		i := strings.Index(s.plain[from:], words)
		if i < 0 {
			return false
		}
		from += i
		if end := from + len(words); standsAlone(s.plain, from, end) && !s.splitsFigure(from) && !s.splitsFigure(end) {
			return true
		}
	}
}

// splitsFigure reports whether an offset lies within a figure, as that of "$50" does in "-$50".
func (s *scalar) splitsFigure(offset int) bool {
	figures := s.content().figures
	next := sort.Search(len(figures), func(i int) bool { return figures[i].End > offset })
	return next < len(figures) && figures[next].Start < offset
}

func (s *scalar) content() *content {
	if s.inside != nil {
		return s.inside
	}
	c := &content{figures: figure.Find(s.plain)}
	for _, f := range c.figures {
		if c.numbers == nil {
			c.numbers = map[string]bool{}
		}
		for _, value := range f.Values {
			c.numbers[value.Fingerprint()] = true
		}
	}
	if strings.Contains(s.plain, ":") {
		for _, found := range timestamp.FindAllStringSubmatch(s.plain, -1) {
			c.parts = append(c.parts, found[1:]...)
		}
		for _, found := range urlPath.FindAllStringSubmatch(s.plain, -1) {
			for step := range strings.SplitSeq(strings.TrimRight(found[1], ".,;:!"), "/") {
				c.parts = append(c.parts, step, fileExtension.ReplaceAllString(step, ""))
			}
		}
	}
	s.inside = c
	return c
}
