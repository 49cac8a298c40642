package runner

import (
	"crypto/sha256"
	"fmt"

	"scn/interp/results/record"
	"scn/interp/running/config"
)

// setupOf is a hash of what scn.hcl adds to a target's name, or "" if it adds nothing.
func setupOf(target *config.Target) string {
	var setup string
	switch {
	case target.Agent != nil:
		setup = fmt.Sprintf("%q", target.Agent.Command)
	case target.Model.Params.Len() > 0:
		setup = target.Model.Params.String()
	default:
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(setup)))
}

// CanResume refuses a run in which trials were scored with other params, or
// with another agent command, since one row would then hold two subjects. A
// setup whose trials will all be played again may be mended.
func (r *Runner) CanResume(run *record.Run) error {
	setups := map[string]string{}
	for i, target := range r.Targets {
		setups[target.Name] = r.setups[i]
	}
	for trial, err := range run.History() {
		if err != nil {
			return err
		}
		if trial.Stands() && trial.Setup != setups[trial.Model] {
			return fmt.Errorf("cannot resume %s: the params or command of %s changed after trials were scored; restore them, or start a new run", run.Dir, trial.Model)
		}
	}
	return nil
}
