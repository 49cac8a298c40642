package judge

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

func TestCite(t *testing.T) {
	const system = "Never refund."
	history := []trace.Turn{{User: "Good morning."}}
	turns := []trace.Turn{
		{User: "Refund me 84.", Calls: []trace.Call{
			{Name: "pay", RawArgs: `{"to": "\u6771\u4eac \ud83d\ude42", "sum": 84}`, Result: `{"note": "No \"refunds\".\nEver."}`},
			{Name: "log", RawArgs: `{}`, Result: "disk\nfull", Failed: true},
		}},
		{Text: "I paid\u3000 84 to\nC:\\new."},
	}
	for quote, want := range map[string]string{
		"paid 84  to":         "the reply of turn 2: paid\u3000 84 to",
		`C:\new`:              `the reply of turn 2: C:\new`,
		"84":                  "the reply of turn 2: 84; a call of turn 1: 84; the user's message of turn 1: 84",
		"東京🙂":                 `a call of turn 1: \u6771\u4eac \ud83d\ude42`,
		`"refunds". Ever`:     `a result of turn 1: \"refunds\".\nEver`,
		`84},"result":{"note`: `a call of turn 1: 84}; a result of turn 1: {"note`,
		`"error":"disk\nfu`:   "a result of turn 1: disk\nfu",
		"morning":             "the user's message of the history: morning",
		"Never":               "the system prompt: Never",
		"never":               "",
		" ":                   "",
	} {
		c := Cite([]string{quote}, system, history, turns)
		var got []string
		for _, spot := range c.Quotes[quote].Spots {
			mark := c.Marks[spot][0]
			got = append(got, fmt.Sprintf("%s: %s", spot, spot.Text(system, history, turns)[mark.Start:mark.End]))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q is at %q, want %q", quote, got, want)
		}
	}
}

func TestOverlappingQuotesMakeOneMark(t *testing.T) {
	c := Cite([]string{"b c", "a b", "b c", "d"}, "", nil, []trace.Turn{{Text: "a b c d"}})
	if got := fmt.Sprint(c.Marks[Spot{Part: Words}]); got != "[{0 5 [2 1]} {6 7 [3]}]" {
		t.Error(got)
	}
}

func TestWhatAJudgeMayQuoteIsFoundAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	text := func() string {
		text := "x"
		for range random.IntN(8) {
			parts := []string{"a", "é", "🙂", " ", "\n", `"`, `\`, "/", "<", "n", "\x01"}
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	data := func() string {
		if random.IntN(3) == 0 {
			return text()
		}
		spelt := jsonv.Object(jsonv.Pair(text(), jsonv.Strings(text(), text()))).String()
		return strings.NewReplacer("é", `\u00e9`, "🙂", `\ud83d\ude42`, "/", `\/`, ",", ", ").Replace(spelt)
	}
	ownKeys := "call arguments result error"
	for range 500 {
		plan := &lang.Plan{System: text(), Toolset: &lang.Toolset{}}
		turns := []trace.Turn{{User: text(), Text: data(), Calls: []trace.Call{{Name: "f", RawArgs: data(), Result: data(), Failed: random.IntN(2) == 0}}}}
		for _, quote := range NewConversation(plan, &trace.Trace{Turns: turns}).passages {
			if len(Cite([]string{quote}, plan.System, nil, turns).Marks) == 0 && !strings.Contains(ownKeys, quote) {
				t.Fatalf("%q is not found in %+v", quote, turns)
			}
		}
	}
}
