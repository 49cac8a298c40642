package lang

import (
	"sync"

	"scn/stdlib/jsonv"
)

// Reference keeps the state that the script named by SameStateAs reaches, which only an interpreter
// can work out. A derived plan shares the Reference of its original, since the script was written for that one's faults.
type Reference struct {
	plan  *Plan
	once  sync.Once
	state jsonv.Value
	err   error
}

// State returns what play gave when it was first asked for. It is safe for concurrent use.
func (r *Reference) State(play func(*Plan, *Script) (jsonv.Value, error)) (jsonv.Value, error) {
	r.once.Do(func() { r.state, r.err = play(r.plan, r.plan.Script(r.plan.SameStateAs)) })
	return r.state, r.err
}
