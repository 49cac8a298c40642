package term

import (
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

const (
	columnGap      = 2
	narrowestWraps = 12 // a column is not squeezed below this
)

// In a Japanese locale the library would count "–" and "…" as two columns.
// Width, like most terminals, counts one.
func init() { text.OverrideRuneWidthEastAsianWidth(false) }

// Table is a grid of clean cells, which may be coloured. It has no borders.
type Table struct {
	Indent int
	Header []string // optional
	Rows   [][]string
	Right  []int // the columns that are aligned right, from 0
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Width counts the columns that the table takes when no cell is wrapped.
func (t *Table) Width() int { return t.total(t.widths()) }

func (t *Table) total(widths []int) int {
	total := t.Indent - columnGap
	for _, width := range widths {
		total += width + columnGap
	}
	return total
}

func (t *Table) widths() []int {
	var widths []int
	for _, row := range append([][]string{t.Header}, t.Rows...) {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			for line := range strings.SplitSeq(cell, "\n") {
				widths[i] = max(widths[i], Width(line))
			}
		}
	}
	return widths
}

// Render draws the table, with a newline after each line. When it is too
// wide for the style, its widest columns are wrapped.
func (t *Table) Render(style Style) string {
	widths := t.widths()
	if len(widths) == 0 {
		return ""
	}
	for i := range widths {
		widths[i] = min(widths[i], style.Columns())
	}
	for t.total(widths) > style.Columns() && slices.Max(widths) > narrowestWraps {
		widths[slices.Index(widths, slices.Max(widths))]--
	}

	grid := table.NewWriter()
	grid.SetStyle(table.Style{Box: table.BoxStyle{PaddingRight: strings.Repeat(" ", columnGap)}})
	var configs []table.ColumnConfig
	for _, column := range t.Right {
		configs = append(configs, table.ColumnConfig{Number: column + 1, Align: text.AlignRight})
	}
	grid.SetColumnConfigs(configs)
	add := func(cells []string, paint func(string) string) {
		row := make(table.Row, len(cells))
		for i, cell := range cells {
			row[i] = Wrap(paint(cell), widths[i])
		}
		grid.AppendRow(row)
	}
	if t.Header != nil {
		add(t.Header, style.Dim)
	}
	for _, row := range t.Rows {
		add(row, func(cell string) string { return cell })
	}

	var out strings.Builder
	for line := range strings.SplitSeq(grid.Render(), "\n") {
		out.WriteString(strings.TrimRight(strings.Repeat(" ", t.Indent)+line, " ") + "\n")
	}
	return out.String()
}
