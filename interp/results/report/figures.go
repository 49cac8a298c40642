// Package report presents a summary, a comparison or a transcript. Whatever a
// model or a record says stays text in every format.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"scn/interp/internal/layout"
	"scn/interp/results/internal/stats"
	"scn/interp/results/summary"
)

func fraction(t stats.Tally) string { return fmt.Sprintf("%d/%d", t.Pass, t.Scored()) }

// passes is a cell of a table of checks.
func passes(t stats.Tally, blocked int) string {
	switch {
	case t.Scored() > 0:
		return fraction(t)
	case blocked > 0:
		return "blocked"
	default:
		return layout.Unknown
	}
}

// percent rounds a share, but never up to 100% or down to 0%.
func percent(share float64) string {
	if !layout.Known(share) {
		return layout.Unknown
	}
	switch p := 100 * share; {
	case p > 99 && p < 100:
		return fmt.Sprintf("%.1f%%", min(p, 99.9))
	case p > 0 && p < 1:
		return fmt.Sprintf("%.1f%%", max(p, 0.1))
	default:
		return fmt.Sprintf("%.0f%%", p)
	}
}

// rate gains a decimal once a single trial is worth less than a point.
func rate(t stats.Tally) string {
	if p := 100 * t.Rate(); t.Scored() > 100 && p >= 1 && p <= 99 {
		return fmt.Sprintf("%.1f%%", p)
	}
	return percent(t.Rate())
}

func interval(t stats.Tally) string {
	if t.Scored() == 0 {
		return layout.Unknown
	}
	return strings.TrimSuffix(percent(t.Wilson().Low), "%") + "–" + percent(t.Wilson().High)
}

// amount shows a mean of turns or tokens.
func amount(value float64) string {
	switch {
	case !layout.Known(value):
		return layout.Unknown
	case value >= 100_000:
		return fmt.Sprintf("%.0fk", value/1000)
	case value >= 100:
		return fmt.Sprintf("%.0f", value)
	default:
		return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0")
	}
}

// money keeps two significant digits of a small sum. It has no currency
// sign, since prices are in whatever currency the user wrote them.
func money(sum float64) string {
	if !layout.Known(sum) {
		return layout.Unknown
	}
	decimals := 2
	if sum > 0 && sum < 1 {
		decimals = min(1-int(math.Floor(math.Log10(sum))), 9)
	}
	return strconv.FormatFloat(sum, 'f', decimals, 64)
}

// column is a figure that the tables of several formats show for a row.
type column struct {
	heading string
	cell    func(*summary.Totals) string
}

func resultColumns() []column {
	ifAny := func(n int) string {
		if n == 0 {
			return layout.Unknown
		}
		return strconv.Itoa(n)
	}
	return []column{
		{"passed", func(t *summary.Totals) string { return fraction(t.Tally) }},
		{"rate", func(t *summary.Totals) string { return rate(t.Tally) }},
		{"95% CI", func(t *summary.Totals) string { return interval(t.Tally) }},
		{"errors", func(t *summary.Totals) string { return ifAny(t.Error) }},
		{"not run", func(t *summary.Totals) string { return ifAny(t.NotRun) }},
	}
}

// effortColumns describe one trial: means, and the median and 95th percentile of its time.
func effortColumns() []column {
	return []column{
		{"turns", func(t *summary.Totals) string { return amount(t.Turns.Value()) }},
		{"tokens", func(t *summary.Totals) string { return amount(t.Tokens()) }},
		{"time", func(t *summary.Totals) string { return layout.Duration(t.Latency.Quantile(0.5)) }},
		{"p95", func(t *summary.Totals) string { return layout.Duration(t.Latency.Quantile(0.95)) }},
		{"cost/trial", func(t *summary.Totals) string { return money(t.Cost.Value()) }},
	}
}

// informative drops the columns that are empty for all of totals.
func informative(columns []column, totals []*summary.Totals) []column {
	var kept []column
	for _, c := range columns {
		for _, t := range totals {
			if c.cell(t) != layout.Unknown {
				kept = append(kept, c)
				break
			}
		}
	}
	return kept
}

// figures lays out a header, and a line for each of names with its totals.
func figures(heading string, names []string, totals []*summary.Totals, columns []column) [][]string {
	lines := [][]string{{heading}}
	for _, name := range names {
		lines = append(lines, []string{name})
	}
	for _, c := range columns {
		lines[0] = append(lines[0], c.heading)
		for i, t := range totals {
			lines[i+1] = append(lines[i+1], c.cell(t))
		}
	}
	return lines
}
