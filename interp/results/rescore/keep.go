package rescore

import (
	"errors"

	"scn/interp/provider"
	"scn/interp/results/record"
)

// Copy is a new record of the run, with today's verdicts and grades. It is the same run, so the two are never pooled.
type Copy struct {
	from   *record.Run
	writer *record.Writer
}

// Keep starts a copy in dir. It begins with the errors that --resume replaced, which count towards the cost and the second draws.
func (j *Job) Keep(dir string) (*Copy, error) {
	writer, err := record.Create(dir, j.Manifest)
	if err != nil {
		return nil, err
	}
	c := &Copy{j.run, writer}
	if err := c.addReplaced(j.scorer); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Copy) addReplaced(s *scorer) error {
	latest := map[int]*record.Trial{} // by slot, while that is an error
	for trial, err := range c.from.History() {
		if err != nil {
			return err
		}
		// A replaced trial that now fails is the one that stands, and is added as such.
		if replaced := latest[trial.Slot]; replaced != nil && s.replaced[trial.Slot] == nil {
			if err := c.Add(replaced, nil); err != nil {
				return err
			}
		}
		if delete(latest, trial.Slot); trial.Error != nil {
			latest[trial.Slot] = trial
		}
	}
	return nil
}

// Add records a trial of the run, with its recorded requests and then the new ones.
func (c *Copy) Add(trial *record.Trial, more []provider.Exchange) error {
	wire, _ := c.from.Wire(trial) // a record may be kept without its wire file
	_, err := c.writer.Append(trial, append(wire, more...))
	return err
}

// Close closes the copy.
func (c *Copy) Close() error { return c.writer.Close() }
