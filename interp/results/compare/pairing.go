package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/results/record"
	"scn/interp/results/summary"
)

// entry is a row with the variables of its run.
type entry struct {
	*summary.Row
	vars map[string]string
}

// side is the old or the new runs.
type side struct {
	entries       []entry
	missingShards []summary.ShardRange
}

// load merges only the runs that share their variables, so that rows can be paired by them.
func load(runs []*record.Run) (side, error) {
	var s side
	for _, alike := range group.By(runs, func(r *record.Run) string { return fmt.Sprintf("%q", r.Manifest.Vars) }) {
		merged, err := summary.Load(alike...)
		if err != nil {
			return s, err
		}
		for _, row := range merged.Rows() {
			s.entries = append(s.entries, entry{row, alike[0].Manifest.Vars})
		}
		s.missingShards = append(s.missingShards, merged.MissingShards...)
	}
	return s, nil
}

// Dimension is a way in which the rows of one case can differ: model,
// provider, protocol, stream or var.NAME.
type Dimension string

const variablePrefix = "var."

func (d Dimension) of(e entry) string {
	switch d {
	case "model":
		return e.Model
	case "provider":
		return e.Provider
	case "protocol":
		return e.Protocol
	case "stream":
		return e.Route().Mode()
	}
	name := strings.TrimPrefix(string(d), variablePrefix)
	if value, ok := e.vars[name]; ok {
		return name + "=" + value
	}
	return name + " unset"
}

func (d Dimension) values(entries []entry) []string { return group.Names(entries, d.of) }

func dimensions(runs []*record.Run) []Dimension {
	variables := map[Dimension]bool{}
	for _, run := range runs {
		for name := range run.Manifest.Vars {
			variables[Dimension(variablePrefix+name)] = true
		}
	}
	return append([]Dimension{"model", "provider", "protocol", "stream"}, slices.Sorted(maps.Keys(variables))...)
}

// choose resolves the names given to --by. With none, every dimension counts.
func choose(all []Dimension, by []string) ([]Dimension, error) {
	if len(by) == 0 {
		return all, nil
	}
	var chosen []Dimension
	for _, name := range by {
		d := Dimension(name)
		if !slices.Contains(all, d) {
			d = Dimension(variablePrefix + name)
		}
		if !slices.Contains(all, d) {
			names := group.Names(all, func(d Dimension) string { return string(d) })
			return nil, fmt.Errorf("cannot pair by %q; these runs have %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, d)
	}
	return chosen, nil
}

// key is what two rows must share to be paired.
type key struct{ scenario, name, values string }

func keyOf(e entry, by []Dimension) key {
	values := make([]string, len(by))
	for i, d := range by {
		values[i] = d.of(e)
	}
	return key{e.Scenario, e.Case, strings.Join(values, "\x00")}
}

func (k key) label() string { return strings.ReplaceAll(k.values, "\x00", " ") }

// pair matches the rows of the two sides, and fills in all but the statistics.
func (c *Comparison) pair(before, after side, all, by []Dimension) {
	// A dimension with one value a side tells no rows apart. If the values
	// differ, that is the very change which is being tested.
	for _, d := range all {
		if was, is := d.values(before.entries), d.values(after.entries); len(was) == 1 && len(is) == 1 {
			by = slices.DeleteFunc(slices.Clone(by), func(other Dimension) bool { return other == d })
			if was[0] != is[0] {
				c.Swaps = append(c.Swaps, Swap{d, was[0], is[0]})
			}
		}
	}
	keyed := func(e entry) key { return keyOf(e, by) }
	partners := map[key][]entry{}
	for _, e := range after.entries {
		partners[keyed(e)] = append(partners[keyed(e)], e)
	}
	name := func(e entry) string { return strings.TrimSpace(e.Name() + " " + keyed(e).label()) }
	for _, group := range group.By(before.entries, keyed) {
		k := keyed(group[0])
		if partners[k] == nil {
			c.OnlyOld = append(c.OnlyOld, name(group[0]))
			continue
		}
		c.Rows = append(c.Rows, &Row{Label: k.label(), Old: newSide(group), New: newSide(partners[k])})
		delete(partners, k)
	}
	c.OnlyNew = group.Names(slices.DeleteFunc(after.entries, func(e entry) bool { return partners[keyed(e)] == nil }), name)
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
