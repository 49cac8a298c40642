package lang

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/schema"
	"scn/lang/tooldefs"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

var (
	portableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)
	possibleName = regexp.MustCompile(`^[A-Za-z0-9_.:-]+$`)
)

// tool compiles a tool block, on top of its entry in tools_from if it has one.
func (s *scenario) tool(r decode.Reader, block *hclsyntax.Block, definition *tooldefs.Definition, defaults toolDefaults) *Tool {
	tool := &Tool{}
	if definition != nil {
		tool = s.defined(definition, block.DefRange())
	}
	tool.Name, tool.Place = block.Labels[0], diag.Place(block.DefRange())
	locals := s.declareLocals(block, tool)
	tool.Description = cmp.Or(r.String("description"), tool.Description)
	tool.Real = s.isReal(r, block, defaults.real && definition != nil)
	tool.Decoy, tool.NeedsApproval, tool.Retries = r.Bool("decoy") && !tool.Real, r.Bool("needs_approval"), retryPolicy(r, defaults.retries)
	for name, flag := range map[string]*bool{"strict": &tool.Strict, "deferred": &tool.Deferred} {
		if r.Has(name) {
			*flag = r.Bool(name)
		}
	}
	s.checkToolName(tool.Name, block.LabelRanges[0])
	s.parameters(r, block, tool, definition != nil)
	tool.describeArguments()
	tool.describe()
	s.compileLocals(r, tool, locals)
	s.behaviour(r, block, tool)
	return tool
}

// parameters gives a tool the schema that its block declares, unless it is defined by tools_from.
func (s *scenario) parameters(r decode.Reader, block *hclsyntax.Block, tool *Tool, defined bool) {
	params := decode.Blocks(block.Body, "param")
	declared := len(params) > 0 || r.Has("schema")
	tool.Unspecified = !declared && !defined
	switch {
	case defined && declared:
		s.diags.Errorf(block.DefRange(), "%s takes its parameters from tools_from, so this block cannot declare them.", tool.Name)
	case defined:
	case tool.Unspecified && tool.Real:
		tool.Schema, _ = schema.Compile(typed("object"))
	default:
		tool.Schema, tool.Grounded = s.object(r, params, tool.Strict)
		if tool.Schema.JSON.Get("type").Text() != "object" {
			r.Errorf("schema", `A tool's schema must have type = "object".`)
		}
	}
}

// defined makes a tool from an entry of tools_from.
func (s *scenario) defined(definition *tooldefs.Definition, at hcl.Range) *Tool {
	tool := &Tool{Description: definition.Description, Strict: definition.Strict, Deferred: definition.Deferred}
	tool.Name, tool.Place = definition.Name, diag.Place(at)
	tool.Schema = s.borrowedSchema(definition.Schema, tool.Strict, func(path []string) (hcl.Range, string) {
		return at, "In " + strings.Join(append([]string{tool.Name}, path...), ".") + ": "
	})
	tool.describe()
	return tool
}

// blockless makes a tool of an entry of tools_from that no block adds to.
func (s *scenario) blockless(definition *tooldefs.Definition, at hcl.Range, defaults toolDefaults) *Tool {
	tool := s.defined(definition, at)
	if defaults.real {
		tool.Real, tool.Retries = true, defaults.retries
		tool.describeArguments()
	} else {
		tool.Decoy, tool.Mocks = true, decoyMocks()
	}
	s.checkToolName(tool.Name, at)
	return tool
}

func (s *scenario) searchTool() *Tool {
	arguments, _ := jsonv.Parse(`{"type":"object","properties":{"query":{"type":"string","description":"Words for what the tool should do."}},` +
		`"required":["query"],"additionalProperties":false}`)
	tool := s.defined(&tooldefs.Definition{
		Name:        SearchTool,
		Description: "Find more tools by keywords. The tools that it finds can then be called.",
		Schema:      arguments,
	}, s.block.DefRange())
	tool.Searches = true
	return tool
}

func decoyMocks() []Mock { return []Mock{{Result: &Formula{constant: jsonv.Object()}}} }

// describe tells the standard checks what the model is told of the tool.
func (t *Tool) describe() { t.About = jsonv.Array(jsonv.String(t.Description), t.Schema.JSON) }

// describeArguments tells the standard checks what makes two calls of the tool the same.
func (t *Tool) describeArguments() {
	if t.Strict {
		t.Meaning = func(args jsonv.Value) jsonv.Value { return t.Schema.Meaning(args, true) }
	}
	t.Required = namesOf(t.Schema.JSON.Get("required").Items(), jsonv.Value.Text)
}

func (s *scenario) checkToolName(name string, at hcl.Range) {
	if len(name) > 128 || !possibleName.MatchString(name) {
		s.diags.Errorf(at, "No provider accepts a tool named %q. Use up to 64 letters, digits, _ and -.", name)
	} else if len(name) > 64 || !portableName.MatchString(name) {
		s.diags.Warnf(at, "Some providers refuse a tool named %q. All accept up to 64 letters, digits, _ and -, with no digit first.", name)
	}
}

func retryPolicy(r decode.Reader, fallback *checks.Retries) *checks.Retries {
	const name = "tool_retries"
	value := r.Value(name)
	switch {
	case value.IsNull():
		return fallback
	case value.Kind() != jsonv.KindObject:
		most := r.Whole(name, value, 0, MostTurns)
		return &checks.Retries{Min: min(1, most), Max: most}
	case value.Len() != 2 || !value.Has("min") || !value.Has("max"):
		r.Errorf(name, "%s must be a number, or { min = N, max = M }.", name)
		return fallback
	}
	least := r.Whole(name, value.Get("min"), 0, MostTurns)
	return &checks.Retries{Min: least, Max: r.Whole(name, value.Get("max"), least, MostTurns)}
}
