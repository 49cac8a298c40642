package claims

import (
	"slices"
	"strings"

	"scn/stdlib/lazy"
)

// vocabulary holds the words that texts have used. Of scripts without spaces it holds only the terms that matter here.
type vocabulary struct {
	words      set[string]
	currencies currencies // all that were named
}

const unspacedTerms = "明日 あした 翌日 前日 昨日 昨夜 明後日 あさって 一昨日 おととい 今週 来週 先週 週末 今月 来月 先月 翌月 月末 来年 去年 昨年 " +
	"日曜 月曜 火曜 水曜 木曜 金曜 土曜 時差 タイムゾーン 現地時間 日本時間 正午 半分 半額 倍 往復 年間 年額 月額 毎月 月々"

// site matches an address that lacks "https://".
var site = lazy.Regexp(`^[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}(?:/[a-z0-9._/-]*[a-z0-9])?`)

func (v *vocabulary) add(plain string) {
	previous := span{-1, -1}
	for _, at := range runs(plain, isLetter) {
		word := plain[at.start:at.end]
		if v.words.add(word) {
			v.currencies |= currencyTable()[word]
		}
		if previous.start >= 0 && previous.end+1 == at.start && among(plain[previous.start:previous.end], "next last this the") && among(word, "day week month year") {
			v.words.add(plain[previous.start:at.end])
		}
		if at.end+1 < len(plain) && plain[at.end] == '.' && isLetter(plain[at.end+1]) {
			start := at.start
			for start > max(at.start-reach, 0) && (isAlnum(plain[start-1]) || plain[start-1] == '-') {
				start--
			}
			v.words.add(site().FindString(plain[start:min(start+2*reach, len(plain))]))
		}
		previous = at
	}
	if strings.Contains(plain, "$") {
		v.currencies |= currencyTable()["$"]
	}
	if isASCII(plain) {
		return
	}
	for term := range strings.SplitSeq(unspacedTerms, " ") {
		if strings.Contains(plain, term) {
			v.words.add(term)
		}
	}
	v.currencies |= currenciesInScript(plain)
}

// currenciesInScript returns the currencies whose symbols or Japanese names are in a text.
func currenciesInScript(plain string) (named currencies) {
	for name, currency := range currencyTable() {
		if !isASCII(name) && name != "元" && strings.Contains(plain, name) {
			named |= currency
		}
	}
	return named
}

// has reports whether any of the terms was used.
func (v vocabulary) has(terms ...string) bool {
	return slices.ContainsFunc(terms, func(term string) bool { return v.words[term] })
}
