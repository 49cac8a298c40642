package grounding

import (
	"fmt"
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

// Apply judges the values that the rule covers in a document written at turn.
// An absent or null value claims nothing, and needs no source.
func (r *Rule) Apply(document jsonv.Value, sources *Sources, turn int) (findings []Finding) {
	field := strings.ReplaceAll(strings.Join(r.Path, "."), ".*", "[]")
	for _, value := range Follow(document, r.Path) {
		if r.Tool != "" && !value.IsNull() && !r.allows(value) {
			findings = append(findings, r.fromTool(field, value, sources, turn))
			continue
		}
		for part := range value.Scalars() {
			if r.allows(value) || r.allows(part) {
				findings = append(findings, Finding{true, field + " is an allowed value"})
			} else if name, found := sources.Find(part, turn); found {
				findings = append(findings, Finding{true, field + " from " + name})
			} else {
				findings = append(findings, Finding{false, fmt.Sprintf("%s is %s, which no earlier message or result holds", field, part.Brief())})
			}
		}
	}
	return findings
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
	but := "was never returned"
	if among(value, returned) {
		but = "only echoed the model's own argument"
	} else if len(returned) == 1 {
		but = "was " + returned[0].Brief()
	} else if len(returned) > 1 {
		but = "was one of " + jsonv.Array(returned...).Brief()
	}
	return Finding{false, fmt.Sprintf("%s is %s, but %s %s", field, value.Brief(), origin, but)}
}
