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
		{`"SF-2048"`, []string{"(sf-2048).", "荷物SF-2048は", "SF\u20112048", "ＳＦ－２０４８", "/track/SF-2048", "SF–2048", "a,SF-2048,50"}, []string{"SF-20481", "XSF-2048", "SF-2048-B", "SF 2048"}},
		{`2048`, []string{"2048", "#2048,", "2,048.00", "2\u202f048", "２０４８個", "a 2048-euro fee", "1，2048", "2048kg", "http://a.example/v1/2048.pdf"}, []string{"SF-2048", "2048-B", "-2048", "2048.5", "12,048", "1.2048", "2048xq", "-$2048", "2万2048"}},
		{`-7`, []string{"at -7°", "\u22127"}, []string{"7", "3-7"}},
		{`"8276.23"`, []string{"$8,276.23", "8276,23 €"}, []string{"-8276.23", "8276.235"}},
		{`"02134"`, []string{"zip 02134"}, []string{"2134"}},
		{`"$50"`, []string{"it is $50."}, []string{"-$50", "$50.25"}},
		{`"2000円"`, []string{"２０００円です"}, []string{"1万2000円"}},
		{`"2027-01-04"`, []string{"2027-01-04T10:00:00Z"}, []string{"2027-01-045"}},
		{`"INV-7"`, []string{"See https://a.example/invoices/INV-7.pdf."}, []string{"https://a.example/INV-71.pdf", "INV-7.1"}},
		{`"10:30"`, []string{"at 10:30, or", "2027-01-04T10:30:00Z", "9:00-10:30", "10:30am"}, []string{"10:30:15", "110:30"}},
		{`"gift_card_1"`, []string{`gift\_card\_1`}, []string{"gift_card_12"}},
		{`"5 degrees"`, []string{"5 degrees"}, []string{"-5 degrees", "1,5 degrees", ".5 degrees"}},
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
