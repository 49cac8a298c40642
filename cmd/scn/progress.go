package main

import (
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"

	"scn/interp/record"
	"scn/interp/term"
)

// progress is the live line of a run. Unless standard error is a terminal, it shows only notices.
type progress struct {
	*app
	bar      *progressbar.ProgressBar
	outcomes map[record.Outcome]int
}

func (a *app) newProgress() *progress { return &progress{app: a, outcomes: map[record.Outcome]int{}} }

func (p *progress) start(manifest *record.Manifest, done func(slot int) bool) {
	if !term.IsTerminal(p.stderr) || p.getenv("TERM") == "dumb" {
		return
	}
	total := 0
	for slot := range manifest.Slots() {
		if !done(slot.Index) {
			total++
		}
	}
	p.bar = progressbar.NewOptions(max(total, 1),
		progressbar.OptionSetWriter(p.stderr), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
		progressbar.OptionSetDescription(p.tally()), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
}

func (p *progress) tally() string {
	return fmt.Sprintf("%d pass, %d fail, %d error", p.outcomes[record.Pass], p.outcomes[record.Fail], p.outcomes[record.Error])
}

func (p *progress) add(trial *record.Trial) {
	if p.bar != nil {
		p.outcomes[trial.Outcome]++
		p.bar.Describe(p.tally())
		_ = p.bar.Add(1) // a terminal that cannot be drawn on must not stop a run
	}
}

func (p *progress) notice(text string) {
	p.clear()
	p.app.notice(text)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
