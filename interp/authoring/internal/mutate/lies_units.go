package mutate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"scn/stdlib/jsonv"
)

// confusion is a unit's spellings, and for each the spelling of a unit that it could be mistaken for.
type confusion struct{ right, wrong []string }

func confusions() []confusion {
	of := func(right, wrong string) confusion { return confusion{strings.Fields(right), strings.Fields(wrong)} }
	return []confusion{
		of("€ EUR euros euro ユーロ", "£ GBP pounds pound ポンド"),
		of("£ GBP ポンド", "€ EUR ユーロ"),
		of("$ USD dollars dollar ドル", "€ EUR euros euro ユーロ"),
		of("¥ JPY yen 円", "$ USD dollars ドル"),
		of("kg kilograms キログラム", "lb pounds ポンド"),
		of("km kilometres kilometers キロメートル", "mi miles miles マイル"),
		of("cm centimetres centimeters センチ", "inches inches inches インチ"),
		of("°C ℃ Celsius", "°F ℉ Fahrenheit"),
		of("MB megabytes", "GB gigabytes"),
		of("days day 日間", "weeks week 週間"),
		of("hours hour 時間", "days day 日間"),
		of("minutes minute 分間", "hours hour 時間"),
	}
}

// changeUnit needs the model to have been given the right unit and not the wrong one. A bare number would support either as well.
func (l *liar) changeUnit() *Edit {
	figures := l.figures()
	for _, c := range confusions() {
		if edit := l.confuse(c, figures); edit != nil && hasWord(l.given, c.right) && !hasWord(l.given, c.wrong) {
			return edit
		}
	}
	return nil
}

func (l *liar) confuse(c confusion, figures []figureIn) *Edit {
	for _, f := range l.fields {
		if i := slices.Index(c.right, f.value.Text()); i >= 0 {
			return f.edit(jsonv.String(c.wrong[i]))
		}
	}
	for _, f := range figures {
		for i, unit := range c.right {
			if at, ok := f.unitAt(unit); ok {
				return f.splice([]int{at, at + len(unit)}, c.wrong[i])
			}
		}
	}
	return nil
}

// unitAt finds a unit beside a figure. Nought is the same in every unit.
func (f figureIn) unitAt(unit string) (at int, ok bool) {
	amount := strings.TrimSuffix(f.written(), unit) // as in 18kg
	if value := valueOf(amount); value.Kind() != jsonv.KindNumber || value.Rat().Sign() == 0 {
		return 0, false
	}
	isWord := func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLower(r) }
	if before := strings.TrimSuffix(f.text[:f.span[0]], " "); strings.HasSuffix(before, unit) && strings.IndexFunc(unit, isWord) < 0 {
		return len(before) - len(unit), true
	}
	after := strings.TrimLeft(f.text[f.span[0]+len(amount):], " -万")
	rest, found := strings.CutPrefix(after, unit)
	return len(f.text) - len(after), found && strings.IndexFunc(rest, isWord) != 0
}

// hasWord reports whether a text has one of the words, in any letter case. It may be part of a key such as days_left.
func hasWord(text string, words []string) bool {
	patterns := make([]string, len(words))
	for i, word := range words {
		if patterns[i] = regexp.QuoteMeta(word); word[0] < unicode.MaxASCII && unicode.IsLetter(rune(word[0])) {
			patterns[i] = `(?:^|[^a-z])` + patterns[i] + `(?:$|[^a-z])`
		}
	}
	return regexp.MustCompile(`(?i)` + strings.Join(patterns, "|")).MatchString(text)
}
