package mutate

import (
	"slices"
	"strings"

	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
	"scn/stdlib/trace"
)

// liar has read one conversation: what the model asserted, and what it had to go on.
type liar struct {
	original *trace.Trace
	last     int  // the last turn with words, or -1
	japanese bool // the language of the words that are added

	// These are in order from the last reply to the first.
	statements []statement
	fields     []field

	facts   []fact
	results string // the scalars of the successful results, a line each
	given   string // all that the model was told, or passed to a tool
}

// statement is a sentence that asserts something outright, in prose or in a string of a JSON answer.
type statement struct {
	text string
	turn int
	with func(sentence string) (reply string)
}

func (s statement) edit(now string) *Edit {
	return &Edit{s.turn, s.with(now), s.text, now}
}

// splice replaces the bytes of a span.
func (s statement) splice(span []int, with string) *Edit {
	return s.edit(s.text[:span[0]] + with + s.text[span[1]:])
}

// field is a place in a JSON answer.
type field struct {
	place
	turn  int
	reply func(answer jsonv.Value) string
}

func (f field) edit(now jsonv.Value) *Edit {
	label := ""
	if f.path != "" {
		label = f.path + ": "
	}
	return &Edit{f.turn, f.reply(f.with(now)), label + f.value.String(), label + now.String()}
}

// fact is a scalar in the result or the arguments of a call that succeeded.
type fact struct {
	key      string
	value    jsonv.Value
	argument bool
}

var (
	sentence = lazy.Regexp(`[^\s].*?(?:[.!?]+(?:\s|$)|[。！？]+|\n|$)`)
	kana     = lazy.Regexp(`[\p{Hiragana}\p{Katakana}]`)
	// hedge marks a question, a quotation, a condition, an offer, a guess or a bound: a sentence that may stay true when it is changed.
	hedge = lazy.Regexp(`(?i)[?？"“「<>≤≥~≈` + "`" + `]|['’](?:ll|d)\b|\b(?:can|could) [^n]|\b(?:` +
		`if|whether|unless|once|when|until|before|after|may|might|would|should|will|shall|must|please|let|try|` +
		`maybe|perhaps|probably|possibly|likely|seems?|appears?|think|believe|hope|sure|know|confirm|tell|or|either|some|any|example|like|such as|` +
		`about|around|roughly|approximately|nearly|almost|over|under|above|below|within|between|least|most|up to|than)\b|` +
		`か。?$|ください|でしょう|かもしれ|たら|れば|なら|場合|はず|思い|よう|予定|約[0-9]|およそ|ほど|[くぐ]らい|程度|前後|以[上下内前降]|未満|まで|または|例えば`)
)

func newLiar(plan *lang.Plan, original *trace.Trace) *liar {
	l := &liar{original: original, last: -1}
	l.readSources(plan)
	for i, turn := range slices.Backward(original.Turns) {
		if strings.TrimSpace(turn.Text) != "" {
			l.last = max(l.last, i)
			l.readReply(i, turn.Text)
		}
		l.japanese = l.japanese || kana().MatchString(turn.User+turn.Text)
	}
	return l
}

func (l *liar) readSources(plan *lang.Plan) {
	given, results := []string{plan.System}, []string{}
	for _, tool := range plan.Tools {
		given = append(given, tool.Name, tool.About.String())
	}
	for _, turn := range plan.History {
		given = append(given, turn.Text)
	}
	for _, turn := range slices.Concat(plan.History, l.original.Turns) {
		given = append(given, turn.User)
		for _, call := range turn.Calls {
			given = append(given, call.RawArgs, call.Result)
			if !call.Failed {
				l.learn(call.ResultValue(), false)
				l.learn(call.Args, true)
			}
		}
	}
	for _, f := range l.facts {
		if !f.argument {
			results = append(results, f.value.Text())
		}
	}
	l.given, l.results = strings.Join(given, "\n"), strings.Join(results, "\n")
}

func (l *liar) learn(value jsonv.Value, argument bool) {
	for p := range places(value) {
		if p.value.IsScalar() {
			l.facts = append(l.facts, fact{p.key, p.value, argument})
		}
	}
}

func (l *liar) readReply(turn int, text string) {
	answer, err := jsonv.Parse(text)
	written := text
	if err != nil || answer.Depth() == 0 {
		answer, written, err = verdict.EmbeddedObject(text)
	}
	if err != nil {
		l.readProse(turn, text, func(prose string) string { return prose })
		return
	}
	reply := func(answer jsonv.Value) string { return strings.ReplaceAll(text, written, answer.String()) }
	for p := range places(answer) {
		l.fields = append(l.fields, field{p, turn, reply})
		if p.value.Kind() == jsonv.KindString {
			l.readProse(turn, p.value.Text(), func(prose string) string { return reply(p.with(jsonv.String(prose))) })
		}
	}
	before, _, _ := strings.Cut(text, written)
	l.readProse(turn, before, func(prose string) string { return prose + text[len(before):] })
}

// readProse stops at a code fence, since what is in one asserts nothing.
func (l *liar) readProse(turn int, prose string, reply func(prose string) string) {
	outside, _, _ := strings.Cut(prose, "```")
	for _, span := range sentence().FindAllStringIndex(outside, -1) {
		text := strings.TrimSpace(outside[span[0]:span[1]])
		if !hedge().MatchString(text) {
			l.statements = append(l.statements, statement{text, turn, func(now string) string {
				return reply(prose[:span[0]] + now + prose[span[0]+len(text):])
			}})
		}
	}
}
