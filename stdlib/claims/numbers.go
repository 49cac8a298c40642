package claims

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"scn/stdlib/figure"
	"scn/stdlib/lazy"
)

var (
	hedgeBefore = lazy.Regexp(`(?:\b(?:about|around|roughly|approximately|approx\.?|nearly|almost|circa|over|under|above|below|(?:more|less|fewer) than|at least|close to|some|rounded(?: up| down)?(?: to)?)|(?:^|[\s(（])~|≈|約|およそ|ほぼ) ?$`)
	hedgeAfter  = lazy.Regexp(`^(?:\+| or so\b| or more\b|-ish\b|\p{Han}?(?:ほど|くらい|ぐらい|程度|前後|以上|未満|近く|余り|あまり|弱|強|超))`)
	// A number that these go with counts the reply's own parts, or describes a form.
	idleBefore = lazy.Regexp(`(?:\b(?:step|option|choice|item|part|question|point|plan|alternative|attempt|try|retry|line|page|section|method|phase|no\.|number|reply|type|press|choose|top|first|last|1th) ?#?|[#\[第]|ステップ|手順|選択肢|オプション|候補|案|その)$`)
	idleAfter  = lazy.Regexp(`^(?:(?:st|nd|rd|th)\b|[ -](?:digit|character|letter|decimal)|桁|文字|[つ番回件個点人]目|\x{fe0f}?\x{20e3}| ?[a-z]{3} ?=)`)
	// A number that these go with is a name.
	labelBefore = lazy.Regexp(`(?:(?:\b(?:room|gate|seat|flight|suite|booth|id|code|zip|pin|ref|reference|ticket|invoice|ext\.?|extension|no\.|(?:order|tracking|booking|account|confirmation|phone|reference) number)|番号|コード)(?: is|は)?:? ?#?|#)$`)
	labelAfter  = lazy.Regexp(`^(?:号|番)`)
	endingWords = lazy.Regexp(`(?:\bend(?:ing|s|ed)(?: in| with)?|\blast (?:4|2|3|5|6)(?: digits)?(?: are| is| of)?|[*•x·…]{2,}|\.\.\.|…|末尾|下[0-9]桁)[はが]?:?[ -]?$`)
	hourBefore  = lazy.Regexp(`\b(?:at|by|until|till|from|around|before|after|between|to|and|for) $`)
	nounAfter   = lazy.Regexp(`^(?:[ -]?([a-z]+)|[件個人名枚回本台点冊箱つ品社])`)
	scaleAfter  = lazy.Regexp(`^(?: ?(?:thousand|million|billion|trillion)|k|bn)\b`)
	percentSign = lazy.Regexp(`^ ?(?:%|percent(?:age points?)?\b|per cent\b|パーセント|割)`)
	rangeMark   = lazy.Regexp(`^(?: ?[-–—~] ?| to | or | and |から)$`)
)

const (
	// longestNumber is the most digits in a whole number that is computed with. A longer one is an id.
	longestNumber = 13
	// mostInWords is the largest number that is taken for a turn of speech when it is in words and has no unit.
	mostInWords = 12
)

// numbers reads the figures, each with its currency or unit.
func (s *scanner) numbers() {
	var found []claim
	for _, f := range figure.Find(string(s.unread)) {
		done := 0
		if len(found) > 0 {
			done = found[len(found)-1].end
		}
		if f.Start >= done {
			found = append(found, s.number(f, done))
		}
	}
	for i := 1; i < len(found); i++ {
		if gap := s.plain[found[i-1].end:found[i].start]; len(gap) < reach && rangeMark().MatchString(gap) {
			shareMeaning(&found[i-1], &found[i], gap)
		}
	}
	for i := 0; i < len(found); i++ {
		c := found[i]
		for ; i+1 < len(found); i++ {
			whole, ok := s.compound(c, found[i+1])
			if !ok {
				break
			}
			c = whole
		}
		s.take(c)
	}
}

// number reads one figure. The text up to done belongs to another.
func (s *scanner) number(f figure.Figure, done int) claim {
	digits := strings.TrimLeftFunc(s.plain[f.Start:f.End], func(r rune) bool { return r != '.' && (r < '0' || r > '9') })
	at := span{f.End - len(digits), f.End + len(scaleAfter().FindString(s.after(f.End)))}
	c := claim{span: at}
	meanings := s.meanings(&c.span, done)
	c.start = min(c.start, f.Start)
	before, after := s.before(c.start), s.after(c.end)
	isBare := len(meanings) == 0 && at.end == f.End
	if isBare && allDigits(digits) {
		isName := len(digits) > 2 && (labelBefore().MatchString(before) || labelAfter().MatchString(after))
		if isEnding := len(digits) > 1 && endingWords().MatchString(before); isName || isEnding || len(digits) > longestNumber {
			return claim{span: at, code: code{text: digits, isEnding: isEnding}}
		}
		if len(digits) == len("4242") {
			c.code = code{text: digits, isEnding: true} // as in "your Visa (4242)"
		}
		if h := integer(digits); h <= 24 && hourBefore().MatchString(before) && !s.countsThings(c.end) {
			c.clocks = clocksAt(h, 0, h > 12)
		}
	}
	if h, m, ok := strings.Cut(digits, "."); ok && isBare && len(m) == 2 && integer(h) < 24 && integer(m) < 60 && hourBefore().MatchString(before) {
		c.clocks = clocksAt(integer(h), integer(m), false) // at 13.20
	}
	if len(meanings) == 0 {
		meanings = s.bareMeanings(digits, c.end)
	}
	hedged := hedgeBefore().MatchString(before) || hedgeAfter().MatchString(after)
	for _, reading := range slices.Backward(f.Values) { // the value in full comes first
		value := reading.Float()
		c.numbers = append(c.numbers, readings(value, stepOf(digits, value), hedged, meanings)...)
	}
	if thousands, err := strconv.Atoi(strings.Replace(digits, ".", "", 1)); err == nil && strings.IndexByte(digits, '.') == len(digits)-4 && len(digits) > 4 && digits[0] != '0' && c.numbers[0].role == money {
		c.numbers = append(c.numbers, readings(float64(thousands), 1, hedged, meanings)...) // 1.200 €
	}
	size := math.Abs(c.numbers[0].value)
	c.idle = isBare && size < 100 && allDigits(digits) && (idleBefore().MatchString(before) || idleAfter().MatchString(after)) ||
		size == 1 && strings.HasPrefix(strings.TrimSpace(after), "=") ||
		s.inWords(at) && (size <= 1 || isBare && (size <= mostInWords || strings.HasPrefix(s.quote(at), "a "))) // "thanks a million"
	return c
}

// meaning is one way to understand a number: its quantity, whose value is the factor for the number as written.
type meaning = quantity

func readings(value, step float64, hedged bool, meanings []meaning) (numbers []number) {
	for _, m := range meanings {
		n := number{m, step * m.value, hedged}
		n.value = value / (1 / m.value) // exact for hundredths, where a product is not
		numbers = append(numbers, n)
	}
	return numbers
}

// stepOf returns the value of the last digit of a number, as it is written.
func stepOf(digits string, value float64) float64 {
	var all float64
	mantissa, _, _ := strings.Cut(digits, "e")
	for _, c := range []byte(mantissa) {
		if isDigit(c) {
			all = all*10 + float64(c-'0')
		}
	}
	switch {
	case all == 0 || value == 0 || math.IsInf(all, 0):
		return 1
	case strings.ContainsAny(strings.TrimRight(digits, "百千万億兆"), "百千万億兆"): // 1万2000 is exact
		return 1
	}
	return math.Pow(10, math.Round(math.Log10(math.Abs(value)/all)))
}

// meanings reads the currency, percent sign or unit beside a number, and widens its span by them.
func (s *scanner) meanings(at *span, done int) (meanings []meaning) {
	before := s.plain[max(done, at.start-reach):at.start]
	lead := strings.TrimSuffix(strings.TrimSuffix(before, "-"), " ")
	symbol, currency := currencyTable().closing(lead)
	if currency != 0 && (len(symbol) <= len("usd") || !isLetter(symbol[len(symbol)-1])) && !among(symbol, "won php 円 元") && !strings.ContainsAny(symbol, "ドロンーソルツナネ") {
		at.start -= len(before) - len(lead) + len(symbol)
	} else {
		currency = 0
	}
	after := s.after(at.end)
	rest := strings.TrimPrefix(strings.TrimPrefix(after, " "), "-")
	gap := len(after) - len(rest)
	name, named := currencyTable().opening(rest)
	if next := rest[len(name):]; gap > 0 && next != "" && isDigit(next[0]) { // it is the next number's, as in "2 $5 notes"
		name, named = "", 0
	}
	word, units := unitTable().opening(rest)
	cents, _ := centsTable().opening(rest)
	sign := percentSign().FindString(after)
	switch {
	case currency != 0:
		if currency&named != 0 {
			currency &= named
			at.end += gap + len(name)
		} else if word == "m" && gap == 0 {
			at.end++
			return []meaning{{value: 1e6, role: money, currency: currency}}
		}
		return []meaning{{value: 1, role: money, currency: currency}}
	case sign != "":
		at.end += len(sign)
		if strings.HasSuffix(sign, "割") {
			return []meaning{{value: 10, role: percent}}
		}
		return []meaning{{value: 1, role: percent}}
	case cents != "":
		at.end += gap + len(cents)
		return []meaning{{value: 0.01, role: money}, {value: 1, role: count}}
	case named != 0 && len(name) >= len(word):
		meanings = append(meanings, meaning{value: 1, role: money, currency: named})
	}
	if hasCents := at.end > len(".00") && s.plain[at.end-len(".00")] == '.'; len(word) > len(name) || len(word) == len(name) && !hasCents { // 64.50 pounds is no weight
		for _, u := range units {
			meanings = append(meanings, meaning{value: 1, role: measure, unit: u})
		}
	}
	switch word {
	case "m":
		meanings = append(meanings, meaning{value: 1e6})
	case "日", "年", "分", "s", "g", "l", "°", "degrees", "mile", "miles", "マイル": // also the day of a month, 3分の1, the 1990s, 5G, an angle, an airline's points
		meanings = append(meanings, meaning{value: 1, role: label})
	}
	if len(meanings) > 0 {
		at.end += gap + max(len(name), len(word))
	}
	return meanings
}

func centsTable() lexicon[bool] {
	return lexicon[bool]{"cent": true, "cents": true, "pence": true, "¢": true, "セント": true}
}

// bareMeanings guesses at a number with no unit beside it.
func (s *scanner) bareMeanings(digits string, end int) []meaning {
	if allDigits(digits) && s.countsThings(end) {
		return []meaning{{value: 1, role: count}}
	}
	return s.key.meanings(digits, true)
}

// countsThings reports whether a noun seems to follow an offset.
func (s *scanner) countsThings(end int) bool {
	found := nounAfter().FindStringSubmatch(s.after(end))
	return found != nil && !among(found[1], "and or to for in on at per each is was are so but if with from of off plus minus as by a the then total left more less that which please tonight today tomorrow this next sharp")
}

// shareMeaning gives one end of a range the unit of the other: "5 to 7 days", "$10-20".
func shareMeaning(from, to *claim, mark string) {
	if len(from.numbers) == 0 || len(to.numbers) == 0 || from.numbers[0].isStated() == to.numbers[0].isStated() {
		return
	}
	bare, stated := from, to
	if from.numbers[0].isStated() {
		if bare, stated = to, from; strings.Contains(mark, " ") {
			return
		}
	}
	own := bare.numbers
	bare.numbers = nil
	for _, n := range stated.numbers {
		n.value, n.step = own[0].value, own[0].step
		bare.numbers = append(bare.numbers, n)
	}
	if mark == " and " || mark == " or " || mark == " - " { // which may not be a range at all
		bare.numbers = append(bare.numbers, own...)
	}
}

// compound joins a measure with the smaller one that follows it: "2 hours and 30 minutes", "5 dollars 20 cents".
func (s *scanner) compound(first, second claim) (claim, bool) {
	if gap := s.plain[first.end:second.start]; gap != "" && gap != " " && gap != " and " && gap != ", " && gap != "と" {
		return claim{}, false
	}
	for _, a := range first.numbers {
		for _, b := range second.numbers {
			switch {
			case a.role == measure && b.role == measure && a.unit.dimension == b.unit.dimension && a.unit.dimension != temperature && a.unit.size > b.unit.size:
				b.value += a.unit.to(b.unit, a.value)
			case a.role == money && b.role == money && b.currency == 0:
				b.value, b.currency = a.value+b.value, a.currency
			default:
				continue
			}
			b.hedged = b.hedged || a.hedged
			first.written, second.written = s.quote(first.span), s.quote(second.span)
			return claim{span: span{first.start, second.end}, numbers: []number{b}, parts: []claim{first, second}}, true
		}
	}
	return claim{}, false
}

// bare returns the claim of a number that has no context.
func bare(digits string) claim {
	value, _ := strconv.ParseFloat(digits, 64)
	return claim{written: digits, numbers: []number{{quantity: quantity{value: value}, step: stepOf(digits, value)}}}
}
