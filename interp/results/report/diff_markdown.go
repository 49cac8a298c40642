package report

import (
	"fmt"
	"io"
	"strings"

	"scn/interp/internal/layout"
	"scn/interp/internal/textdiff"
	"scn/interp/results/contrast"
	"scn/interp/term"
	"scn/stdlib/lazy"
)

type markdownDiff struct {
	*DiffPage
	out markdownWriter
}

func diffMarkdown(w io.Writer, source contrast.Source) error {
	page, err := NewDiffPage(source)
	if err != nil {
		return err
	}
	d := &markdownDiff{DiffPage: page}
	for _, section := range []func(){d.headline, d.rows, d.changes, d.effort, d.pairs} {
		section()
	}
	_, err = io.WriteString(w, d.out.text.String())
	return err
}

func (d *markdownDiff) paragraphs(texts ...string) {
	for _, text := range texts {
		if text != "" {
			d.out.printf("\n%s\n", escapeLine(text))
		}
	}
}

func (d *markdownDiff) headline() {
	d.out.printf("## scn diff: %s\n\n%s\n\n", strings.ToUpper(d.Verdict), d.Closing)
	for _, side := range d.Sides {
		d.out.printf("- **%s:** %s passed, on %s, in %s\n", side.Name, side.Passed, escape(side.Routes), escape(side.Runs))
	}
	d.out.remarks("WARNING", d.GraveWarnings)
	d.out.remarks("Warning", d.Warnings)
}

func (d *markdownDiff) rows() {
	d.out.printf("\n### Rows\n")
	lines := [][]string{{"row", "old", "new", "points", "p", "verdict", "to settle it"}}
	for _, row := range d.Table.Rows {
		lines = append(lines, []string{row.Mark() + " **" + escape(strings.TrimSpace(row.Name)) + "**", row.Old, row.New, row.Points, escape(row.P), row.Verdict, row.ToSettle})
		for _, check := range row.Checks {
			lines = append(lines, []string{"&emsp;" + escape(check.Name), check.Old, check.New, check.Points, "", "", ""})
		}
		if row.MoreChecks != "" {
			lines = append(lines, []string{"&emsp;" + row.MoreChecks, "", "", "", "", "", ""})
		}
	}
	if !d.Table.Unsettled {
		for i, cells := range lines {
			lines[i] = cells[:len(cells)-1]
		}
	}
	if len(d.Table.Rows) > 0 {
		d.paragraphs(d.Legend)
		d.out.grid(lines)
	}
	d.paragraphs(d.Table.More)
}

func (d *markdownDiff) changes() {
	d.out.printf("\n### What changed\n")
	d.paragraphs(d.UnderTest...)
	for _, edit := range d.Edits {
		d.out.printf("\n**%s** %s\n\n%s\n", escape(edit.Title), escape(edit.Where), fencedDiff(edit.Lines))
	}
	d.paragraphs(d.EditNotes...)
}

var backticks = lazy.Regexp("`{3,}")

// fencedDiff makes its fence longer than any in the text, which so cannot close it.
func fencedDiff(lines []textdiff.Line) string {
	var body strings.Builder
	for _, line := range lines {
		if text := term.Clean(line.Text.String()); line.Op == textdiff.Skipped {
			fmt.Fprintf(&body, "@@ %s @@\n", text)
		} else {
			fmt.Fprintf(&body, "%s %s\n", line.Op.Sign(), text)
		}
	}
	fence := "```"
	for _, run := range backticks().FindAllString(body.String(), -1) {
		fence = max(fence, run+"`")
	}
	return fence + "diff\n" + body.String() + fence
}

func (d *markdownDiff) effort() {
	d.out.printf("\n### Cost and time\n")
	for _, effort := range d.Efforts {
		lines := [][]string{{escape(effort.Title), "old", "new", "change"}}
		for _, figure := range effort.Figures {
			lines = append(lines, []string{figure.What, escape(figure.Old), escape(figure.New), figure.Growth})
		}
		d.out.grid(lines)
	}
	d.paragraphs(d.EffortNote)
}

func (d *markdownDiff) pairs() {
	for _, pair := range d.Pairs {
		d.out.printf("\n### Transcripts of %s: %s → %s\n", escape(pair.Row.Name), pair.Row.Old, pair.Row.New)
		d.paragraphs(pair.Description)
		d.out.printf("\n")
		for _, failure := range pair.Failures {
			d.out.item("", "✗ **"+escape(strings.TrimSpace(failure.Check))+"**:", failure.Reasons)
		}
		d.paragraphs(pair.MoreFailures)
		d.out.printf("\n**%s**\n", escape(pair.Parting))
		d.paragraphs(pair.Earlier)
		d.steps(pair)
	}
}

func (d *markdownDiff) steps(pair DiffPair) {
	heading := func(transcript DiffTranscript) string { return transcript.Title + "<br>" + escape(transcript.About) }
	d.out.printf("\n| step | %s | %s |\n|--:|---|---|\n", heading(pair.Passing), heading(pair.Failing))
	for _, step := range pair.Shared {
		d.out.printf("| %d | %s | %s |\n", step.Passing.Number, stepCell(step.Passing), stepCell(step.Failing))
	}
	for i := range max(len(pair.Passing.Steps), len(pair.Failing.Steps)) {
		var number string
		var cells [2]string
		for side, steps := range [][]DiffStep{pair.Passing.Steps, pair.Failing.Steps} {
			if i < len(steps) {
				number, cells[side] = fmt.Sprint(steps[i].Number), stepCell(steps[i])
			}
		}
		if i == 0 {
			number = "**→&nbsp;" + number + "**"
		}
		d.out.printf("| %s | %s | %s |\n", number, cells[0], cells[1])
	}
	if pair.Passing.End+pair.Failing.End != "" {
		d.out.printf("| | %s | %s |\n", escape(pair.Passing.End), escape(pair.Failing.End))
	}
}

// stepCell has only the speaker in bold, so that no text can pass for another's.
func stepCell(step DiffStep) string {
	lines := func(text textdiff.Text) string {
		var escaped []string
		for line := range strings.SplitSeq(term.Clean(text.String()), "\n") {
			escaped = append(escaped, escape(line))
		}
		return layout.Clause("<br>", strings.Join(escaped, "<br>"), "")
	}
	return "**" + step.Speaker + "**" + layout.Clause(" ", escape(step.Tool), "") + layout.Clause(" (", escape(step.Fault), ")") +
		lines(step.Text) + layout.Clause("<br>**and says**", lines(step.Beside), "")
}
