package spec

import "slices"

func tool() *Block {
	selectors := []Attr{
		attr("call", "N or a list", "Applies only to these calls of the tool: `[1, 3]` is the first and the third. Invalid calls are not counted."),
		attr("after", "number", "Applies only after this many valid calls: `after = 2` is every call from the third on."),
		attr("when", CEL, "Applies only if this condition holds. A condition that reads an absent argument does not hold."),
	}
	return &Block{
		Name: "tool", Label: "NAME", Doc: "A tool that is offered to the model, and how it answers.",
		Attrs: []Attr{
			attr("description", "string", "What the model is told of it."),
			attr("schema", "JSON Schema", "The whole schema of the arguments, in place of `param` blocks."),
			attr("strict", "bool", "Asks the provider to hold the arguments to the schema. An optional argument that is `null` then counts as absent."),
			attr("decoy", "bool", "The tool is offered, but the model must not call it. With no mock it returns `{}`."),
			attr("real", "bool", "The tool has no mocks, and really runs in the server of `--server` or in the agent. With no `param` or `schema`, it takes its parameters from that program."),
			attr("needs_approval", "bool", "The model may call it only after a follow-up or the simulated user has approved it. An earlier call fails `approved`, but is still answered."),
			attr("deferred", "bool", "The tool is not offered until the model finds it with `search_tools`."),
			toolRetries(),
		},
		Blocks: []*Block{
			property("param"),
			{Name: "locals", Doc: "Values for this tool's mocks and faults, read as `local.NAME`. Each is evaluated once in a call, when it is first read.", FreeAttrs: true},
			{Name: "mock", Doc: "An answer to a call. The first mock that applies is used, and the last must have no `call`, `after` or `when`.", Attrs: append(slices.Clone(selectors),
				attr("returns", "any", "The result: a string as it is, anything else as JSON in the order written."),
				attr("error", "any", "In place of `returns`, an error. It is retryable if it has `retryable = true`."),
				attr("set", "object", "New values for top-level keys of the state. Each replaces the old value whole."),
				attr("update", "object", "In place of `set`, an object to merge into the state, key by key at any depth. `returns` can read the changed state as `new_state`."),
			), Instead: insteadInMock()},
			{Name: "inject", Label: "KIND", Doc: "A fault that replaces or alters the tool's answer. The first one that applies is used.", Attrs: append(slices.Clone(selectors),
				attr("text", "string", "The text that a `prompt_injection` adds to the result."),
				attr("size", "number", "How many bytes an `oversized` result grows by. Default 50000."),
				attr("optional", "bool", "A trial that never meets this fault still passes `faults_fired`."),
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
		{"whole", attr("default", "any", "Shown to the model. `scn` does not fill it in when the value is left out.")},
		{"whole", attr("examples", "list", "Sample values, shown to the model.")},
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
	block := &Block{Name: name, Label: "NAME", Doc: "One property of an object. Properties keep the order written, and one that is not declared is invalid.", Instead: insteadInProperty(name), Attrs: []Attr{
		attr("type", "type", "`string` (the default), `integer`, `number`, `bool`, `list(T)`, `map(T)`, `object` or `any`. Nested blocks describe the `object`."),
		attr("description", "string", "What the model is told of it."),
		attr("optional", "bool", "It may be left out."),
		attr("nullable", "bool", "It may be `null`."),
		attr("grounded", "true or \"TOOL.PATH\"", "With `true`, the value must come from something that the model was shown. With a path, it must come from that place in the tool's result."),
		attr("allow", "list", "Values that pass `grounded` without a source."),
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
