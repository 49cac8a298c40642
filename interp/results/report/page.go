package report

import (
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
