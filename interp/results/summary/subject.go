package summary

import (
	"cmp"
	"fmt"
	"strings"

	"scn/interp/results/record"
	"scn/stdlib/role"
)

// Subject is what a model's name stood for in one run. Trials of different subjects are never pooled.
type Subject struct {
	ID    string // as it was sent
	Setup string // as in record.Trial

	// Judge and UserModel are those who took part in its trials, if any did.
	Judge, UserModel role.Player

	// The manifest does not hold the setup, so it is learnt from the trials.
	tried, scored bool
}

// learn takes the setup from a trial. A resumed run may mend a setup that gave
// only errors, so each trial overwrites it, until one Stands.
func (s *Subject) learn(t *record.Trial) {
	if !s.scored {
		s.Setup, s.tried, s.scored = t.Setup, true, t.Stands()
	}
	if t.Stands() {
		s.Judge, s.UserModel = cmp.Or(s.Judge, t.GradedBy()), cmp.Or(s.UserModel, t.SimulatedBy())
	}
}

// Player returns the model that played a supporting role, or nobody.
func (s *Subject) Player(of role.Role) role.Player {
	return [role.Count]role.Player{role.Judge: s.Judge, role.UserModel: s.UserModel}[of]
}

// Recast reports whether two subjects have both needed a supporting role, and had different models in it.
func (s *Subject) Recast(other *Subject, of role.Role) bool {
	was, is := s.Player(of), other.Player(of)
	return was != is && was.Name != "" && is.Name != ""
}

// OtherCast describes each role that was Recast.
func (s *Subject) OtherCast(other *Subject) (changes []string) {
	for _, of := range role.Supporting() {
		switch was, is := s.Player(of), other.Player(of); {
		case !s.Recast(other, of):
		case was.Name == is.Name:
			changes = append(changes, fmt.Sprintf("%s %s: its id or params changed", of, was.Name))
		default:
			changes = append(changes, fmt.Sprintf("%s: %s → %s", of, was.Name, is.Name))
		}
	}
	return changes
}

// OtherSetup reports whether both subjects were tried, with different params or commands.
func (s *Subject) OtherSetup(other *Subject) bool {
	return s.tried && other.tried && s.Setup != other.Setup
}

// Unlike says how two subjects that go by one name differ. It is empty if they do not.
func (s *Subject) Unlike(other *Subject, name string) string {
	switch {
	case s.ID != other.ID:
		return fmt.Sprintf("%s is the model %q in one and %q in the other", name, s.ID, other.ID)
	case s.OtherSetup(other):
		return fmt.Sprintf("the params or command of %s differ", name)
	default:
		return strings.Join(s.OtherCast(other), "; ")
	}
}

// refuseUnlikeSubjects looks at whole routes, since every report pools the rows of a route.
func (s *Summary) refuseUnlikeSubjects() error {
	first := map[Route]*ledger{}
	for _, l := range s.ledgers {
		for _, route := range l.routes {
			subject, earlier := l.subjects[route.Model], first[route]
			if earlier == nil {
				first[route] = l
				continue
			}
			known := earlier.subjects[route.Model]
			if how := known.Unlike(subject, route.Model); how != "" {
				return cannotMerge(earlier.run.Dir, l.run.Dir, how)
			}
			if !known.tried {
				first[route] = l
			}
			known.Judge, known.UserModel = cmp.Or(known.Judge, subject.Judge), cmp.Or(known.UserModel, subject.UserModel) // so that the later runs are compared with these too
		}
	}
	return nil
}
