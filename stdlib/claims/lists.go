package claims

import (
	"slices"

	"scn/stdlib/jsonv"
)

// list is a run of like things in a source, with the totals that a reader might work out from it.
type list struct {
	name    string
	length  int
	isProse bool
	totals  []total // in the order of their first terms
	index   map[selection]int
	columns map[string][]quantity // as far as they are short enough for any of their parts to be summed
}

// cell is a number in a record.
type cell struct {
	column string
	quantity
}

// selection is a column, in the records where a member has a value, or in all.
type selection struct{ column, member, equals string }

type total struct {
	selection
	quantity
	terms int
}

// mostSelectors is how many of a record's members it can be selected by, and how many of its columns are totalled.
const mostSelectors = 8

func (l *list) addRecord(record jsonv.Value, cells []cell) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.role == label })
	for _, c := range latest(cells, mostSelectors) {
		l.add(total{selection{column: c.column}, c.quantity, 1})
		if l.columns == nil {
			l.columns = map[string][]quantity{}
		}
		if len(l.columns[c.column]) <= mostAddends {
			l.columns[c.column] = append(l.columns[c.column], c.quantity)
		}
		selectors := 0
		for key, value := range record.Members() {
			if value.IsScalar() && value.Kind() != jsonv.KindNumber && len(value.Text()) <= reach && selectors < mostSelectors {
				selectors++
				l.add(total{selection{c.column, key, value.Text()}, c.quantity, 1})
			}
		}
	}
}

// add adds to the total of a selection, and returns it.
func (l *list) add(more total) total {
	i, ok := l.index[more.selection]
	if !ok {
		if l.index == nil {
			l.index = map[selection]int{}
		}
		l.index[more.selection], l.totals = len(l.totals), append(l.totals, more)
		return more
	}
	t := &l.totals[i]
	t.value, t.terms, t.currency = t.value+more.value, t.terms+more.terms, t.currency|more.currency
	return *t
}

// lineTotal returns price times quantity, for a record that has one of each.
func lineTotal(cells []cell) (cell, bool) {
	amount := slices.IndexFunc(cells, func(c cell) bool { return c.isAmount() })
	times := slices.IndexFunc(cells, func(c cell) bool { return c.role == count || c.unit.dimension == duration })
	if amount < 0 {
		return cell{}, false
	}
	line := cell{cells[amount].column + " × quantity", cells[amount].quantity}
	if times >= 0 {
		line.value *= cells[times].value
	}
	return line, true
}
