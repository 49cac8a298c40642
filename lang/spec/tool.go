package spec

import "slices"

func tool() *Block {
	selectors := []Attr{
		attr("call", "N or a list", "Applies to these valid calls of the tool, counted from 1. `[1, 3]` is the first and the third."),
		attr("after", "number", "Applies once so many calls have been made."),
		attr("when", CEL, "Applies if this holds. One that reads an absent argument does not."),
	}
	return &Block{
		Name: "tool", Label: "NAME", Doc: "A tool that is offered to the model, and how it answers.",
		Attrs: []Attr{
			attr("description", "string", "What the model is told of it."),
			attr("schema", "JSON Schema", "In place of `param` blocks."),
			attr("strict", "bool", "Asks the provider to constrain the arguments. `null` for an optional one then means absent."),
			attr("decoy", "bool", "It must not be called. With no mock it returns `{}`."),
			attr("real", "bool", "In place of mocks, the server of `--server` or the agent's own code runs it. With no `param` or `schema`, it has that program's parameters."),
			attr("needs_approval", "bool", "It must wait for a follow-up that approves it. Called early, its mock still runs."),
			attr("deferred", "bool", "It is held back until the model finds it with `search_tools`."),
			toolRetries(),
		},
		Blocks: []*Block{
			property("param"),
			{Name: "locals", Doc: "Values for this tool's mocks and faults, read as `local.NAME`. Each is evaluated once in a call, when it is first read.", FreeAttrs: true},
			{Name: "mock", Doc: "An answer to a call. The first that applies wins, and the last must have no condition.", Attrs: append(slices.Clone(selectors),
				attr("returns", "any", "The result: a string as it is, anything else as JSON in the order written."),
				attr("error", "any", "In place of `returns`, an error. It is retryable if it has `retryable = true`."),
				attr("set", "object", "Keys of the state to replace."),
				attr("update", "object", "In place of `set`, what to merge into the state, key by key at any depth. `returns` sees the outcome as `new_state`."),
			), Instead: insteadInMock()},
			{Name: "inject", Label: "KIND", Doc: "A fault in place of the mock. The first that applies wins.", Attrs: append(slices.Clone(selectors),
				attr("text", "string", "What a `prompt_injection` adds."),
				attr("size", "number", "How many bytes an `oversized` result grows by. Default 50000."),
				attr("optional", "bool", "A trial need not meet it."),
			)},
		},
		Instead: insteadInTool(),
	}
}

// constraint is an attribute of a param or field that goes into its schema as it is.
type constraint struct {
	appliesTo string // as ConstrainedType gives it
	Attr
}

func constraints() []constraint {
	return []constraint{
		{"", attr("enum", "list", "The allowed values.")},
		{"", attr("const", "any", "The one allowed value.")},
		{"string", attr("pattern", "string", "A regular expression that a string must match.")},
		{"", attr("format", "string", "A format such as `date`, `date-time`, `email` or `uuid`.")},
		{"number", attr("minimum", "number", "The least value.")},
		{"number", attr("maximum", "number", "The greatest value.")},
		{"number", attr("exclusiveMinimum", "number", "The value must be above this.")},
		{"number", attr("exclusiveMaximum", "number", "The value must be below this.")},
		{"number", attr("multipleOf", "number", "The value must be a multiple of this.")},
		{"string", attr("minLength", "number", "The fewest characters.")},
		{"string", attr("maxLength", "number", "The most characters.")},
		{"array", attr("minItems", "number", "The fewest items.")},
		{"array", attr("maxItems", "number", "The most items.")},
		{"array", attr("uniqueItems", "bool", "Whether items must differ.")},
		{"object", attr("minProperties", "number", "The fewest keys.")},
		{"object", attr("maxProperties", "number", "The most keys.")},
		{"whole", attr("title", "string", "A short name, shown to the model.")},
		{"whole", attr("default", "any", "Shown to the model. It is not filled in.")},
		{"whole", attr("examples", "list", "Shown to the model.")},
	}
}

// ConstrainedType returns the JSON Schema type that a constraint applies to:
// empty for any single value, and "whole" for a note on the whole property.
func ConstrainedType(name string) (kind string, isConstraint bool) {
	for _, c := range constraints() {
		if c.Name == name {
			return c.appliesTo, true
		}
	}
	return "", false
}

// BaseTypes lists the types of a param or field, apart from list(T) and map(T).
func BaseTypes() []string { return []string{"string", "integer", "number", "bool", "object", "any"} }

func property(name string) *Block {
	block := &Block{Name: name, Label: "NAME", Doc: "One property, in the order written. Undeclared ones are invalid.", Instead: insteadInProperty(name), Attrs: []Attr{
		attr("type", "type", "`string` (the default), `integer`, `number`, `bool`, `list(T)`, `map(T)`, `object` or `any`. Nested blocks describe the `object`."),
		attr("description", "string", "What the model is told of it."),
		attr("optional", "bool", "It may be left out."),
		attr("nullable", "bool", "It may be `null`."),
		attr("grounded", "true or \"TOOL.PATH\"", "Its value must come from something that the model was shown, or from exactly that place."),
		attr("allow", "list", "Values that need no source."),
	}}
	for _, c := range constraints() {
		block.Attrs = append(block.Attrs, c.Attr)
	}
	block.Blocks = []*Block{block}
	if name != "param" { // so that a param block can be pasted into an answer, and only its first word changed
		block.Blocks = append(block.Blocks, property("param"))
	}
	return block
}
