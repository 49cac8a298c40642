package claims

import (
	"strconv"
	"strings"
	"sync"

	"scn/stdlib/lazy"
)

// numeral is an English word for a number.
type numeral struct {
	value   int
	ordinal bool
}

var numerals = sync.OnceValue(func() map[string]numeral {
	table := map[string]numeral{"dozen": {value: 12}, "hundred": {value: 100}, "thousand": {value: 1e3}, "million": {value: 1e6}, "billion": {value: 1e9}}
	add := func(first, step int, ordinal bool, words string) {
		for i, word := range strings.Fields(words) {
			table[word] = numeral{first + i*step, ordinal}
		}
	}
	add(0, 1, false, "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	add(20, 10, false, "twenty thirty forty fifty sixty seventy eighty ninety")
	add(1, 1, true, "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth")
	add(20, 10, true, "twentieth thirtieth")
	return table
})

// englishNumerals puts digits for numbers in words: "two hundred and five", "twenty-first", "a week".
func englishNumerals(plain string) (edits []edit) {
	words := runs(plain, func(c byte) bool { return isAlnum(c) || c == '_' || c == '@' })
	for i := 0; i < len(words); {
		digits, taken := spelt(plain, words[i:])
		afterFigure := i > 0 && isDigit(plain[words[i-1].end-1]) && words[i].start == words[i-1].end+1
		if taken > 0 && (!afterFigure || plain[words[i].start-1] == '\n') { // as in "30 second", or in the code "7-one"
			edits = append(edits, edit{span{words[i].start, words[i+taken-1].end}, digits})
		}
		i += max(taken, 1)
	}
	return edits
}

// spelt reads the number that words open with, and says how many of them it took.
func spelt(plain string, words []span) (digits string, taken int) {
	word := func(i int) string {
		if i >= len(words) || i > 0 && (words[i].start != words[i-1].end+1 || strings.IndexByte(" -", plain[words[i-1].end]) < 0) {
			return ""
		}
		return plain[words[i].start:words[i].end]
	}
	isArticle := word(0) == "a" || word(0) == "an"
	switch {
	case word(0) == "half" && word(1) == "an" && word(2) == "hour":
		return "30 minutes", 3
	case isArticle && among(word(1), "minute hour day week month year"):
		return "1", 1
	case word(0) == "fortnight":
		return "14 days", 1
	}
	total, group, room := 0, 0, 100 // a further word must be less than room
	for i := 0; ; i++ {
		n, isNumeral := numerals()[word(i)]
		multiplies := n.value >= 100 || word(i) == "dozen"
		switch {
		case i == 0 && isArticle:
			group, room = 1, 0
			continue
		case word(i) == "and" && taken == i && taken > 0 && room == 100:
			continue
		case !isNumeral, multiplies && (group == 0 || group >= 1000), !multiplies && n.value >= room, word(i) == "second" && i > 0 && group%10 != 0:
			if taken == 0 {
				return "", 0
			}
			return strconv.Itoa(total + group), taken
		case n.ordinal:
			return strconv.Itoa(total+group+n.value) + "th", i + 1
		case n.value >= 1000:
			total, group, room = total+group*n.value, 0, 100
		case multiplies:
			group, room = group*n.value, 100
		case n.value >= 20:
			group, room = group+n.value, 10
		default:
			group, room = group+n.value, 0
		}
		taken = i + 1
	}
}

// A run of kanji is a number only before a counter, since 千葉, 一緒 and 万一 are words.
var (
	kanjiNumber = lazy.Regexp(`([0-9数何幾]?)([〇一二三四五六七八九十百千万億]+)(円|ドル|ユーロ|ポンド|件|個|人|名|日|年|月|時|分|秒|週|[かヶカケヵ箇]月|泊|枚|回|歳|本|台|点|冊|箱|階|つ|割|パーセント|%|キロ|グラム|メートル|センチ)`)
	kanjiIdiom  = lazy.Regexp(`^(?:十分(?:$|[^間後前ほ以程])|一時(?:$|[^間半にかま0-9一二三四五十])|[四五八十]日[市町]|六本木|[一三四五八]本[木松])`)
)

// kanjiNumerals puts digits for numbers in kanji: 三万五千円, 二〇二七年.
func kanjiNumerals(plain string) (edits []edit) {
	if !strings.ContainsAny(plain, "〇一二三四五六七八九十百千") {
		return nil
	}
	for _, at := range kanjiNumber().FindAllStringSubmatchIndex(plain, -1) {
		kanji := plain[at[4]:at[5]]
		isIdiom := kanjiIdiom().MatchString(head(plain[at[4]:])) && !strings.HasSuffix(plain[:at[4]], "時") && !strings.HasSuffix(plain[:at[4]], "午後")
		if value := kanjiValue(kanji); at[2] == at[3] && value > 0 && !isIdiom && len(kanji) < reach {
			edits = append(edits, edit{span{at[4], at[5]}, strconv.Itoa(value)})
		}
	}
	return edits
}

func kanjiValue(kanji string) int {
	total, group, digits := 0, 0, 0
	for _, r := range kanji {
		switch r {
		case '十':
			group, digits = group+max(digits, 1)*10, 0
		case '百':
			group, digits = group+max(digits, 1)*100, 0
		case '千':
			group, digits = group+max(digits, 1)*1000, 0
		case '万':
			total, group, digits = total+(group+digits)*1e4, 0, 0
		case '億':
			total, group, digits = total+(group+digits)*1e8, 0, 0
		default:
			digits = digits*10 + strings.IndexRune("〇一二三四五六七八九", r)/len("〇")
		}
	}
	return total + group + digits
}

var packedDuration = lazy.Regexp(`\bpt(?:([0-9]{1,3})h)?(?:([0-9]{1,3})m)?\b|\b([0-9]{1,3})h([0-9]{1,2})m(?:in)?\b`)

// packedDurations spells out 1h35m and PT1H35M, which would pass for identifiers.
func packedDurations(plain string) (edits []edit) {
	if !strings.Contains(plain, "pt") && !strings.Contains(plain, "h") || !hasDigit(plain) {
		return nil
	}
	for _, groups := range packedDuration().FindAllStringSubmatchIndex(plain, -1) {
		m, spelt := match{span{groups[0], groups[1]}, plain, groups}, []string{}
		for i, name := range []string{" hours", " minutes"} {
			if digits := m.group(1+i) + m.group(3+i); digits != "" {
				spelt = append(spelt, strconv.Itoa(integer(digits))+name)
			}
		}
		if len(spelt) > 0 {
			edits = append(edits, edit{m.span, strings.Join(spelt, " ")})
		}
	}
	return edits
}
