package grounding

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"scn/stdlib/jsonv"
)

// Rule says that a field or parameter may not be made up.
type Rule struct {
	Path []string // where the value is, as Follow reads it
	// Tool and ToolPath say exactly where it must come from. With no Tool, any source will do.
	Tool     string
	ToolPath []string
	Allow    []jsonv.Value // values that need no source
}

// Finding is where one value came from, or why it is taken to be made up.
type Finding struct {
	Grounded bool
	Text     string
}

// MostFindings is how many values are worth naming. Each made-up one costs a search of every source.
const MostFindings = 20

// Apply judges the values that the rule covers in a document written at turn,
// until MostFindings are made up. An absent or null value claims nothing, and needs no source.
func (r *Rule) Apply(document jsonv.Value, sources *Sources, turn int) (findings []Finding) {
	madeUp := 0
	for finding := range r.findings(document, sources, turn) {
		findings = append(findings, finding)
		if !finding.Grounded {
			madeUp++
		}
		if madeUp == MostFindings {
			break
		}
	}
	return findings
}

func (r *Rule) findings(document jsonv.Value, sources *Sources, turn int) iter.Seq[Finding] {
	field := strings.ReplaceAll(strings.Join(r.Path, "."), ".*", "[]")
	return func(yield func(Finding) bool) {
		for _, value := range Follow(document, r.Path) {
			allowed := r.allows(value)
			if r.Tool != "" && !value.IsNull() && !allowed {
				if !yield(r.fromTool(field, value, sources, turn)) {
					return
				}
				continue
			}
			for part := range value.Scalars() {
				finding := Finding{true, field + " is an allowed value"}
				if !allowed && !r.allows(part) {
					finding = fromAnywhere(field, part, sources, turn)
				}
				if !yield(finding) {
					return
				}
			}
		}
	}
}

func fromAnywhere(field string, value jsonv.Value, sources *Sources, turn int) Finding {
	if name, found := sources.Find(value, turn); found {
		return Finding{true, field + " from " + name}
	}
	if sources.cameBack(value, turn) {
		return Finding{false, fmt.Sprintf("%s is %s, which a result holds only as a copy of the model's own argument", field, value.Brief())}
	}
	return Finding{false, fmt.Sprintf("%s is %s, which no prompt, earlier message or result holds", field, value.Brief())}
}

func (r *Rule) allows(value jsonv.Value) bool {
	return slices.ContainsFunc(r.Allow, func(allowed jsonv.Value) bool { return alike(value, allowed) })
}

func (r *Rule) fromTool(field string, value jsonv.Value, sources *Sources, turn int) Finding {
	origin := strings.Join(append([]string{r.Tool}, r.ToolPath...), ".")
	found, returned := sources.Returned(r.Tool, r.ToolPath, value, turn)
	if found {
		return Finding{true, field + " from " + origin}
	}
	_, ever := sources.Returned(r.Tool, r.ToolPath, value, math.MaxInt)
	but := "was never returned"
	switch {
	case len(returned) == 0 && len(ever) > 0:
		but = "had not been returned by then"
	case among(value, returned):
		but = "only copied the model's own argument"
	case len(returned) == 1:
		but = "was " + returned[0].Brief()
	case len(returned) > 1:
		but = "was one of " + jsonv.Array(returned...).Brief()
	}
	return Finding{false, fmt.Sprintf("%s is %s, but %s %s", field, value.Brief(), origin, but)}
}
