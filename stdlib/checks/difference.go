package checks

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"scn/stdlib/jsonv"
)

const mostDifferences = 5

// Differences explains why got, which has this name, is not Equal to want: the
// first few paths at which they differ, and a count of the rest. It is empty if they are equal.
func Differences(name string, got, want jsonv.Value) []Reading {
	var c comparison
	c.values(name, got, want)
	switch rest := c.count - len(c.shown); {
	case rest == 1:
		return append(c.shown, Reading{name, "different at 1 more path"})
	case rest > 1:
		return append(c.shown, Reading{name, fmt.Sprintf("different at %d more paths", rest)})
	}
	return c.shown
}

type comparison struct {
	shown []Reading
	count int
}

func (c *comparison) note(path, format string, values ...jsonv.Value) {
	c.count++
	if c.count > mostDifferences {
		return
	}
	briefs := make([]any, len(values))
	for i, value := range values {
		briefs[i] = value.Brief()
	}
	c.shown = append(c.shown, Reading{path, fmt.Sprintf(format, briefs...)})
}

func (c *comparison) values(path string, got, want jsonv.Value) {
	switch kind := got.Kind(); {
	case got.Equal(want):
	case kind == want.Kind() && kind == jsonv.KindObject:
		c.objects(path, got, want)
	case kind == want.Kind() && kind == jsonv.KindArray:
		c.lists(path, got.Items(), want.Items())
	case kind == want.Kind() && kind == jsonv.KindString:
		got, want = fromTheirDifference(got.Text(), want.Text())
		fallthrough
	default:
		c.note(path, "%s, not %s", got, want)
	}
}

func (c *comparison) objects(path string, got, want jsonv.Value) {
	for key, wanted := range want.Members() {
		if item, has := got.Lookup(key); !has {
			c.note(path+selector(key), "missing, and should be %s", wanted)
		} else if !item.Equal(wanted) {
			c.values(path+selector(key), item, wanted)
		}
	}
	for key, item := range got.Members() {
		if !want.Has(key) {
			c.note(path+selector(key), "%s, and should not be there", item)
		}
	}
}

// lists sets aside the items that both end with, so that one item too many or too few is one difference.
func (c *comparison) lists(path string, got, want []jsonv.Value) {
	for len(got) > 0 && len(want) > 0 && got[len(got)-1].Equal(want[len(want)-1]) {
		got, want = got[:len(got)-1], want[:len(want)-1]
	}
	for i := range max(len(got), len(want)) {
		switch {
		case i >= len(got):
			c.note(path, "missing the item %s at [%s]", want[i], jsonv.Int(i))
		case i >= len(want):
			c.note(fmt.Sprintf("%s[%d]", path, i), "%s, and should not be there", got[i])
		case !got[i].Equal(want[i]):
			c.values(fmt.Sprintf("%s[%d]", path, i), got[i], want[i])
		}
	}
}

// selector writes the step to a key as CEL would.
func selector(key string) string {
	const digits, letters = "0123456789", "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if strings.IndexAny(key, letters) == 0 && strings.Trim(key, letters+digits) == "" {
		return "." + jsonv.Abridge(key)
	}
	return "[" + jsonv.String(key).Brief() + "]"
}

// fromTheirDifference drops most of a long start that two texts share, which would leave no room for the rest.
func fromTheirDifference(a, b string) (jsonv.Value, jsonv.Value) {
	const longStart, context = 80, 30
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	if shared < longStart {
		return jsonv.String(a), jsonv.String(b)
	}
	cut := shared - context
	for cut < shared && !utf8.RuneStart(a[cut]) {
		cut++
	}
	return jsonv.String("…" + a[cut:]), jsonv.String("…" + b[cut:])
}
