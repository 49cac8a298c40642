package rescore

import (
	"slices"

	"scn/interp/results/record"
)

// Copy is a new record of the run, with today's verdicts and grades. It is the same run, so the two are never pooled.
type Copy struct {
	from   *record.Run
	writer *record.Writer
}

// Keep starts a copy in dir.
func (j *Job) Keep(dir string) (*Copy, error) {
	held, err := j.run.Held()
	if err != nil {
		return nil, err
	}
	j.Manifest.Copied = max(j.Manifest.Copied, held) // a copy of a broken-off copy is no more whole than that
	writer, err := record.Create(dir, j.Manifest)
	if err != nil {
		return nil, err
	}
	return &Copy{j.run, writer}, nil
}

// Add records a slot. The errors that were replaced come first, since they count towards the cost and the second draws.
// Each draw has its recorded requests, and then the new ones.
func (c *Copy) Add(settled Settled) error {
	for _, trial := range append(slices.Clip(settled.Replaced), settled.Trial) {
		wire, _ := c.from.Wire(trial) // a record may be kept without its wire file
		if _, err := c.writer.Append(trial, append(wire, settled.wire[trial]...)); err != nil {
			return err
		}
	}
	return nil
}

// Close closes the copy.
func (c *Copy) Close() error { return c.writer.Close() }
