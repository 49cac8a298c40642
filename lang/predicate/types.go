package predicate

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"

	"scn/lang/schema"
)

// typePrefix starts the names of our object types. No expression can spell it, so none is shadowed.
const typePrefix = "scn:"

// Name is a variable or a field that an expression can read.
type Name struct {
	Name string
	Type *types.Type
	Doc  string
}

// object is a type with known fields. Its values are plain maps.
type object struct {
	fields []Name
	isCall bool
	tool   string // for the calls of one tool
}

func (o *object) field(name string) *Name {
	if i := slices.IndexFunc(o.fields, func(f Name) bool { return f.Name == name }); i >= 0 {
		return &o.fields[i]
	}
	return nil
}

func namesOf(fields []Name) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}

// catalog tells CEL's checker of our object types.
type catalog struct {
	types.Provider
	objects map[string]*object
	shapes  map[*schema.Shape]*types.Type
	exact   bool // it serves checkData, so a number is a double
}

func (c *catalog) FindStructType(name string) (*types.Type, bool) {
	if c.objects[name] != nil {
		return types.NewTypeTypeWithParam(types.NewObjectType(name)), true
	}
	return c.Provider.FindStructType(name)
}

// FindStructFieldType accepts any field of our objects. The inspection that
// follows reports the unknown ones, since it can say what was meant.
func (c *catalog) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	o := c.objects[name]
	if o == nil {
		return c.Provider.FindStructFieldType(name, field)
	}
	if known := o.field(field); known != nil {
		return &types.FieldType{Type: known.Type}, true
	}
	return &types.FieldType{Type: types.DynType}, true
}

func (c *catalog) declare(name string, o *object) *types.Type {
	if c.exact { // a key may hold any character, and jsonTypes splits the checker's messages at these
		name = strings.NewReplacer(",", "_", "(", "_", ")", "_", "\n", "_").Replace(name)
	}
	for c.exact && c.objects[typePrefix+name] != nil { // keys may differ only in what is replaced here
		name += "_"
	}
	c.objects[typePrefix+name] = o
	return types.NewObjectType(typePrefix + name)
}

// typeOf types a schema's values. A number is dyn, so that it meets ints and doubles alike.
func (c *catalog) typeOf(name string, shape *schema.Shape) *types.Type {
	if shape == nil {
		return types.DynType
	}
	if known := c.shapes[shape]; known != nil {
		return known
	}
	c.shapes[shape] = types.DynType // ends a recursion that passes through no object
	scalar := map[string]*types.Type{"string": types.StringType, "integer": types.IntType, "boolean": types.BoolType}[shape.Type]
	if c.exact && shape.Type == "number" {
		scalar = types.DoubleType
	}
	switch {
	case scalar != nil && shape.Nullable:
		c.shapes[shape] = types.NewNullableType(scalar)
	case scalar != nil:
		c.shapes[shape] = scalar
	case shape.Fields != nil:
		o := &object{}
		c.shapes[shape] = c.declare(name, o)
		for _, field := range shape.Fields {
			o.fields = append(o.fields, Name{field.Name, c.typeOf(name+"."+field.Name, field.Shape), field.Doc})
		}
	case shape.Type == "array" && !shape.Nullable:
		c.shapes[shape] = types.NewListType(c.typeOf(name+"[]", shape.Item))
	case shape.Type == "object" && !shape.Nullable:
		c.shapes[shape] = types.NewMapType(types.StringType, c.typeOf(name+"[]", shape.Item))
	}
	return c.shapes[shape]
}

func dataType() *types.Type { return types.NewMapType(types.StringType, types.DynType) }

func dataVariables() []Name {
	return []Name{
		{"state", dataType(), "The scenario's state."},
		{"each", dataType(), "The case, as `each.key` and `each.value`."},
		{"var", dataType(), "The variables."},
		{"local", dataType(), "The locals."},
	}
}

func callFields(args *types.Type) []Name {
	return []Name{
		{"name", types.StringType, "The tool that was called."},
		{"id", types.StringType, "The call's id."},
		{"turn", types.IntType, "The index of its reply in `turns`, from 0."},
		{"args", args, "Its arguments."},
		{"valid", types.BoolType, "Whether it was valid, and so reached the tool."},
		{"result", types.DynType, "What the model got back: JSON as a value, anything else as a string."},
		{"failed", types.BoolType, "Whether the result was an error."},
		{"retryable", types.BoolType, "Whether the error was retryable."},
		{"injected", types.BoolType, "Whether it met a fault."},
		{"fault", types.StringType, "The kind of that fault, or an empty string."},
	}
}

func usageFields() []Name {
	return []Name{
		{"input", types.IntType, "Input tokens, cached ones included."},
		{"cached", types.IntType, "Input tokens read from a cache."},
		{"cache_write", types.IntType, "Input tokens written to a cache."},
		{"output", types.IntType, "Output tokens, reasoning included."},
		{"reasoning", types.IntType, "Output tokens spent on reasoning."},
	}
}

// anyArgs types the arguments of a call to any tool. They are dyn, except that
// checkData knows a parameter's type if every tool with that parameter agrees on it.
func (c *catalog) anyArgs(tools []Signature) *types.Type {
	if !c.exact {
		return types.DynType
	}
	common, places := &schema.Shape{Type: "object"}, map[string]int{}
	for _, tool := range tools {
		for _, field := range tool.Schema.Shape.Fields {
			i, seen := places[field.Name]
			if !seen {
				places[field.Name] = len(common.Fields)
				common.Fields = append(common.Fields, schema.Field{Name: field.Name, Shape: &schema.Shape{Type: field.Type}})
			} else if common.Fields[i].Type != field.Type {
				common.Fields[i].Type = ""
			}
		}
	}
	return c.typeOf("args", common)
}

func (c *catalog) trialVariables(tools []Signature, answer *schema.Schema) []Name {
	calls := types.NewListType(c.declare("call", &object{fields: callFields(c.anyArgs(tools)), isCall: true}))
	usage := c.declare("usage", &object{fields: usageFields()})
	turn := c.declare("turn", &object{fields: []Name{
		{"text", types.StringType, "The reply's text, without reasoning."},
		{"calls", calls, "Its calls."},
		{"usage", usage, "Its tokens."},
		{"user", types.StringType, "The user's message that it answers, or an empty string."},
	}})
	byTool := &object{}
	for _, tool := range tools {
		call := &object{fields: callFields(c.typeOf(tool.Name+".args", tool.Schema.Shape)), isCall: true, tool: tool.Name}
		byTool.fields = append(byTool.fields, Name{tool.Name, types.NewListType(c.declare("call of "+tool.Name, call)), tool.Description})
	}
	variables := append([]Name{
		{"calls", calls, "Every call, in order."},
		{"tools", c.declare("tools", byTool), "Each tool's calls, as `tools.NAME`, with typed `args`."},
		{"turns", types.NewListType(turn), "Every reply of the model."},
		{"text", types.StringType, "The last reply's text, without reasoning."},
		{"said", types.StringType, "All that the model told the user, in every reply, joined by line ends."},
		{"usage", usage, "The tokens of all turns."},
		{"duration", types.DurationType, "The time of the successful requests, without waits and retries."},
		{"stop", types.StringType, "Why the trial ended."},
	}, dataVariables()...)
	if answer != nil {
		variables = append(variables, Name{"answer", c.typeOf("answer", answer.Shape), "The final reply's JSON, typed by the `answer` block."})
	}
	return variables
}
