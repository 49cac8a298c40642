package figure_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"scn/stdlib/figure"
)

func values(text string) string {
	var found []string
	for _, f := range figure.Find(text) {
		for _, value := range f.Values {
			found = append(found, value.Text())
		}
	}
	return strings.Join(found, " ")
}

func TestFind(t *testing.T) {
	for _, c := range [][2]string{
		{"your balance is -$84.50, or $-3, or -eur 7.", "-84.5 -3 -7"},
		{"it is –5 degrees, and (-2) at night", "-5 -2"},
		{"take .25 mg. then wait...5 days", "0.25 5"},
		{"18kg at 3pm on the 14th, for 184eur or usd200, at 90km/h", "18 3 14 184 200 90"},
		{"12,50 €, 1.234,56 €, 1.234.567 € and 0,125 l", "12.5 1234.56 1234567 0.125"},
		{"$1,200.00, 1,234,567, 1,20,000 and 1'200", "1200 1234567 120000 1200"},
		{"合計は1，200円、1万2000円、1.5万円、3億5千万円、1万2,500円、2千円", "1200 12000 15000 350000000 12500 2000"},
		{"気温は-5度で、3時-5時は3，4人", "-5 3 5 3 4"},
		{"10-20 days, 5–7, $10-$20, 10%-15%, 3pm-5pm, 1 - 2, a 2-3-day trip", "10 20 5 7 10 20 10 15 3 5 1 2 2 3"},
		{"in total—5 items\n- 6 more\n--7", "5 6 7"},
		{"a 1200-euro fee for a 10-year-old", "1200 10"},
		{"2 million, or 5k", "2 2000000 5000"},
		{"ids 1,2,3 and [4,5] and 2048,2049", "1 2 3 4 5 2048 2049"},
		{"2027-01-04  -84.50  coffee, 3°c -5°c, -**$7**, **total**–$25", "-84.5 3 -5 -7 25"},
		{"マイナス5度、▲500円、▲3%", "-5 -500 3"},
		{"ord-17,50\nlamp,12,300\n[120,250,300] [1,200]", "50 12 300 120 250 300 1200"},
		{"a 3-bed flat, a 5-kg bag, lamp x2, 1013hpa, 500-1000, call 555-1234", "3 5 2 1013 500 1000"},
		{"lamps (1) and desks (2) are in", "1 2"},
		{"1,2,3万5000円", "1 2 35000"},
		{"1.5e-3 and 9007199254740993", "0.0015 9007199254740993"},
		{"1. check the app\n2. call 555\n**3.** wait\n4) done", "555"},
		{"(1) pay 30, then (2) leave", "30"},
		{"1.アプリを開く\n2.電話する", ""},
		{"42. that is the answer (7) says", "42 7"},
		{"the count is\n1.", "1"},

		{"7fa3c1 550e8400-e29b-41d4 12345678-abcd sf-2048 2048-b ord-10-20 v1.2 x_1 a1@b.c 14c 48213xq", ""},
		{"2027-01-04 2027-01 10:30 3/4 1.2.3 127.0.0.1 02134 555-123-4567 2027-01-04t10:00:00z", ""},
	} {
		if got := values(c[0]); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAnyWritingOfAnAmountIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		cents := random.Int64N(1 << random.IntN(40))
		exact, printer := big.NewRat(cents, 100), message.NewPrinter([]language.Tag{language.English, language.German}[random.IntN(2)])
		digits := printer.Sprintf("%.2f", float64(cents)/100)
		layout := []string{"it is %s.", "(€%s)", "%seur", "合計%s円です", "it is -$%s now", "**%s**"}[random.IntN(6)]
		if strings.Contains(layout, "-") {
			exact.Neg(exact)
		}
		text := fmt.Sprintf(layout, digits)
		if found := figure.Find(text); len(found) != 1 || found[0].Values[0].Rat().Cmp(exact) != 0 {
			t.Fatalf("%q is read as %s", text, values(text))
		}
	}
}

// FuzzFind checks that figures are in order, and that a text neither hides nor changes those of another paragraph.
func FuzzFind(f *testing.F) {
	for _, seed := range []string{"1. -$1,200.50–3万2千 [1,2] .5e+3 10-20kg", "12,50 € 184EUR 14th 3pm 7fa3c1 2 million 5k", "１，２００円 1\u202f234 +81-3-1234-5678 1'000 3/4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToLower(figure.PlainType(text))
		figures, end := figure.Find(text), 0
		for _, found := range figures {
			if found.Start < end || found.End <= found.Start || found.End > len(text) || len(found.Values) == 0 || !strings.ContainsAny(text[found.Start:found.End], "0123456789") {
				t.Fatalf("%+v is out of order, or no number", found)
			}
			if whole, plain := figure.Spelt(text[found.Start:found.End]); plain && len(found.Values) == 1 && found.End == len(text) && !whole.Equal(found.Values[0]) {
				t.Errorf("%s is read as %s", whole, found.Values[0])
			}
			end = found.End
		}
		longer := figure.Find(text + "\n\nand so it costs $84.50 in all")
		if n := len(figures); len(longer) != n+1 || longer[n].Values[0].Float() != 84.5 || n > 0 && fmt.Sprint(longer[:n]) != fmt.Sprint(figures) {
			t.Errorf("alone it has %v, and before another paragraph %v", figures, longer)
		}
	})
}
