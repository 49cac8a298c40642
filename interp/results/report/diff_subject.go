package report

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/secret"
	"scn/interp/results/compare"
	"scn/interp/results/summary"
	"scn/stdlib/jsonv"
	"scn/stdlib/role"
)

// subjectChanges says, for each model that has one name on both sides, what changed behind that name.
// Whatever the models, it says if the judge or the user model changed.
func (v diffView) subjectChanges() []string {
	var changes []string
	for _, rows := range group.By(v.Rows, func(row *compare.Row) string { return row.Label }) {
		// Only a row with scored trials knows the settings that were sent.
		row := rows[max(slices.IndexFunc(rows, func(row *compare.Row) bool { return row.Pair().Testable() }), 0)]
		for _, was := range row.Old.Rows {
			for _, is := range row.New.Rows {
				if was.Model == is.Model {
					changes = append(changes, subjectChange(was, is)...)
				}
			}
		}
	}
	for _, row := range v.Rows {
		for was, is := range subjectPairs(row) {
			changes = append(changes, was.OtherCast(is)...)
		}
	}
	slices.Sort(changes)
	return capped(slices.Compact(changes), "change")
}

func subjectPairs(row *compare.Row) iter.Seq2[*summary.Subject, *summary.Subject] {
	return func(yield func(was, is *summary.Subject) bool) {
		for _, was := range row.Old.Rows {
			for _, is := range row.New.Rows {
				if !yield(was.Subject, is.Subject) {
					return
				}
			}
		}
	}
}

// recast lists the supporting roles that different models played on the two sides of any of rows.
func recast(rows ...*compare.Row) []role.Role {
	return slices.DeleteFunc(role.Supporting(), func(of role.Role) bool {
		for _, row := range rows {
			for was, is := range subjectPairs(row) {
				if was.Recast(is, of) {
					return false
				}
			}
		}
		return true
	})
}

// castWarnings says which supporting roles may be behind a change.
func (v diffView) castWarnings() (sentences []string) {
	for _, of := range recast(v.Rows...) {
		sentence := fmt.Sprintf("The two sides had a different %s, so a change may be its doing and not the tested model's.", RoleName(of))
		if of == role.Judge {
			sentence += " Grade both alike with `scn rescore --judge MODEL --out DIR`."
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

func subjectChange(was, is *summary.Row) (changes []string) {
	if was.Subject.ID != is.Subject.ID {
		changes = append(changes, fmt.Sprintf("id of %s: %s → %s", was.Model, was.Subject.ID, is.Subject.ID))
	}
	if !was.Subject.OtherSetup(is.Subject) {
		return changes
	}
	if settings := changedSettings(was.Params, is.Params); len(settings) > 0 && min(was.Scored(), is.Scored()) > 0 {
		return append(changes, fmt.Sprintf("params of %s: %s", was.Model, strings.Join(settings, ", ")))
	}
	return append(changes, fmt.Sprintf("params or command of %s: changed", was.Model))
}

// changedSettings names the members in which two objects differ, at any depth.
func changedSettings(was, is jsonv.Value) []string {
	return group.Names(settingShifts("", was, is), func(f DiffFigure) string { return f.What + " " + f.Shift() })
}

func settingShifts(prefix string, was, is jsonv.Value) []DiffFigure {
	var shifts []DiffFigure
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(was.Keys(), is.Keys())))) {
		before, after := was.Get(key), is.Get(key)
		switch {
		case before.Equal(after):
		case !before.IsScalar() && !after.IsScalar() && len(before.Keys())+len(after.Keys()) > 0:
			shifts = append(shifts, settingShifts(prefix+key+".", before, after)...)
		default:
			shifts = append(shifts, DiffFigure{What: prefix + key, Old: setting(before), New: setting(after)})
		}
	}
	return shifts
}

// setting shows only a value that cannot be a credential, since an old record may hold one among its params.
func setting(value jsonv.Value) string {
	switch {
	case value.IsNull():
		return "unset"
	case value.IsScalar() && (value.Kind() != jsonv.KindString || len(value.Text()) < secret.ShortestKey):
		return value.String()
	default:
		return "…"
	}
}
