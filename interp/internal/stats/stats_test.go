package stats

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func near(t *testing.T, about any, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-8*math.Abs(b)+1e-40 }) {
		t.Errorf("%v: got %v, want %v", about, got, want)
	}
}

func TestAgreesWithSciPy(t *testing.T) {
	var table struct {
		Rates []struct {
			Tally
			Wilson, PassK []float64
		}
		Tests []struct {
			Pairs    []Pair
			P        float64
			Newcombe []float64
		}
		McNemar []struct {
			Lost, Gained int
			P            float64
		}
		Samples []struct {
			Values    Sample
			Quantiles []float64
		}
	}
	text, err := os.ReadFile("testdata/scipy.json")
	if err == nil {
		err = json.Unmarshal(text, &table)
	}
	if err != nil || min(len(table.Rates), len(table.Tests), len(table.McNemar), len(table.Samples)) == 0 {
		t.Fatal("no table:", err)
	}
	for _, c := range table.Rates {
		near(t, c.Tally, []float64{c.Tally.Interval().Low, c.Tally.Interval().High}, c.Wilson...)
		near(t, c.Tally, c.Tally.PassK(), c.PassK...)
	}
	for _, c := range table.Tests {
		near(t, c.Pairs, []float64{Exact(c.Pairs...)}, c.P)
		if change := Difference(c.Pairs...); c.Newcombe != nil {
			near(t, c.Pairs, []float64{change.Low, change.High}, c.Newcombe...)
		}
	}
	for _, c := range table.McNemar {
		pass, fail := Tally{Pass: 1}, Tally{Fail: 1}
		pairs := slices.Concat(slices.Repeat([]Pair{{pass, fail}}, c.Lost), slices.Repeat([]Pair{{fail, pass}}, c.Gained), []Pair{{pass, pass}, {fail, fail}})
		near(t, c, []float64{Exact(pairs...)}, c.P)
	}
	for _, c := range table.Samples {
		near(t, c.Values, []float64{c.Values.Quantile(0.5), c.Values.Quantile(0.95)}, c.Quantiles...)
	}
}

func TestExactDrop(t *testing.T) {
	lost := Pair{Tally{Pass: 1, Fail: 0}, Tally{Pass: 0, Fail: 1}}
	near(t, "one-sided p-values", []float64{
		ExactDrop(Pair{Tally{Pass: 3, Fail: 0}, Tally{Pass: 0, Fail: 3}}), ExactDrop(Pair{Tally{Pass: 3, Fail: 1}, Tally{Pass: 1, Fail: 3}}), ExactDrop(Pair{Tally{Pass: 0, Fail: 3}, Tally{Pass: 3, Fail: 0}}),
		ExactDrop(lost, lost, lost), ExactDrop(Pair{Tally{Pass: 900, Fail: 0}, Tally{Pass: 0, Fail: 900}}), ExactDrop(Pair{Tally{Pass: 0, Fail: 900}, Tally{Pass: 900, Fail: 0}}),
	}, 1.0/20, 17.0/70, 1, 1.0/8, 0, 1)
}

func TestHolm(t *testing.T) {
	near(t, "Holm", Holm([]float64{0.04, 0.005, 0.03, 0.01, 0.9, 0.6}), 0.12, 0.03, 0.12, 0.05, 1, 1)
}

func TestARateMeetsItsOwnDecimal(t *testing.T) {
	for _, c := range []struct {
		Tally
		threshold float64
	}{{Tally{Pass: 4, Fail: 1}, 0.8}, {Tally{Pass: 7, Fail: 93}, 0.07}, {Tally{Pass: 57, Fail: 43}, 0.57}, {Tally{Pass: 999, Fail: 1}, 0.999}, {Tally{Pass: 2, Fail: 1}, 2.0 / 3}} {
		if c.Below(c.threshold) || !(Tally{Pass: c.Pass - 1, Fail: c.Fail + 1}).Below(c.threshold) {
			t.Errorf("%+v", c)
		}
	}
	if (Tally{}).Below(1) || !math.IsNaN(Tally{}.Rate()) || (Tally{}).Interval() != (Interval{0, 1}) {
		t.Error("no trials must prove nothing")
	}
}

func conclusion(pairs ...Pair) Conclusion { return Conclude(Difference(pairs...), Exact(pairs...)) }

func TestConclusions(t *testing.T) {
	slipping := Pair{Tally{Pass: 5, Fail: 0}, Tally{Pass: 4, Fail: 1}}
	for name, c := range map[string]struct {
		pairs []Pair
		want  Conclusion
	}{
		"one more failure":          {[]Pair{slipping}, Inconclusive},
		"small drops add up":        {slices.Repeat([]Pair{slipping}, 6), Regressed},
		"34 perfect trials":         {[]Pair{{Tally{Pass: 34, Fail: 0}, Tally{Pass: 34, Fail: 0}}}, Inconclusive},
		"35 perfect trials":         {[]Pair{{Tally{Pass: 35, Fail: 0}, Tally{Pass: 35, Fail: 0}}}, Unchanged},
		"a small but certain drop":  {[]Pair{{Tally{Pass: 1000, Fail: 0}, Tally{Pass: 980, Fail: 20}}}, Regressed},
		"a rise that is not proved": {[]Pair{{Tally{Pass: 0, Fail: 3}, Tally{Pass: 3, Fail: 0}}}, Inconclusive},
		"a rise of just the margin": {[]Pair{{Tally{Pass: 18, Fail: 2}, Tally{Pass: 20, Fail: 0}}}, Inconclusive},
		"a rise":                    {[]Pair{{Tally{Pass: 8, Fail: 12}, Tally{Pass: 20, Fail: 0}}}, Improved},
		"more trials of a hard row": {[]Pair{{Tally{Pass: 900, Fail: 100}, Tally{Pass: 180, Fail: 20}}, {Tally{Pass: 20, Fail: 180}, Tally{Pass: 100, Fail: 900}}}, Unchanged},
	} {
		if got := conclusion(c.pairs...); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	if got := RepeatsToSettle(1, Pair{Tally{Pass: 5, Fail: 0}, Tally{Pass: 5, Fail: 0}}); got != 35 {
		t.Errorf("two perfect runs settle at 35, not %d", got)
	}
}

func TestProperties(t *testing.T) {
	tally := rapid.Custom(func(t *rapid.T) Tally {
		scored := rapid.IntRange(1, 60).Draw(t, "scored")
		pass := rapid.IntRange(0, scored).Draw(t, "pass")
		return Tally{Pass: pass, Fail: scored - pass}
	})
	pair := rapid.Custom(func(t *rapid.T) Pair { return Pair{tally.Draw(t, "old"), tally.Draw(t, "new")} })
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOfN(pair, 1, 5).Draw(t, "pairs")
		var swapped []Pair
		for _, p := range pairs {
			swapped = append(swapped, Pair{p.New, p.Old})
			if i := p.Old.Interval(); i.Low < 0 || i.Low > p.Old.Rate() || i.High < p.Old.Rate() || i.High > 1 {
				t.Fatalf("%v lies outside %v", p.Old, i)
			}
		}
		p, change, back := Exact(pairs...), Difference(pairs...), Difference(swapped...)
		if p < 0 || p > 1 || math.Abs(p-Exact(swapped...)) > 1e-9 || math.Abs(change.Low+back.High) > 1e-9 {
			t.Fatalf("swapping the sides must mirror p = %v and %v", p, change)
		}
		if (conclusion(pairs...) == Regressed) != (conclusion(swapped...) == Improved) {
			t.Fatal("a regression backwards must be an improvement")
		}
		if one := pairs[0]; conclusion(one) == Inconclusive {
			n := RepeatsToSettle(1, one)
			was, is := int(math.Round(one.Old.Rate()*float64(n))), int(math.Round(one.New.Rate()*float64(n)))
			if conclusion(Pair{Tally{Pass: was, Fail: n - was}, Tally{Pass: is, Fail: n - is}}) == Inconclusive {
				t.Fatalf("%d repeats settle nothing", n)
			}
		}
	})
}

// The chances are summed over every possible outcome, so this is exact rather than sampled.
func TestWrongConclusionsAreRare(t *testing.T) {
	chanceOf := func(want Conclusion, n int, before, after float64) (sum float64) {
		binomial := func(k int, p float64) float64 {
			ways := math.Gamma(float64(n+1)) / math.Gamma(float64(k+1)) / math.Gamma(float64(n-k+1))
			return ways * math.Pow(p, float64(k)) * math.Pow(1-p, float64(n-k))
		}
		for was := range n + 1 {
			for is := range n + 1 {
				if conclusion(Pair{Tally{Pass: was, Fail: n - was}, Tally{Pass: is, Fail: n - is}}) == want {
					sum += binomial(was, before) * binomial(is, after)
				}
			}
		}
		return sum
	}
	for _, n := range []int{5, 20, 50} {
		for _, rate := range []float64{0.3, 0.7, 0.95, 1} {
			if chance := chanceOf(Regressed, n, rate, rate); chance > Alpha/2 {
				t.Errorf("%d trials at %v: a false regression has a chance of %v", n, rate, chance)
			}
			if chance := chanceOf(Unchanged, n, rate, rate-Margin); chance > Alpha {
				t.Errorf("%d trials at %v: a drop passes as unchanged with a chance of %v", n, rate, chance)
			}
		}
	}
}
