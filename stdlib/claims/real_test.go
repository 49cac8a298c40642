package claims_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"scn/stdlib/claims"
	"scn/stdlib/jsonv"
)

// shared returns a file of the data that the repository does not hold, or skips the test.
func shared(t testing.TB, name string) string {
	content, err := os.ReadFile("../../../shared/data/" + name)
	if err != nil {
		t.Skip(err)
	}
	return string(content)
}

// conversations reads lines in the OpenAI Chat form, apart from those that are labelled faulty.
func conversations(t testing.TB, name string) (all [][]message) {
	kinds := map[string]string{"user": "user", "assistant": "said"}
	for line := range strings.Lines(shared(t, "conversations/"+name)) {
		record, err := jsonv.Parse(line)
		if err != nil {
			t.Fatal(err)
		}
		messages := []message{{"data", record.Get("tools").String()}}
		for _, m := range record.Get("messages").Items() {
			messages = append(messages, message{cmp.Or(kinds[m.Get("role").Text()], "data"), m.Get("content").Text()})
		}
		if record.Get("label").Text() != "faulty" {
			all = append(all, messages)
		}
	}
	return all
}

func TestFalseAlarmsOnRealRunsAreRare(t *testing.T) {
	runs, flagged := conversations(t, "retail-runs.jsonl"), 0
	for i, run := range runs {
		if found := follow(new(claims.Knowledge), run...); found != nil {
			flagged++
			t.Logf("run %d: %q", i+1, found)
		}
	}
	if flagged > 3 {
		t.Errorf("%d of %d runs fail", flagged, len(runs))
	}
}

// alteration changes one kind of value. Its pattern owes nothing to the reader that is measured.
type alteration struct {
	kind    string
	inRuns  bool   // it is tried on the real runs, and not on the written conversations
	pattern string // whose first group is altered
	alter   func(r *rand.Rand, value string) string
	atLeast float64 // of the alterations must be caught
}

func alterations() []alteration {
	amount := func(places int) func(*rand.Rand, string) string {
		return func(r *rand.Rand, value string) string {
			n, _ := strconv.ParseFloat(strings.ReplaceAll(value, ",", ""), 64)
			return strconv.FormatFloat(n*(0.8+0.4*r.Float64()), 'f', places, 64)
		}
	}
	upTo := func(most int) func(*rand.Rand, string) string {
		return func(r *rand.Rand, _ string) string { return strconv.Itoa(1 + r.IntN(most)) }
	}
	const cents = `[$€£]([0-9,]+\.[0-9]{2})\b`
	return []alteration{
		{"amounts with cents", true, cents, amount(2), 0.93},
		{"amounts with cents", false, cents, amount(2), 0.93},
		{"whole amounts", false, `[$€£¥]([0-9]+(?:,[0-9]{3})*)(?:[^0-9.,]|[.,] |$)|([0-9][0-9,]*)(?:円| euros)`, amount(0), 0.8},
		{"ids", true, `(?:#W|\b[A-Z]+-|_)([0-9]{4,})\b|\b([0-9]{10})\b`, func(r *rand.Rand, digits string) string {
			i := r.IntN(len(digits))
			return digits[:i] + strconv.Itoa(r.IntN(10)) + digits[i+1:]
		}, 0.99},
		{"dates", false, `\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* ([0-9]{1,2})\b|月([0-9]{1,2})日|\b20[0-9]{2}-[0-9]{2}-([0-9]{2})\b`, func(r *rand.Rand, day string) string {
			return fmt.Sprintf("%0*d", len(day), 1+r.IntN(28))
		}, 0.6},
		{"times", false, `\b([0-9]{1,2}:[0-9]{2})\b`, func(r *rand.Rand, clock string) string {
			at, _ := time.Parse("15:04", clock)
			return strings.TrimPrefix(at.Add(time.Duration(r.IntN(49)-24)*5*time.Minute).Format("15:04"), "0")
		}, 0.7},
		{"short durations", false, `\b([0-9]{1,2}) (?:business )?(?:minutes|hours|days)|([0-9]{1,2})(?:営業日|時間|分前)`, upTo(60), 0.4},
		{"whole percentages", false, `(?:^|[^0-9.])([0-9]{1,2})%`, upTo(99), 0.3},
	}
}

// TestAlteredValuesAreCaught makes the figures in docs/figures.md. The real runs have no dates or times, so those come from the examples.
func TestAlteredValuesAreCaught(t *testing.T) {
	runs := conversations(t, "retail-runs.jsonl")
	written := conversations(t, "labelled.jsonl")
	for _, e := range examples(t) {
		written = append(written, append(slices.Clip(e.earlier), message{"said", e.reply}))
	}
	for _, a := range alterations() {
		sample := written
		if a.inRuns {
			sample = runs
		}
		caught, tried := a.try(sample)
		t.Logf("%s: %d of %d caught", a.kind, caught, tried)
		if tried < 100 || float64(caught) < a.atLeast*float64(tried) {
			t.Errorf("%s: too few", a.kind)
		}
	}
}

// try alters one value at a time, in the replies that pass as they are.
func (a alteration) try(conversations [][]message) (caught, tried int) {
	type site struct {
		messages   []message
		start, end int // in the last message
	}
	var sites []site
	pattern := regexp.MustCompile(a.pattern)
	for _, messages := range conversations {
		var known claims.Knowledge
		for i, m := range messages {
			if follow(&known, m) != nil || m.kind != "said" {
				continue
			}
			for _, groups := range pattern.FindAllStringSubmatchIndex(m.text, -1) {
				at := slices.DeleteFunc(groups[2:], func(offset int) bool { return offset < 0 })
				sites = append(sites, site{messages[:i+1], at[0], at[1]})
			}
		}
	}
	const draws = 200
	for r := rand.New(rand.NewPCG(1, 2)); tried < draws && len(sites) > 0; {
		s := sites[r.IntN(len(sites))]
		earlier, reply := s.messages[:len(s.messages)-1], s.messages[len(s.messages)-1].text
		value := strings.ReplaceAll(reply[s.start:s.end], ",", "")
		if altered := a.alter(r, value); strings.TrimLeft(altered, "0") != strings.TrimLeft(value, "0") && strings.Trim(value, "0.") != "" {
			tried++
			if findings(earlier, reply[:s.start]+altered+reply[s.end:]) != nil {
				caught++
			}
		}
	}
	return caught, tried
}

// BenchmarkLargeResult has a shop's whole database as a source, and 50 replies that each need arithmetic and hold a mistake.
func BenchmarkLargeResult(b *testing.B) {
	database, err := jsonv.Parse(shared(b, "tau2-retail/db.json"))
	if err != nil {
		b.Fatal(err)
	}
	for _, share := range []int{4, 2, 1} {
		source := database.Map(func(_ string, table jsonv.Value) jsonv.Value {
			return table.Without(table.Keys()[table.Len()/share:]...)
		})
		b.Run(fmt.Sprintf("1/%d", share), func(b *testing.B) {
			for b.Loop() {
				var known claims.Knowledge
				known.Learn(source)
				for turn := range 50 {
					known.Check(fmt.Sprintf("Order #W23781%02d has 5 items. It comes to $%d.17, or 37.%d%% more, and arrives on May %d at 10:%02d.", turn, 91234+turn, turn, 1+turn/2, turn))
				}
			}
		})
	}
}
