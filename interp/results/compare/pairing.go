package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/lang"
)

// entry is a row with all its variables.
type entry struct {
	*summary.Row
	vars map[string]string
}

// results are those of the old or the new runs.
type results struct {
	entries       []entry
	missingShards []summary.ShardRange
	summaries     []*summary.Summary
}

// load merges only the runs that share their variables, so that rows can be paired by them.
func load(runs, others []*record.Run) (results, error) {
	var s results
	for _, alike := range group.By(runs, func(r *record.Run) string { return fmt.Sprintf("%q", r.Manifest.Vars) }) {
		merged, err := summary.LoadApart(alike, others)
		if err != nil {
			return s, err
		}
		s.entries, s.missingShards = append(s.entries, entriesOf(merged)...), append(s.missingShards, merged.MissingShards...)
		s.summaries = append(s.summaries, merged)
	}
	return s, nil
}

func entriesOf(merged *summary.Summary) (entries []entry) {
	vars := map[lang.Varied]map[string]string{}
	for _, row := range merged.AllRows() {
		if vars[row.Varied] == nil {
			vars[row.Varied] = row.Varied.Values()
			maps.Copy(vars[row.Varied], merged.Manifests()[0].Vars)
		}
		entries = append(entries, entry{row, vars[row.Varied]})
	}
	return entries
}

// key is what two rows must share to be paired.
type key struct {
	plan   lang.ID
	values string
}

func keyOf(e entry, by []Dimension) key {
	values := make([]string, len(by))
	for i, d := range by {
		values[i] = d.of(e)
	}
	return key{e.PlanID().Unvaried(), strings.Join(values, "\x00")}
}

func (k key) label() string { return strings.ReplaceAll(k.values, "\x00", " ") }

// soleValues gives the value of d on each side, if neither has several. Such a
// dimension tells no rows apart. Rows that hold no trial do not count.
func (d Dimension) soleValues(before, after []entry) (was, is string, sole bool) {
	values := func(entries []entry) []string {
		return group.Names(slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.Trials()+e.Ceded == 0 }), d.of)
	}
	olds, news := values(before), values(after)
	if len(olds) != 1 || len(news) != 1 {
		return "", "", false
	}
	return olds[0], news[0], true
}

// swaps finds the change under test.
func swaps(before, after []entry, all []Dimension) []Swap {
	var found []Swap
	for _, d := range all {
		if was, is, _ := d.soleValues(before, after); was != is {
			found = append(found, Swap{d, was, is})
		}
	}
	return found
}

// pair matches the rows of the two sides, and fills in all but the statistics.
func (c *Comparison) pair(before, after []entry, chosen []Dimension) error {
	by := slices.DeleteFunc(slices.Clone(chosen), func(d Dimension) bool {
		_, _, sole := d.soleValues(before, after)
		return sole
	})
	olds, oldErr := pools(before, by)
	news, newErr := pools(after, by)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return err
	}
	unpaired := make(map[key]int, len(news))
	for i, pool := range news {
		unpaired[keyOf(pool[0], by)] = i
	}
	for _, pool := range olds {
		k, old := keyOf(pool[0], by), newSide(pool, chosen)
		i, paired := unpaired[k]
		if !paired {
			if old.Planned > 0 { // a backup's row needs no partner: its trials count as lost where they were planned
				c.OnlyOld = append(c.OnlyOld, Unpaired{k.label(), old})
			}
			continue
		}
		delete(unpaired, k)
		if row := (&Row{Label: k.label(), Old: old, New: newSide(news[i], chosen)}); row.New.Trials() == 0 && row.New.Ceded > 0 {
			c.Reused = append(c.Reused, row)
		} else {
			c.Rows = append(c.Rows, row)
		}
	}
	for _, i := range slices.Sorted(maps.Values(unpaired)) {
		if side := newSide(news[i], chosen); side.Trials() > 0 {
			c.OnlyNew = append(c.OnlyNew, Unpaired{keyOf(news[i][0], by).label(), side})
		}
	}
	if len(c.Rows)+len(c.Reused) == 0 {
		return nothingToPair(before, after)
	}
	return nil
}

// pools groups the entries that agree in the dimensions of by, in order.
func pools(entries []entry, by []Dimension) ([][]entry, error) {
	groups := group.By(entries, func(e entry) key { return keyOf(e, by) })
	for _, alike := range groups {
		if err := refuseUnlike(alike); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// refuseUnlike keeps --by from pooling two subjects under one name.
func refuseUnlike(entries []entry) error {
	for i, e := range entries {
		for _, earlier := range entries[:i] {
			if how := earlier.Subject.Unlike(e.Subject, e.Model); earlier.Model == e.Model && how != "" {
				return fmt.Errorf("cannot pool two rows of %s: %s; name what tells them apart in --by", e.Name(), how)
			}
		}
	}
	return nil
}

func nothingToPair(before, after []entry) error {
	some := func(names []string) string {
		if len(names) > 4 {
			names = append(names[:4], "…")
		}
		return strings.Join(names, ", ")
	}
	cases := func(entries []entry) []string { return group.Names(entries, entry.Name) }
	routes := func(entries []entry) []string {
		return group.Names(entries, func(e entry) string { return e.Route().String() })
	}
	was, is := cases(before), cases(after)
	if len(group.Names(slices.Concat(before, after), entry.Name)) == len(was)+len(is) {
		return fmt.Errorf("nothing to pair: the old run has %s, and the new run has %s", some(was), some(is))
	}
	return fmt.Errorf("nothing to pair: the old run has %s, and the new run has %s; say what must match with --by model, provider, protocol, stream or a variable",
		some(routes(before)), some(routes(after)))
}
