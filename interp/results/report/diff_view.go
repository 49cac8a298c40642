package report

import (
	"fmt"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/internal/stats"
	"scn/interp/results/compare"
	"scn/interp/results/summary"
	"scn/stdlib/jsonv"
)

// diffView puts a comparison into sentences. Its text is raw, like that of a view.
type diffView struct{ *compare.Comparison }

// swaps gives what has one value on each side, and so is the change under test.
func (v diffView) swaps() (swaps []DiffFigure) {
	for _, swap := range v.Swaps {
		swaps = append(swaps, DiffFigure{What: string(swap.Dimension), Old: jsonv.Abridge(swap.Old), New: jsonv.Abridge(swap.New)})
	}
	return swaps
}

// underTest has a line for each of swaps and subjectChanges.
func (v diffView) underTest() []string {
	return append(group.Names(v.swaps(), func(swap DiffFigure) string { return swap.What + ": " + swap.Shift() }), v.subjectChanges()...)
}

// warnings says what bears on how far the comparison can be trusted.
func (v diffView) warnings() (grave, others []string) {
	versioned, unversioned := v.edits()
	return unversioned, slices.Concat(versioned, v.castWarnings(), v.gaps(), v.economies())
}

func (v diffView) scripted() bool {
	return slices.ContainsFunc(v.Rows, func(row *compare.Row) bool { return row.Old.Scripted() || row.New.Scripted() })
}

// edits names the scenarios that were edited between the runs, apart from those whose version hides the edit.
func (v diffView) edits() (versioned, unversioned []string) {
	if slices.ContainsFunc(v.Swaps, func(swap compare.Swap) bool { return swap.Dimension.IsVariable() }) && v.SameSources {
		return nil, nil // the variable did it, and is the change under test
	}
	edited := slices.DeleteFunc(slices.Clone(v.Rows), func(row *compare.Row) bool { return len(row.Changed()) == 0 })
	for _, rows := range group.By(edited, func(row *compare.Row) string { return row.Old.Plan().Scenario }) {
		var parts []string
		for _, row := range rows {
			parts = append(parts, row.Changed()...)
		}
		slices.Sort(parts)
		was, is := rows[0].Old.Plan(), rows[0].New.Plan()
		what := fmt.Sprintf("The %s of %s changed", strings.Join(slices.Compact(parts), " and "), was.Scenario)
		if was.Version == is.Version {
			unversioned = append(unversioned, what+", but its version did not. The two runs did not take the same test.")
		} else {
			versioned = append(versioned, fmt.Sprintf("%s, from version %q to %q.", what, was.Version, is.Version))
		}
	}
	return capped(versioned, "scenario"), capped(unversioned, "scenario")
}

// economies says how reuse and early stopping bear on the comparison.
func (v diffView) economies() (sentences []string) {
	ceded := 0
	for _, row := range slices.Concat(v.Rows, v.Reused) {
		ceded += row.New.Ceded
	}
	if ceded > 0 {
		sentences = append(sentences, fmt.Sprintf("Left out of the new run: %s that both sides have, through --reuse.", layout.Count(ceded, "trial")))
	}
	if len(v.Reused) > 0 {
		sentences = append(sentences, "Not compared, since they have no new trial: "+layout.List(group.Names(v.Reused, (*compare.Row).Name), 4)+".")
	}
	if stopped := v.Count((*compare.Row).Stopped); stopped > 0 {
		sentences = append(sentences, fmt.Sprintf("In %s, the results decided when to stop. Those are compared trial against trial, by a test that allows for that.", layout.Count(stopped, "row")))
	}
	return sentences
}

// gaps says what the comparison leaves out.
func (v diffView) gaps() []string {
	return slices.Concat(
		v.gapsOf("old", v.OnlyOld, v.MissingOld, func(row *compare.Row) compare.Side { return row.Old }),
		v.gapsOf("new", v.OnlyNew, v.MissingNew, func(row *compare.Row) compare.Side { return row.New }))
}

func (v diffView) gapsOf(run string, only []compare.Unpaired, missing []summary.ShardRange, sideOf func(*compare.Row) compare.Side) []string {
	var unscored int
	var rows []*summary.Row
	var failedOver stats.Tally
	var thin, low []string
	for _, row := range v.Rows {
		side := sideOf(row)
		unscored, failedOver = unscored+side.Unscored, failedOver.Plus(side.FailedOver)
		rows = append(rows, side.Rows...)
		if side.UnderstatesRate() {
			low = append(low, fmt.Sprintf("%s (%d of %d)", row.Name(), side.AmidTrouble, side.Trials()))
		}
		if side.LostTooMany() {
			thin = append(thin, fmt.Sprintf("%s (%d of %d)", row.Name(), side.Lost(), side.Planned))
		}
	}

	var sentences []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	unpaired := group.Names(only, func(u compare.Unpaired) string { return fmt.Sprintf("%s (%s)", u.Name(), fraction(u.Tally)) })
	say(unscored > 0, "Left out of the %s run: %s that ended in an error or never ran.%s", run, layout.Count(unscored, "trial"), layout.Clause(" ", lost(summary.Pool(rows)), ""))
	say(failedOver.Scored() > 0, "In the %s run, %s failed over to another provider, where %d passed.", run, layout.Count(failedOver.Scored(), "trial"), failedOver.Pass)
	say(len(thin) > 0, "Rows of the %s run that lost more than a tenth of their trials: %s.", run, layout.List(thin, 4))
	say(len(low) > 0, "Rows of the %s run whose rate is too low, since a trial that met trouble was scored only if it had failed: %s.", run, layout.List(low, 4))
	say(len(only) > 0, "Only in the %s run, and not compared: %s.", run, layout.List(unpaired, 4))
	say(len(missing) > 0, "Missing shards of the %s run: %s.", run, layout.List(shardNames(missing), 20))
	return sentences
}

// closing gives the sentences that follow the conclusion.
func (v diffView) closing() string {
	sentences := []string{v.doubts(), v.pooled(), v.flips()}
	if len(v.Rows) > 1 {
		var counts []string
		for _, rows := range group.By(v.Rows, func(row *compare.Row) stats.Conclusion { return row.Conclusion }) {
			counts = append(counts, fmt.Sprintf("%d %s", len(rows), rows[0].Conclusion))
		}
		sentences = append(sentences, "Row by row: "+strings.Join(counts, ", ")+".")
	}
	if v.scripted() {
		sentences = append(sentences, "This compares scripted results, which are no model's.")
	}
	return paragraph(sentences...)
}

// doubts says why a comparison is not to be trusted, if it is not.
func (v diffView) doubts() string {
	if v.Standing() != summary.Incomplete {
		return ""
	}
	var doubts []string
	mention := func(rows int, noun, what string) {
		if rows > 0 {
			doubts = append(doubts, layout.Count(rows, noun)+" "+what)
		}
	}
	having := func(conclusion stats.Conclusion) int {
		return v.Count(func(row *compare.Row) bool { return row.Conclusion == conclusion })
	}
	mention(having(stats.Suspect), "row", "may have regressed")
	mention(having(stats.Incomplete), "row", "had too many trials lost or broken off")
	mention(len(v.OnlyOld), "old row", "found no partner")
	if len(v.MissingOld)+len(v.MissingNew) > 0 {
		doubts = append(doubts, "shards are missing")
	}
	mention(len(v.Rechecked()), "reused row", "changed in checks, so use `scn rescore` on the old run")
	if len(v.Rows) == 0 {
		doubts = append(doubts, "every new trial is an old one, reused")
	}
	if v.Selected {
		doubts = append(doubts, "the new rows were selected by --failed")
	}
	return "Not to be trusted: " + strings.Join(doubts, ", and ") + "."
}

func (v diffView) pooled() string {
	p := v.Pooled
	if !layout.Known(p.P) {
		return "No row has a scored trial on both sides."
	}
	text := "The pass rate"
	if len(v.Rows)+len(v.OnlyOld)+len(v.OnlyNew) > 1 {
		text = "Over the paired rows, the pass rate"
	}
	interval := ""
	if v.Count((*compare.Row).Stopped) == 0 { // whose interval is two-sided, and so may seem to deny its test
		interval = fmt.Sprintf("95%% CI %s to %s, ", points(p.Change.Low), points(p.Change.High))
	}
	text += fmt.Sprintf(" moved %s points (%sp %s).", points(p.Change.Estimate), interval, pValue(p.P))
	switch {
	case v.Standing() != summary.Passed: // the pooled figures are not the whole story
	case p.Conclusion == stats.Unchanged:
		text += fmt.Sprintf(" A drop of %.0f points overall is ruled out.", 100*stats.Margin)
	case p.Conclusion == stats.Inconclusive && p.Repeats > 0:
		text += fmt.Sprintf(" About %d repeats a side would settle it.", p.Repeats)
	}
	return text
}

func (v diffView) flips() string {
	failing, passing := v.Count((*compare.Row).NewlyFails), v.Count((*compare.Row).NewlyPasses)
	if failing+passing == 0 {
		return "No row newly fails or newly passes."
	}
	return fmt.Sprintf("%s newly failing, %d newly passing.", layout.Count(failing, "row"), passing)
}
