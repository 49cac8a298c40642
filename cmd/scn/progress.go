package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"scn/interp/results/record"
	"scn/interp/term"
	"scn/interp/verdict"
)

// progress is the live line of a run. Unless standard error is a terminal, it
// shows only notices. A terminal that cannot be drawn on must not stop a run,
// so the bar's errors are dropped.
type progress struct {
	*app
	mu       sync.Mutex
	bar      *progressbar.ProgressBar // nil unless the line is shown
	done     int
	outcomes map[verdict.Outcome]int // empty unless it is trials that are counted
}

func (a *app) newProgress() *progress { return &progress{app: a, outcomes: map[verdict.Outcome]int{}} }

// start shows the line for the trials of a run that are not done.
func (p *progress) start(manifest *record.Manifest, done func(slot int) bool) {
	total := 0
	for slot := range manifest.Slots() {
		if !done(slot.Index) {
			total++
		}
	}
	p.show(total)
}

// show shows the line until stop. It is drawn by the clock, so that it moves while slow requests are under way.
func (p *progress) show(total int) {
	if !term.IsTerminal(p.stderr) || p.getenv("TERM") == "dumb" {
		return
	}
	p.bar = progressbar.NewOptions(max(total, 1),
		progressbar.OptionSetWriter(p.stderr), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true), progressbar.OptionClearOnFinish())
	go func() {
		for p.draw() {
			time.Sleep(100 * time.Millisecond)
		}
	}()
}

// draw reports whether the line is still shown.
func (p *progress) draw() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		return false
	}
	_ = p.bar.Set(p.done)
	counts := ""
	if len(p.outcomes) > 0 {
		counts = fmt.Sprintf("%d pass, %d fail, %d error", p.outcomes[verdict.Pass], p.outcomes[verdict.Fail], p.outcomes[verdict.Error])
	}
	p.bar.Describe(counts)
	return true
}

func (p *progress) add(trial *record.Trial) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outcomes[trial.Outcome]++
	p.done++
}

// step counts something other than a trial.
func (p *progress) step() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
}

// aside takes the line away while something else writes to the terminal.
func (p *progress) aside(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	write()
}

func (p *progress) notice(text string) { p.aside(func() { p.app.notice(text) }) }

func (p *progress) stop() { p.aside(func() { p.bar = nil }) }
