package present

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"scn/interp/authoring/exam"
	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/term"
	"scn/stdlib/checks"
)

const (
	mostUndecided = 3 // of each mark; a judge that cannot keep to the format fails the same way each time
	mostReplies   = 4 // the last of a script
)

// Examination shows each mistake of a judge, and then its figures, which a long list would push off the screen.
func Examination(w io.Writer, report *exam.Report, style term.Style) error {
	p := examPage{layout.Page{Style: style}, report}
	p.Write("\n")
	p.Line("", p.Bold("Examination of the judge "+term.Line(report.Judge)))
	for _, mark := range []exam.Mark{exam.Wrong, exam.Unclear, exam.Unusable, exam.Error} {
		p.items(mark)
	}
	if len(report.Items) > 0 {
		p.counts()
		p.rates()
	}
	p.notes()
	p.conclusion()
	return p.Flush(w)
}

type examPage struct {
	layout.Page
	*exam.Report
}

// scriptsFirst puts the mutants last, since only the scripts decide the examination.
func scriptsFirst(items []exam.Item) []exam.Item {
	isMutant := func(item exam.Item) bool { return item.Mutant != nil }
	mutants := slices.DeleteFunc(slices.Clone(items), func(item exam.Item) bool { return !isMutant(item) })
	return append(slices.DeleteFunc(slices.Clone(items), isMutant), mutants...)
}

func (p *examPage) items(mark exam.Mark) {
	items := slices.DeleteFunc(scriptsFirst(p.Items), func(item exam.Item) bool { return item.Mark != mark })
	shown := map[exam.Mark]int{exam.Wrong: len(items), exam.Unclear: mostUndecided, exam.Unusable: mostUndecided, exam.Error: 1}[mark]
	for _, item := range items[:min(len(items), shown)] {
		p.item(item)
	}
	if len(items) > shown {
		p.Line("  ", p.Dim(fmt.Sprintf("and %d more, which --json lists", len(items)-shown)))
	}
}

func (p *examPage) item(item exam.Item) {
	heading := map[exam.Mark]string{exam.Wrong: "False alarm", exam.Unclear: "Unclear", exam.Unusable: "Unusable reply", exam.Error: "Not graded"}[item.Mark]
	if item.Mark == exam.Wrong && item.Faulty {
		heading = "Missed"
	}
	sign, subject, want := p.Warn("! "), "script "+item.Script, "pass"
	if item.Mutant != nil {
		subject = fmt.Sprintf("mutant of %s (%s)", item.Script, item.Mutant.Kind)
	} else if item.Mark != exam.Error {
		sign = p.Bad("✗ ")
	}
	if item.Faulty {
		want = "fail"
	}
	p.Paragraph()
	p.Line(sign, p.Bold(heading+":")+term.Line(fmt.Sprintf(" %s%s, %s, should %s %s", item.Scenario, layout.Clause("[", item.Case, "]"), subject, want, item.Check)))
	p.Source("  ", checks.Result{Place: item.Place})
	if item.Mark != exam.Error {
		p.words(item)
	}
	for _, grade := range item.Grades {
		p.field("criterion", grade.Criterion)
		p.field("judge", layout.Clause("", string(grade.Ruling), ": ")+grade.Reason)
		for _, quote := range grade.Quotes {
			p.field("quotes", "“"+quote+"”")
		}
		p.field("trouble", grade.Trouble)
		p.field("reply", grade.Unusable)
	}
}

func (p *examPage) words(item exam.Item) {
	m := item.Mutant
	if m != nil && m.Was != "" {
		p.field("was", m.Was)
		p.field("now", m.Now)
		return
	}
	for _, reply := range item.Words[max(len(item.Words)-mostReplies, 0):] {
		p.field("said", reply)
	}
	if m != nil && term.Width(term.Line(item.Words[len(item.Words)-1])) > layout.MaxTextWidth { // so its end was cut off
		p.field("added", m.Now)
	}
}

func (p *examPage) field(label, text string) {
	if text != "" {
		p.Line(p.Dim(fmt.Sprintf("  %-11s", label)), layout.Brief(text))
	}
}

// counts has a row for each sort of conversation, and no column that would be empty.
func (p *examPage) counts() {
	sortOf := func(item exam.Item) string {
		switch {
		case item.Mutant != nil:
			return "mutants: " + string(item.Mutant.Kind)
		case item.Faulty:
			return "scripts that should fail"
		}
		return "scripts that should pass"
	}
	sorts := group.Names(scriptsFirst(p.Items), sortOf)

	all := p.Count(func(exam.Item) bool { return true })
	marks := slices.DeleteFunc([]exam.Mark{exam.Wrong, exam.Unclear, exam.Unusable, exam.Error}, func(mark exam.Mark) bool { return mark != exam.Wrong && all[mark] == 0 })
	table := term.Table{Indent: 2, Header: []string{"", "right"}, Right: []int{1, 2, 3, 4, 5}}
	for _, mark := range marks {
		table.Header = append(table.Header, string(mark))
	}
	for _, sort := range sorts {
		counts := p.Count(func(item exam.Item) bool { return sortOf(item) == sort })
		row := []string{sort, fmt.Sprintf("%d/%d", counts[exam.Right], counts.Total())}
		for _, mark := range marks {
			row = append(row, strconv.Itoa(counts[mark]))
		}
		table.Add(row...)
	}
	p.Paragraph()
	p.Write(table.Render(p.Style))
}

func (p *examPage) rates() {
	p.Paragraph()
	p.rate("Missed faults", p.Faults())
	p.rate("False alarms", p.Sound())

	spent := []string{layout.Count(p.Spent.Requests, "request"), "tokens unknown", "cost unknown"}
	if usage := p.Spent.Usage; usage != nil {
		spent[1] = fmt.Sprintf("%d tokens in, %d out", usage.Input, usage.Output)
	}
	if cost := p.Spent.Cost; cost != nil {
		spent[2] = "cost " + layout.Money(*cost)
	}
	p.Line(fmt.Sprintf("  %-15s", "Sent"), strings.Join(spent, " · "))
}

func (p *examPage) rate(name string, counts exam.Counts) {
	mistakes, text := counts.Mistakes(), "unknown"
	if mistakes.Scored() > 0 {
		text = fmt.Sprintf("%d of %d, %s (95%% CI %s)", counts[exam.Wrong], mistakes.Scored(), layout.Rate(mistakes), layout.Interval(mistakes))
	}
	if undecided := counts.Total() - mistakes.Scored(); undecided > 0 {
		text += fmt.Sprintf(", with %d more undecided", undecided)
	}
	p.Line(fmt.Sprintf("  %-15s", name), text)
}

func (p *examPage) notes() {
	p.Paragraph()
	if len(p.Unfailed) > 0 {
		p.Line(p.Dim("  note: "), "No script has "+term.Line(layout.List(p.Unfailed, 3))+" in its fails, so nothing shows that the judge would catch such a fault.")
	}
	if slices.ContainsFunc(p.Items, func(item exam.Item) bool { return item.Mark == exam.Wrong && !item.Faulty }) {
		p.Line(p.Dim("  note: "), "Where an alarm is in fact right, fix the script or add the check to its fails.")
	}
}

func (p *examPage) conclusion() {
	scripts := p.Scripts()
	mutants := p.Count(func(item exam.Item) bool { return item.Mutant != nil })
	sign, text := p.Good("✓ "), "The judge graded every script rightly."
	switch {
	case p.Failed():
		sign, text = p.Bad("✗ "), fmt.Sprintf("The judge did not give the right verdict on %d of %s of scripts.", scripts.NotRight(), layout.Count(scripts.Total(), "check"))
	case p.Incomplete():
		sign, text = p.Warn("! "), "The examination is incomplete, through no fault of the judge's."
	case len(p.Items) == 0:
		sign, text = p.Warn("! "), "There is no script to examine the judge with."
	case mutants.NotRight() > 0:
		sign = p.Warn("! ")
	}
	if graded := mutants.Total() - mutants[exam.Error]; graded > 0 {
		text += fmt.Sprintf(" It caught %d of %s.", mutants[exam.Right], layout.Count(graded, "mutant"))
	}
	p.Paragraph()
	p.Line(sign, text)
}
