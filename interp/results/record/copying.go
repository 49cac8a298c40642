package record

import "fmt"

// Held counts the slots for which the record has a trial.
func (r *Run) Held() (slots int, err error) {
	for _, err := range r.Trials() {
		if err != nil {
			return 0, err
		}
		slots++
	}
	return slots, nil
}

// CheckCopied refuses a record that broke off while trials were being copied into it, by --reuse or by rescore --out.
// The trials that it lacks have been played already, so playing them again would give their failures a second chance.
func (r *Run) CheckCopied() error {
	promised := max(r.Manifest.Reused, r.Manifest.Copied)
	if promised == 0 {
		return nil
	}
	held, err := r.Held()
	if err == nil && held < promised {
		err = fmt.Errorf("%s has only %d of the %d trials that were being copied into it; delete it, and repeat the command that made it", r.Dir, held, promised)
	}
	return err
}
