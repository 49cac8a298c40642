package claims

import (
	"strings"
	"unicode"

	"scn/stdlib/jsonv"
)

// field is what the keys around a JSON value say about it.
type field struct {
	name     string
	role     role
	currency currencies // in its key, or in a currency field around it
	units    []unit
	cents    bool // it counts hundredths
	isRate   bool // it may be a percentage
	isTime   bool
}

const (
	labelWords = "id ids uuid zip zipcode postcode postal phone tel sku isbn ref reference code cursor version room gate seat address four last4 year month day"
	countWords = "count qty quantity quantities units stock n num guests people pax items seats page pages limit offset"
	priceWords = "price prices amount amounts cost costs fee fees total subtotal balance fare charge charged refund refunded refundable paid due tax shipping discount tip deposit salary budget revenue"
	rateWords  = "rate discount tax vat tip interest margin share ratio probability chance humidity"
)

// member returns the field of a key inside f.
func (f field) member(key string) field {
	inner := field{name: key, currency: f.currency}
	words := keyWords(key)
	for i, word := range words {
		if word == "per" { // a price per day is not in days
			if inner.role == measure {
				inner.role, inner.units = unknown, nil
			}
			break
		}
		isLast := i == len(words)-1
		switch currency, units := currencyTable()[word], unitTable()[word]; {
		case among(word, "percent percentage pct"):
			inner.role = percent
		case isCents(word):
			inner.role, inner.cents = money, true
		case currency != 0 && len(units) == 0 && !among(word, "won rs kr rp rand dong"):
			if inner.role != money {
				inner.currency = 0
			}
			inner.role, inner.currency = money, inner.currency|currency
		case inner.role == money || inner.role == percent:
		case len(units) > 0 && namesUnit(word, words, i):
			inner.role, inner.units = measure, units
		case i > 0 && isLast && (word == "c" || word == "f"):
			inner.role, inner.units = measure, unitTable()["°"+word]
		case among(word, labelWords) && isLast, word == "number" && isLast && i > 0:
			inner.role = label
		case among(word, countWords):
			inner.role = count
		case among(word, priceWords):
			if inner.role == unknown || isLast && word != "total" && word != "due" {
				inner.role = price
			}
		}
		inner.isRate = inner.isRate || among(word, rateWords)
		inner.isTime = inner.isTime || among(word, "hour time start end open opens close closes from to")
	}
	if !isASCII(key) {
		inner.readJapanese(key)
	}
	if inner.role == unknown && (f.role == money || f.role == price) { // as in {"fees_eur": {"late": 5}}
		inner.role, inner.cents = price, f.cents
	}
	return inner
}

// namesUnit reports whether the name of a unit means one in a key, as "days" does, and "day", "min" or the "days" of "last_30_days" do not.
func namesUnit(word string, words []string, i int) bool {
	return len(word) > 1 && !among(word, "min second minute hour day night week month year foot degrees") && (i == 0 || !hasDigit(words[i-1]))
}

func (f *field) readJapanese(key string) {
	has := func(terms string) bool {
		for term := range strings.SplitSeq(terms, " ") {
			if strings.Contains(key, term) {
				return true
			}
		}
		return false
	}
	switch named := currenciesInScript(key); {
	case named != 0:
		f.role, f.currency = money, named
	case has("番号 コード"):
		f.role = label
	case has("率"):
		f.isRate = true
	case has("額 価 料 代 合計 残高"):
		f.role = price
	case has("数量 個数 件数 人数 在庫"):
		f.role = count
	}
}

// keyWords splits a key in snake case or camel case.
func keyWords(key string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range key {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// currencyField returns the currencies that an object's own members name, as {"currency": "USD"} does.
func currencyField(object jsonv.Value) (named currencies) {
	for key, value := range object.Members() {
		if value.Kind() == jsonv.KindObject {
			value = value.Get("code")
		}
		if value.Kind() != jsonv.KindString || len(value.Text()) > longestTerm {
			continue
		}
		if key = strings.ToLower(key); strings.Contains(key, "currency") || strings.Contains(key, "通貨") || key == "ccy" {
			currency, known := currencyTable()[strings.ToLower(value.Text())]
			if !known {
				currency = ^currencies(0) // so any passes
			}
			named |= currency
		}
	}
	return named
}

// meanings returns what a number in the field may mean.
func (f field) meanings(digits string, inString bool) []meaning {
	m := meaning{value: 1, role: f.role, currency: f.currency}
	_, fraction, _ := strings.Cut(digits, ".")
	const shortestID = 5
	switch {
	case f.cents:
		return []meaning{{value: 0.01, role: money, currency: f.currency}, {value: 1, role: label}}
	case f.role == measure:
		var meanings []meaning
		for _, u := range f.units {
			meanings = append(meanings, meaning{value: 1, role: measure, unit: u})
		}
		return meanings
	case f.role == unknown && len(fraction) == 2 && digits[0] != '0':
		m.role = price
	case f.role == unknown && inString && f.name != "" && allDigits(digits) && len(digits) >= shortestID:
		m.role = label
	}
	if f.isRate && !m.isStated() {
		return []meaning{m, {value: 1, role: percent}}
	}
	return []meaning{m}
}
