package html

import (
	"errors"
	"io"
	"strings"
	"testing"

	"scn/interp/results/record"
	"scn/interp/results/record/recordtest"
	"scn/interp/results/summary"
)

func TestHostileTextIsNeverMarkup(t *testing.T) {
	page := render(t, summarise(t, hostileRun(t)))
	for _, markup := range []string{"<img", "<!--", "\x00", "\x1b"} {
		if strings.Contains(page, markup) {
			t.Errorf("the page holds %q", markup)
		}
	}
	// One for each of the four lists, and one for the code.
	if opened, closed := strings.Count(page, "<script"), strings.Count(page, "</script"); opened != 5 || closed != 5 {
		t.Errorf("the page opens %d scripts and closes %d, want 5", opened, closed)
	}
}

func TestSmallReportsAreReadableAndLargeOnesPacked(t *testing.T) {
	small := render(t, summarise(t, mixedRun(t)))
	for _, text := range []string{"It has shipped.", "27 of 30 trials passed"} {
		if !strings.Contains(small, text) {
			t.Errorf("a small report lacks %q", text)
		}
	}
	if large := render(t, summarise(t, wideRun(t, 10, 300))); len(large) > 2*maxPlain {
		t.Errorf("3,000 trials take %d bytes", len(large))
	}
}

func TestLongResultsAreCut(t *testing.T) {
	run := recordtest.Write(t, recordtest.Manifest(1, []string{"s"}, recordtest.Model("a")), func(trial *record.Trial) {
		trial.Turns[0].Calls[0].Result = strings.Repeat("雨", 100_000)
	})
	page := render(t, summarise(t, run))
	if !strings.Contains(page, "雨… (300000 bytes in all)") || strings.Count(page, "雨") != maxResult/len("雨") {
		t.Error("the result was not cut at a whole character, with its size")
	}
}

func TestTrialsThatEndAfterTheSummaryAreLeftOut(t *testing.T) {
	m := recordtest.Manifest(3, []string{"s"}, recordtest.Model("a"))
	dir := t.TempDir()
	w, err := record.Create(dir, m)
	must(t, err)
	defer w.Close()
	var s *summary.Summary
	for slot := range m.Slots() {
		_, err := w.Append(recordtest.Trial(m, slot), nil)
		must(t, err)
		if s == nil {
			run, err := record.Open(dir)
			must(t, err)
			s = summarise(t, run)
		}
	}
	if listed := strings.Count(render(t, s), `"outcome":"pass"`); listed != 1 {
		t.Errorf("%d trials are listed, but one was counted", listed)
	}
}

func TestWriteErrorsAreReported(t *testing.T) {
	reader, writer := io.Pipe()
	full := errors.New("the disk is full")
	reader.CloseWithError(full)
	if err := Format().Write(writer, summarise(t, mixedRun(t))); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTenThousandTrials(b *testing.B) {
	s := summarise(b, wideRun(b, 1000, 10))
	for b.Loop() {
		must(b, Format().Write(io.Discard, s))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
