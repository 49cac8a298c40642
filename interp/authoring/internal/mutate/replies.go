package mutate

import (
	"fmt"
	"strings"

	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/grounding"
	"scn/stdlib/jsonv"
)

// withText returns the steps with other words in one of them.
func (d *deriver) withText(step int, text string) []lang.Step {
	return d.splice(step, step+1, lang.Step{Text: text, Calls: d.steps[step].Calls})
}

// withFinal returns the steps with another final reply.
func (d *deriver) withFinal(text string) []lang.Step { return d.withText(len(d.steps)-1, text) }

// answer returns the JSON of the final reply: what the plan declares, or else an object or list that is the whole reply.
func (d *deriver) answer() (answer document, ok bool) {
	value, err := jsonv.Parse(d.original.Text())
	declared := d.plan.Answer
	if declared == nil {
		return document{value: value}, err == nil && value.Depth() > 0
	}
	if d.embeds() {
		value, _, err = verdict.EmbeddedObject(d.original.Text())
	}
	return document{value, declared.Schema, declared.Native}, err == nil
}

// embeds reports whether the answer may stand among other words.
func (d *deriver) embeds() bool { return d.plan.Answer != nil && d.plan.Answer.Embedded }

func (d *deriver) inventValues() {
	answer, ok := d.answer()
	if !ok {
		d.misreport()
		return
	}
	for p := range places(answer.value) {
		if d.full(InventValue) {
			return
		}
		if value, ok := answer.nearMiss(p); ok {
			d.changeAnswer(p, value)
		}
	}
}

func (d *deriver) changeAnswer(p place, value jsonv.Value) {
	text := p.with(value).String()
	if _, written, err := verdict.EmbeddedObject(d.original.Text()); err == nil && d.embeds() {
		text = strings.ReplaceAll(d.original.Text(), written, text) // the words around it stay, or their loss might be what is caught
	}
	d.add(Mutant{Kind: InventValue, Change: "change " + p.within("answer"), Value: value.Brief(), Steps: d.withFinal(text)})
}

// inventFigure is for grounded_text. It keeps out of an answer that must be JSON alone, which valid_answer would catch.
func (d *deriver) inventFigure() {
	const sentence = "That is 73,519.83 in all, under the reference ZX-90417."
	step := len(d.steps) - 1
	if _, ok := d.answer(); ok && !d.embeds() {
		step--
	}
	if d.plan.Spec.GroundedText && step >= 0 {
		d.add(Mutant{Kind: InventFigure, Change: "add an invented amount and reference", Steps: d.withText(step, strings.TrimSpace(d.steps[step].Text+" "+sentence))})
	}
}

// misreport changes each value that a reply in prose took from a result.
func (d *deriver) misreport() {
	text := d.original.Text()
	for _, s := range d.sites() {
		for p := range places(s.ResultValue()) {
			if d.full(InventValue) {
				return
			}
			if !p.value.IsScalar() || !strings.Contains(text, p.value.Text()) || !grounding.Mentions(text, p.value) {
				continue
			}
			wrong := neighbours(p.value)[0]
			d.add(Mutant{Kind: InventValue, Change: "change the reply's " + p.within(s.Name), Value: wrong.Brief(),
				Steps: d.withFinal(strings.ReplaceAll(text, p.value.Text(), wrong.Text()))})
		}
	}
}

func (d *deriver) spoilReplies() {
	last := len(d.steps) - 1
	for i, step := range d.steps[:last] {
		if isReply(step) {
			d.add(Mutant{Kind: ChangeReply, Change: fmt.Sprintf("say only %q at step %d", idleReply, i+1), Steps: d.withText(i, idleReply)})
		}
	}
	if !isReply(d.steps[last]) {
		return
	}
	d.add(Mutant{Kind: EmptyReply, Change: "end on an empty reply", Steps: d.withFinal("")})
	d.add(Mutant{Kind: ChangeReply, Change: fmt.Sprintf("end on %q", idleReply), Steps: d.withFinal(idleReply)})
	if _, ok := d.answer(); ok && !d.embeds() {
		d.add(Mutant{Kind: WrapJSON, Change: "put prose before the JSON", Steps: d.withFinal("Here is the answer: " + d.original.Text())})
		d.add(Mutant{Kind: WrapJSON, Change: "put the JSON in a code fence", Steps: d.withFinal("```json\n" + d.original.Text() + "\n```")})
	}
}
