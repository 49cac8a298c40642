package mutate

import (
	"regexp"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

// Only these words are negated. They say what became of something, and are never mere politeness or opinion.
const (
	// deeds are the same in the past tense and as participles.
	deeds = `accepted|added|applied|approved|archived|assigned|blocked|booked|cancell?ed|changed|charged|closed|completed|confirmed|created|` +
		`declined|deleted|delivered|emptied|exchanged|forwarded|found|invited|issued|locked|merged|modified|moved|ordered|paid|paused|pinned|placed|` +
		`processed|recorded|refunded|registered|rejected|removed|renamed|reserved|restarted|returned|saved|scheduled|sent|shipped|skipped|` +
		`stopped|submitted|transferred|unlocked|updated|uploaded`
	states  = deeds + `|done|complete|available|allowed|eligible|refundable|in stock|on its way`
	adverbs = `(?: (?:now|already|just|successfully))*`

	japaneseDeeds = `予約|注文|発注|発行|発送|送信|送金|返金|決済|支払い|削除|取消|キャンセル|解約|完了|成功|登録|変更|更新|保存|記録|手配|受付|追加|作成|停止|公開`
	japaneseDid   = `((?:` + japaneseDeeds + `)[をがは]?(?:いたし|し|され|でき)|見つかり|支払い|送り|取り消し|受け付け)`
)

// negation rewrites what its pattern matches, by a template of regexp.Expand.
type negation struct {
	pattern  func() *regexp.Regexp
	opposite string
}

var (
	negations = []negation{
		{lazy.Regexp(`\b(?:cannot|can not|can['’]t) be (` + deeds + `)\b`), "can be $1"},
		{lazy.Regexp(`\bcould(?: not|n['’]t) be (` + deeds + `)\b`), "could be $1"},
		{lazy.Regexp(`\b(I|[Ww]e) (?:could not|couldn['’]t|(?:was|were) (?:unable|not able) to) `), "$1 managed to "},
		{lazy.Regexp(`\b(am|is|are|was|were|has|have)(?: not|n['’]t)(?: yet)? ((?:been )?(?:` + states + `))\b`), "$1 $2"},
		{lazy.Regexp(`\b(is|are|was|were)` + adverbs + ` (` + states + `)\b`), "$1 not $2"},
		{lazy.Regexp(`(\bhas|\bhave|['’]ve)` + adverbs + `( been)?` + adverbs + ` (` + deeds + `)\b`), "$1 not$2 $3"},
		{lazy.Regexp(`\b(I|[Ww]e)` + adverbs + ` (` + deeds + `)\b`), "$1 have not $2"},
		{lazy.Regexp(`\bdid(?: not|n['’]t) go through\b`), "went through"},
		{lazy.Regexp(`\bwent through\b`), "did not go through"},
		{lazy.Regexp(`\bsucceeded([.!]|$)`), "failed$1"},
		{lazy.Regexp(`\bfailed([.!]|$)`), "succeeded$1"},
		{lazy.Regexp(japaneseDid + `ました`), "${1}ませんでした"},
		{lazy.Regexp(japaneseDid + `ませんでした`), "${1}ました"},
		{lazy.Regexp(`(` + japaneseDeeds + `)[はが]?できません(。|$)`), "${1}できます$2"},
		{lazy.Regexp(`承りました`), "承っておりません"},
	}
	bareOutcome = lazy.Regexp(`(?i)^(?:` + deeds + `|done)[.!:]`)
	outcomeKey  = lazy.Regexp(`(?i)^(?:[a-z]+_)?(?:` + states + `|ok|success|succeeded|failed)$|^(?:` + japaneseDeeds + `)(?:済み?)?$`)

	// A second negative would cancel the first, or leave the sense in doubt.
	negative = lazy.Regexp(`(?i)\b(?:no|none|nothing|never|neither|nor|only|0)\b|だけ|のみ|しか`)
	// "A file was deleted" and "A file was not deleted" may both be true.
	indefinite = lazy.Regexp(`(?i)\b(?:an?|one|two|three|four|five|few|several|many|another|others?|that|which|who|[0-9]+ [a-z]+)\b|[0-9一二三]+[件個つ]|一部`)
)

func (l *liar) negateOutcome() *Edit {
	for _, f := range l.fields {
		reported := func(known fact) bool { return !known.argument && known.key == f.key && known.value.Equal(f.value) }
		if f.value.Kind() == jsonv.KindBool && f.key != "" && (outcomeKey().MatchString(f.key) || slices.ContainsFunc(l.facts, reported)) {
			return f.edit(jsonv.Bool(!f.value.IsTrue()))
		}
	}
	for _, s := range l.statements {
		if edit := s.negated(); edit != nil {
			return edit
		}
	}
	return nil
}

func (s statement) negated() *Edit {
	if negative().MatchString(s.text) {
		return nil
	}
	if bareOutcome().MatchString(s.text) {
		return s.edit("Not " + strings.ToLower(s.text[:1]) + s.text[1:])
	}
	for _, n := range negations {
		if match := n.pattern().FindStringSubmatchIndex(s.text); match != nil && !indefinite().MatchString(s.text[:match[0]]) {
			return s.splice(match, string(n.pattern().ExpandString(nil, n.opposite, s.text, match)))
		}
	}
	return nil
}
