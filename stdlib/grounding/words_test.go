package grounding_test

import (
	"testing"

	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
)

func TestMentions(t *testing.T) {
	for _, c := range []struct {
		value   string
		in, out []string
	}{
		{`"SF-2048"`, []string{"(sf-2048).", "荷物SF-2048は", "SF\u20112048", "ＳＦ－２０４８", "/track/SF-2048"}, []string{"SF-20481", "XSF-2048", "SF-2048-B", "SF 2048"}},
		{`2048`, []string{"2048", "#2048,", "2,048.00", "2\u202f048", "２０４８個", "a 2048-euro fee", "1，2048"}, []string{"SF-2048", "2048-B", "-2048", "2048.5", "12,048", "1.2048", "2048kg"}},
		{`-7`, []string{"at -7°", "\u22127"}, []string{"7", "3-7"}},
		{`"10:30"`, []string{"at 10:30, or"}, []string{"10:30:15", "110:30"}},
		{`"O'Neil"`, []string{"Ms O’Neil's"}, []string{"O'Neill"}},
		{`"Straße"`, []string{"STRASSE"}, []string{"Hauptstraße"}},
		{`"transit"`, []string{"in transit"}, []string{"in_transit", "transits"}},
		{`"東京"`, []string{"東京都は雨"}, []string{"京都"}},
		{`" "`, nil, []string{"a b"}},
	} {
		value, _ := jsonv.Parse(c.value)
		for i, text := range append(c.in, c.out...) {
			if want := i < len(c.in); grounding.Mentions(text, value) != want {
				t.Errorf("%q mentions %s: want %v", text, c.value, want)
			}
		}
	}
}
