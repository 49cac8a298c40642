// Package record writes and reads runs. A run is a folder of plain JSON and
// JSON Lines, from which every report is derived.
package record

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scn/interp/provider"
	"scn/interp/simulate"
	"scn/interp/verdict"
	"scn/lang"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/patch"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// Format is the version of the record format. Fields may be added within a
// version; any other change needs a new one and a migration.
const Format = 1

// Row is what trials are grouped by. Provider and Protocol are those that served the trial.
type Row struct {
	Scenario string      `json:"scenario"`
	Case     string      `json:"case"`
	Variant  string      `json:"variant"` // empty unless a sweep made it
	Varied   lang.Varied `json:"vars"`
	Model    string      `json:"model"` // as the user named it
	Provider string      `json:"provider"`
	Protocol string      `json:"protocol"`
	Stream   bool        `json:"stream"`
}

// What an agent's rows have in place of a provider and a protocol.
const (
	AgentProvider = "agent" // unless scn stands before its model
	OverMCP       = "mcp"
	// AgentsOwn is whichever protocol the agent speaks to its model, streamed or not. That may differ from one request to the next.
	AgentsOwn = "agent"
)

// PlanID says which plan the row is of.
func (r Row) PlanID() lang.ID {
	return lang.ID{Scenario: r.Scenario, Case: r.Case, Variant: r.Variant, Varied: r.Varied}
}

// Name is the scenario's name, with the case and the variant if there are any.
func (r Row) Name() string { return r.PlanID().String() }

// Trial is one line of a record, and of `scn run --json`.
type Trial struct {
	Format int `json:"format"`
	Row
	Repeat int `json:"repeat"` // from 1
	// Slot is the trial's Slot.Index. When a resumed run fills a slot again,
	// the later line replaces the earlier one.
	Slot int `json:"slot"`

	Description string   `json:"description,omitzero"`
	Version     string   `json:"version,omitzero"`
	Tags        []string `json:"tags,omitempty"`
	Scripted    bool     `json:"scripted,omitzero"` // a script played, not a model

	ServedModel string      `json:"served_model"`
	StartedAt   time.Time   `json:"started_at"`
	Params      jsonv.Value `json:"params"`
	Setup       string      `json:"setup,omitzero"` // a hash of what scn.hcl says of the model's params, the agent and the server
	// Identity is a hash of all that could change the tested model's replies, apart from the plan. It is empty if that cannot be known.
	Identity string `json:"identity,omitzero"`
	// ReusedFrom is where the trial was first recorded, if that is in another run.
	ReusedFrom *Origin `json:"reused_from,omitzero"`
	// InBaseline is set if the run's baseline has this reused trial too.
	InBaseline bool `json:"in_baseline,omitzero"`

	Outcome   verdict.Outcome    `json:"outcome"`
	Error     *string            `json:"error"` // set exactly when the outcome is Error
	ErrorKind provider.ErrorKind `json:"error_kind,omitzero"`
	Checks    []checks.Result    `json:"checks"` // empty when the trial broke off with no failure
	// Trouble is why a trial broke off, if it had already failed a check by then and so is no error.
	Trouble *Trouble `json:"trouble,omitzero"`
	// Scrubbed is set if a secret was removed from the trace, which then cannot be scored again. Each check has its Hash.
	Scrubbed bool `json:"scrubbed,omitzero"`
	// Rescored is set on a line that repeats an earlier one with a new verdict. The tested model was not asked again.
	Rescored bool `json:"rescored,omitzero"`
	// MissedFault is set if the model never made the call at which its variant has a fault. No check was then left out.
	MissedFault bool     `json:"missed_fault,omitzero"`
	Notes       []string `json:"notes,omitempty"`

	trace.Trace
	// StatePatch leads from the plan's state to the trace's. With it, a line leaves out a State of more than MaxState bytes.
	StatePatch patch.Patch `json:"state_patch,omitzero"`
	Simulation *Simulation `json:"simulated_user,omitzero"`

	// TotalUsage and Cost are the tested model's, and OtherRoles has those of any other role that got a reply.
	TotalUsage *trace.Usage `json:"usage"` // of Turns; nil when unknown
	Cost       *float64     `json:"cost"`  // with that of Abandoned; nil when unknown
	OtherRoles []Bill       `json:"other_roles,omitempty"`

	// Resent counts the requests that were sent again after the model had begun to answer, in any attempt.
	Resent int `json:"resent,omitzero"`

	Abandoned []Attempt `json:"abandoned,omitempty"`
	Stderr    string    `json:"stderr,omitzero"` // of an outside agent
	Wire      Span      `json:"wire,omitzero"`
}

// Origin is the run and the slot in which a trial was first recorded. All its reused copies share it.
type Origin struct {
	Run  string `json:"run"` // its ID
	Slot int    `json:"slot"`
}

// OriginIn returns the origin of a trial of this run.
func (t *Trial) OriginIn(m *Manifest) Origin {
	if t.ReusedFrom != nil {
		return *t.ReusedFrom
	}
	return Origin{m.ID, t.Slot}
}

// Time is how long the trial's successful requests took. It is unknown for a
// script, and when none succeeded.
func (t *Trial) Time() (millis trace.Millis, known bool) {
	millis = t.Latency()
	return millis, millis > 0 && !t.Scripted
}

// LastServed is the model id that the server gave in its last reply, if there was one.
func (t *Trial) LastServed() string {
	if len(t.Turns) == 0 {
		return ""
	}
	return t.Turns[len(t.Turns)-1].ServedModel
}

// Stands reports whether the trial is never played again: it passed, failed, is blocked or only lacks a grade.
func (t *Trial) Stands() bool {
	return t.Outcome != verdict.Error || t.ErrorKind == provider.KindBlocked || t.AwaitsGrade()
}

// AwaitsGrade reports whether a judge's missing grade keeps the trial from having a verdict.
func (t *Trial) AwaitsGrade() bool { return t.ErrorKind == provider.KindJudge }

// CutShort reports whether a trial that failed would otherwise be played again: it broke off, or its simulated user never finished.
func (t *Trial) CutShort() bool { return t.Trouble != nil || t.Stop == trace.StopUserLimit }

// AmidTrouble reports whether the trial is an error unless it failed: it was cut short, or the judge left a criterion undecided.
func (t *Trial) AmidTrouble() bool {
	undecided := func(grade trace.Grade) bool { return grade.Ruling != trace.Met && grade.Ruling != trace.NotMet }
	return t.CutShort() || slices.ContainsFunc(t.Checks, func(result checks.Result) bool {
		return slices.ContainsFunc(result.GradesIn(&t.Trace), undecided)
	})
}

// GradedBy is the judge whose grades count, or nobody if it has given none.
func (t *Trial) GradedBy() role.Player {
	if slices.ContainsFunc(t.Grades, func(g trace.Grade) bool { return g.Judge == t.Judge && g.Ruling != "" }) {
		return t.Judge
	}
	return role.Player{}
}

// SimulatedBy is the model that spoke for the user, or nobody.
func (t *Trial) SimulatedBy() role.Player {
	if t.Simulation == nil {
		return role.Player{}
	}
	return t.Simulation.Model
}

// Players names the models that were asked in a supporting role. A trial that was graded again can have several judges.
func (t *Trial) Players(of role.Role) (names []string) {
	add := func(player role.Player) {
		if player.Name != "" && !slices.Contains(names, player.Name) {
			names = append(names, player.Name)
		}
	}
	switch of {
	case role.UserModel:
		add(t.SimulatedBy())
	case role.Judge:
		for _, grade := range t.Grades {
			if grade.Ruling != "" {
				add(grade.Judge)
			}
		}
		add(t.Judge)
	}
	return names
}

// Line encodes the trial as one line of JSON, with its newline.
func (t *Trial) Line() ([]byte, error) {
	line, err := json.Marshal(t.withoutLargeState(), lenient())
	if err != nil {
		return nil, err
	}
	return append(line, '\n'), nil
}

// lenient lets any text through. Invalid UTF-8 becomes U+FFFD, which can make
// two keys alike; the wire file keeps the bytes as they were.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// Attempt is a start of a trial that an endpoint error ended, before the trial failed over.
type Attempt struct {
	Provider  string             `json:"provider"`
	Protocol  string             `json:"protocol"`
	Error     string             `json:"error"`
	ErrorKind provider.ErrorKind `json:"error_kind"`
	Turns     []trace.Turn       `json:"turns"`
	Cost      *float64           `json:"cost"`
}

// Simulation is who spoke for the simulated user, and how that went in the trial's last attempt.
type Simulation struct {
	Model role.Player `json:"model"`
	simulate.Conduct
}

// Span is where a trial's requests and responses lie in the wire file, in bytes.
type Span struct {
	Offset int64 `json:"offset"`
	Length int64 `json:"length"`
}

// Bill is what one role used in a trial, over all its attempts. Its requests are those that got a reply.
type Bill struct {
	Role role.Role `json:"role"`
	trace.Expense
}

// Charge adds to what a role other than the tested model has used in the trial.
func (t *Trial) Charge(of role.Role, more trace.Expense) {
	if i := slices.IndexFunc(t.OtherRoles, func(b Bill) bool { return b.Role == of }); i >= 0 {
		t.OtherRoles[i].Add(more)
	} else {
		t.OtherRoles = append(t.OtherRoles, Bill{of, more})
	}
}
