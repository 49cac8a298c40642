package report

import (
	"fmt"
	"strings"

	"scn/interp/internal/layout"
	"scn/interp/results/summary"
	"scn/interp/term"
)

// page is a layout.Page that can show how a row came out.
type page struct{ layout.Page }

func newPage(style term.Style) *page { return &page{layout.Page{Style: style}} }

func (p *page) paint(standing summary.Standing, text string) string {
	switch standing {
	case summary.Passed:
		return p.Good(text)
	case summary.FellShort:
		return p.Bad(text)
	default:
		return p.Warn(text)
	}
}

func (p *page) mark(standing summary.Standing) string {
	return p.paint(standing, standingMark(standing))
}

// grade writes a criterion after prefix, and under it what the judge made of it. clean makes one line of a text.
func (p *page) grade(prefix string, grade Grade, clean func(string) string) {
	indent := strings.Repeat(" ", term.Width(prefix))
	p.Line(prefix+p.Dim("criterion: "), clean(grade.Criterion))
	p.Line(indent, p.Bold(clean(grade.Says))+layout.Clause(": ", clean(grade.Reason), ""))
	for _, quote := range grade.Quotes {
		lead := "quote: "
		if quote.Number > 0 {
			lead = fmt.Sprintf("[%d] ", quote.Number)
		}
		p.Line(indent+p.Dim(lead), `"`+clean(quote.Text)+`"`+p.Dim(layout.Clause(" (", quote.Where, ")")))
	}
}
