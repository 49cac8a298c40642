package report

import (
	"fmt"
	"strings"

	"scn/interp/internal/group"
	"scn/interp/internal/layout"
	"scn/interp/results/record"
	"scn/interp/results/summary"
	"scn/stdlib/role"
)

// RoleName is a role's name in a sentence.
func RoleName(of role.Role) string {
	return [role.Count]string{role.Model: "tested model", role.UserModel: "user model", role.Judge: "judge"}[of]
}

// ErrorTitle heads an error, given the Role of its summary.Problem.
func ErrorTitle(of role.Role) string {
	if of == role.Model {
		return "error"
	}
	return RoleName(of) + "'s error"
}

// lost says how many of the errors were a supporting role's. It is empty if none was.
func lost(t *summary.Totals) string {
	var parts []string
	for _, of := range role.Supporting() {
		if n := t.ErrorsOf[of]; n > 0 {
			parts = append(parts, layout.Count(n, "trial")+" lost to the "+RoleName(of))
		}
	}
	return layout.Clause("Not held against the tested model: ", strings.Join(parts, ", and "), ".")
}

// use is what a role used in the whole run, with the names of the tested models too.
func (v *view) use(of role.Role) summary.Use {
	use := v.Spent.Roles[of]
	if of == role.Model {
		for _, routes := range group.By(v.routes, func(r summary.Route) string { return r.Model }) {
			if !routes[0].Scripted {
				use.Models = append(use.Models, routes[0].Model)
			}
		}
	}
	return use
}

// roles lays out a header, a line for each role that had a part, and their total.
// It is nil if only the tested model had one, since the other tables then say it all.
func (v *view) roles() [][]string {
	if !v.Spent.Supported() {
		return nil
	}
	lines := [][]string{{"whole run", "requests", "tokens in", "tokens out", "cost"}}
	add := func(name string, use summary.Use) {
		lines = append(lines, []string{name, sum(use.Requests, whole), sum(use.Input, whole), sum(use.Output, whole), sum(use.Cost, layout.Money)})
	}
	for _, of := range role.All() {
		if use := v.use(of); use.Any() {
			add(player(of, use), use)
		}
	}
	add("total", v.Spent.All())
	return lines
}

func player(of role.Role, use summary.Use) string {
	return RoleName(of) + layout.Clause(" ", layout.List(use.Models, 2), "")
}

// sum shows a total that is known only in part as a lower bound.
func sum(s summary.Sum, format func(float64) string) string {
	switch {
	case !layout.Known(s.Value()):
		return layout.Unknown
	case s.Unknown > 0:
		return "≥" + format(s.Known)
	default:
		return format(s.Known)
	}
}

// slips gives each user model's rate of slips.
func (v *view) slips() (sentences []string) {
	for _, user := range v.Simulated {
		if user.Replies == 0 {
			continue
		}
		sentence := fmt.Sprintf("The user model %s slipped in %d of its %d replies (%s).", user.Model, user.Slips, user.Replies, layout.Percent(user.SlipRate()))
		if user.Slips > 0 {
			sentence += " Slips never reach the tested model."
		}
		sentences = append(sentences, sentence)
	}
	return capped(sentences, "user model")
}

// Bills has a line for what each supporting role used in a trial, and then one for the cost of all roles. Its text is raw.
func Bills(t *record.Trial) (lines []string) {
	if len(t.OtherRoles) == 0 {
		return nil
	}
	spent := summary.SpentOn(t)
	for _, of := range role.Supporting() {
		use := spent.Roles[of]
		if !use.Any() {
			continue
		}
		facts := []string{player(of, use)}
		if use.Requests.Unknown == 0 {
			facts = append(facts, layout.Count(int(use.Requests.Known), "request"))
		}
		if use.Input.Unknown == 0 {
			facts = append(facts, fmt.Sprintf("%s tokens in, %s out", whole(use.Input.Known), whole(use.Output.Known)))
		}
		if use.Cost.Unknown == 0 {
			facts = append(facts, "cost "+layout.Money(use.Cost.Known))
		} else {
			facts = append(facts, "cost unknown")
		}
		lines = append(lines, strings.Join(facts, " · "))
	}
	if total := sum(spent.All().Cost, layout.Money); total != layout.Unknown {
		lines = append(lines, "all roles · cost "+total)
	}
	return lines
}
