package lang

// ID tells a plan from the others of a run.
type ID struct {
	Scenario, Case, Variant string
	Varied                  Varied
}

// String names the plan for people. It leaves out Varied, which reports name with the model.
func (id ID) String() string {
	name := id.Scenario
	if id.Case != "" {
		name += "[" + id.Case + "]"
	}
	if id.Variant != "" {
		name += " " + id.Variant
	}
	return name
}

// Control returns the ID of the plan that a variant was made from.
func (id ID) Control() ID { return ID{id.Scenario, id.Case, "", id.Varied} }

// Unvaried is the same for the plans that differ only in their variables.
func (id ID) Unvaried() ID { return ID{id.Scenario, id.Case, id.Variant, ""} }

// ID returns the plan's ID.
func (p *Plan) ID() ID { return ID{p.Name, p.Case, p.Variant, p.Varied} }

// Title names the plan for people.
func (p *Plan) Title() string { return p.ID().String() }
