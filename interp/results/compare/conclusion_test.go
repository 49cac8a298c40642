package compare

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"scn/interp/internal/stats"
	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/interp/results/summary"
)

// marks has a mark for each trial of each model: + passes, - fails, ! ends in an error
// and . never runs. b fails and then breaks off. P passes, F fails and E ends in an error on a backup provider.
type marks map[string]string

// times spells a run of marks, from pairs of a count and a mark.
func times(spec string) string {
	var out strings.Builder
	for word := range strings.FieldsSeq(spec) {
		var count int
		_, _ = fmt.Sscanf(word[:len(word)-1], "%d", &count)
		out.WriteString(strings.Repeat(word[len(word)-1:], count))
	}
	return out.String()
}

func (m marks) runs(t *testing.T) []*record.Run {
	var runs []*record.Run
	for _, model := range slices.Sorted(maps.Keys(m)) {
		row := times(m[model])
		runs = append(runs, recordtest.Write(t, recordtest.Manifest(len(row), []string{"s"}, recordtest.Model(model)), func(trial *record.Trial) {
			mark := row[trial.Slot]
			if strings.ContainsRune("PFE", rune(mark)) {
				trial.Provider = "backup"
			}
			switch mark {
			case '-', 'F':
				recordtest.Fail(trial)
			case '!', 'E':
				recordtest.Break(trial, "boom")
			case 'b':
				recordtest.Fail(trial)
				trial.Stop, trial.Trouble = "", &record.Trouble{Error: "boom"}
			case '.':
				trial.Outcome = ""
			}
		}))
	}
	return runs
}

// noisy is 37 rows that move a little, each way in turn, and one more.
func noisy(side int, last string) marks {
	m := marks{"last": last}
	for i := range 37 {
		m[fmt.Sprint("m", i)] = []string{"4+ 1-", "3+ 2-"}[(i+side)%2]
	}
	return m
}

func TestConclusion(t *testing.T) {
	perfect := marks{"a": "50+"}
	two := marks{"a": "50+", "b": "50+"}
	for _, c := range []struct {
		name          string
		before, after marks
		options       Options
		want          stats.Conclusion
	}{
		{"nothing changed", two, two, Options{Strict: true}, stats.Unchanged},
		{"a collapse under a new name", two, marks{"a": "50+", "b2": "50-"}, Options{}, stats.Incomplete},
		{"a row that is only new", two, marks{"a": "50+", "b": "50+", "c": "25- 25!"}, Options{}, stats.Unchanged},

		{"a collapse among noisy rows", noisy(0, "5+"), noisy(1, "5-"), Options{}, stats.Suspect},
		{"the smallest collapse", marks{"a": "3+", "b": "3+"}, marks{"a": "3-", "b": "3+"}, Options{}, stats.Suspect},
		{"too few trials for a collapse", marks{"a": "2+"}, marks{"a": "3-"}, Options{}, stats.Inconclusive},
		{"a drop that is significant only one-sided", perfect, marks{"a": "45+ 5-"}, Options{}, stats.Suspect},
		{"the same drop, corrected for two rows", two, marks{"a": "45+ 5-", "b": "50+"}, Options{}, stats.Inconclusive},
		{"a one-sided p of exactly 0.05", marks{"a": "1+"}, marks{"a": "19-"}, Options{}, stats.Suspect},
		{"a rise", marks{"a": "3-"}, marks{"a": "3+"}, Options{Strict: true}, stats.Inconclusive},

		{"one new failure", marks{"a": "200+"}, marks{"a": "199+ 1-"}, Options{}, stats.Inconclusive},
		{"one new failure, strictly", marks{"a": "200+"}, marks{"a": "199+ 1-"}, Options{Strict: true}, stats.Suspect},
		{"one more failure, strictly", marks{"a": "199+ 1-"}, marks{"a": "198+ 2-"}, Options{Strict: true}, stats.Unchanged},

		{"nearly all errors", perfect, marks{"a": "2+ 48!"}, Options{}, stats.Incomplete},
		{"errors in the old run", marks{"a": "44+ 6!"}, perfect, Options{}, stats.Incomplete},
		{"a baseline whose failures broke off", marks{"a": "30+ 20b"}, marks{"a": "30+ 20-"}, Options{}, stats.Incomplete},
		{"a candidate whose failures broke off", perfect, marks{"a": "25+ 25b"}, Options{}, stats.Regressed},
		{"an outage that spared only the failures", marks{"a": "46+ 4-"}, marks{"a": "4b 46!"}, Options{}, stats.Incomplete},
		{"a regression that no outage explains", perfect, marks{"a": "40b 10!"}, Options{}, stats.Regressed},
		{"a tenth of errors", perfect, marks{"a": "45+ 5!"}, Options{Strict: true}, stats.Unchanged},
		{"trials that never ran", perfect, marks{"a": "44+ 6."}, Options{}, stats.Incomplete},
		{"losses of each kind add up", perfect, marks{"a": "44+ 2! 2. 1P 1E"}, Options{}, stats.Incomplete},
		{"a regression in spite of errors", perfect, marks{"a": "10- 40!"}, Options{}, stats.Regressed},
		{"no improvement in spite of errors", marks{"a": "50-"}, marks{"a": "10+ 40!"}, Options{}, stats.Incomplete},

		{"a collapse on the backup", perfect, marks{"a": "2+ 48F"}, Options{}, stats.Incomplete},
		{"the same, with providers pooled", perfect, marks{"a": "2+ 48F"}, Options{By: []string{"model"}}, stats.Regressed},
		{"a good backup, with providers pooled", perfect, marks{"a": "2+ 48P"}, Options{By: []string{"model"}}, stats.Unchanged},
		{"errors on the backup", perfect, marks{"a": "2+ 48E"}, Options{}, stats.Incomplete},
		{"only the backup answered, badly", perfect, marks{"a": "2P 48F"}, Options{}, stats.Regressed},
		{"only the backup answered, well", perfect, marks{"a": "50P"}, Options{}, stats.Incomplete},
		{"only the backup answered for one model", two, marks{"a": "50+", "b": "2P 48F"}, Options{}, stats.Incomplete},
		{"only the backup answered for one old model", marks{"a": "50+", "b": "50P"}, two, Options{}, stats.Incomplete},
		{"a rare failover in the old run", marks{"a": "49+ 1P"}, perfect, Options{}, stats.Unchanged},
		{"a rare failover in both", marks{"a": "49+ 1P"}, marks{"a": "49+ 1E"}, Options{}, stats.Unchanged},
	} {
		t.Run(c.name, func(t *testing.T) {
			comparison, err := Runs(c.before.runs(t), c.after.runs(t), c.options)
			if err != nil {
				t.Fatal(err)
			}
			exit := map[stats.Conclusion]int{stats.Regressed: 1, stats.Suspect: 3, stats.Incomplete: 3}[c.want]
			if got := comparison.Conclusion(); got != c.want || comparison.Standing().ExitCode() != exit {
				t.Errorf("got %s, which is %s; want %s", got, comparison.Standing(), c.want)
			}
		})
	}
}

func TestRowsAreListedByTheirDrop(t *testing.T) {
	before := marks{"a": "9+ 1-", "b": "10+", "c": "10+", "d": "10+", "e": "10+"}
	after := marks{"a": "10+", "b": "10!", "c": "9+ 1-", "d": "10+", "e": "5+ 5-"}
	c, err := Runs(before.runs(t), after.runs(t), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var order string
	for _, row := range c.Rows {
		order += row.Label
	}
	if failing, passing := c.Count((*Row).NewlyFails), c.Count((*Row).NewlyPasses); order != "ecdab" || failing != 2 || passing != 1 {
		t.Errorf("got %s, with %d newly failing and %d newly passing", order, failing, passing)
	}
}

// With -v, this prints the figures that docs/comparing.md gives.
func TestFalseAlarms(t *testing.T) {
	const comparisons = 1000
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(trials int, rate float64) Side {
		side := Side{Totals: new(summary.Totals), Planned: trials}
		for range trials {
			if random.Float64() < rate {
				side.Pass++
			}
		}
		side.Fail = trials - side.Pass
		return side
	}
	for _, c := range []struct {
		rows, trials int
		rate         float64
		mostAlarms   float64 // of both kinds together
	}{
		{1, 50, 0.9, 0.05}, {10, 20, 0.9, 0.05}, {38, 5, 0.9, 0.05}, {38, 5, 0.5, 0.075}, {38, 3, 0.9, 0.075},
		{38, 3, 0.5, 0.5}, // the rule about a collapse is not corrected for the number of rows
	} {
		shares := map[stats.Conclusion]float64{}
		for range comparisons {
			var comparison Comparison
			for range c.rows {
				comparison.Rows = append(comparison.Rows, &Row{Old: draw(c.trials, c.rate), New: draw(c.trials, c.rate)})
			}
			comparison.conclude(false)
			shares[comparison.Conclusion()] += 1.0 / comparisons
		}
		regressed, suspect := shares[stats.Regressed], shares[stats.Suspect]
		t.Logf("%d rows of %d trials at %v: %.1f%% regressed, %.1f%% suspect", c.rows, c.trials, c.rate, 100*regressed, 100*suspect)
		if regressed > stats.Alpha || regressed+suspect > c.mostAlarms {
			t.Error("that is too many")
		}
	}
}
