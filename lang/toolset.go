package lang

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/syntax"
	"scn/lang/tooldefs"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
)

const (
	maxTools = 5000
	// manyTools is where a model's choice is known to get worse, and deferring is worth a thought.
	manyTools = 20
)

var (
	portableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)
	possibleName = regexp.MustCompile(`^[A-Za-z0-9_.:-]+$`)
)

// toolKey is what a tool is compiled from: a block, an entry of tools_from, or both. The search tool has neither.
type toolKey struct {
	block      *hclsyntax.Block
	definition *tooldefs.Definition
}

// tools compiles the tools of tools_from, in that file's order, and then the other blocks.
func (s *scenario) tools(r decode.Reader, blocks []*hclsyntax.Block) *Toolset {
	keys := s.toolKeys(blocks, s.definitions(r))
	if len(keys) > maxTools {
		s.diags.Errorf(s.block.DefRange(), "This scenario has %d tools, and the limit is %d.", len(keys), maxTools)
		return &Toolset{}
	}
	tools, retries := make([]*Tool, 0, len(keys)), retryPolicy(r, nil)
	offered := 0
	for _, key := range keys {
		tool := s.toolOf(r, key, retries)
		tools = append(tools, tool)
		if !tool.Deferred {
			offered++
		}
	}
	if offered < len(tools) {
		if slices.ContainsFunc(tools, func(t *Tool) bool { return t.Name == SearchTool }) {
			s.diags.Errorf(s.block.DefRange(), "%s is built in where tools are deferred. Give your tool another name.", SearchTool)
		}
		tools = append(tools, s.toolOf(r, toolKey{}, nil))
	}
	if offered >= manyTools {
		s.diags.Warnf(s.block.DefRange(), "%d tools are offered at the start. Models choose worse among so many; consider deferred = true.", offered)
	}
	return newToolset(tools, s.scope, s.toolset)
}

// toolKeys pairs the tool blocks with the entries of tools_from.
func (s *scenario) toolKeys(blocks []*hclsyntax.Block, definitions []tooldefs.Definition) []toolKey {
	unpaired := make(map[string]*hclsyntax.Block, len(blocks))
	for _, block := range blocks {
		unpaired[block.Labels[0]] = block
	}
	keys := make([]toolKey, len(definitions), len(definitions)+len(blocks))
	for i := range definitions {
		keys[i] = toolKey{unpaired[definitions[i].Name], &definitions[i]}
		delete(unpaired, definitions[i].Name)
	}
	for _, block := range blocks {
		name := block.Labels[0]
		if unpaired[name] == nil {
			continue
		}
		if len(definitions) > 0 && block.Body.Attributes["description"] == nil {
			s.diags.Errorf(block.LabelRanges[0], "tools_from has no tool %q, and a new one needs a description.%s", name,
				s.diags.Hint(name, namesOf(definitions, func(d tooldefs.Definition) string { return d.Name })))
		}
		keys = append(keys, toolKey{block: block})
	}
	return keys
}

// toolOf compiles a tool, once for all cases unless it reads each.
func (s *scenario) toolOf(r decode.Reader, key toolKey, retries *checks.Retries) *Tool {
	tool := s.fixedTools[key]
	switch {
	case tool != nil:
		return tool
	case key.block != nil:
		tool = s.tool(r.In(key.block), key.block, key.definition, retries)
		if readsEach(key.block.Body) || attrReadsEach(r.Body.Attributes["tool_retries"]) {
			return tool
		}
	case key.definition != nil:
		tool = s.decoy(key.definition, r.Expr("tools_from").Range())
	default:
		tool = s.searchTool()
	}
	s.fixedTools[key] = tool
	return tool
}

// describe tells the standard checks what the model is told of the tool.
func (t *Tool) describe() { t.About = jsonv.Array(jsonv.String(t.Description), t.Schema.JSON) }

// newToolset indexes tools. It shares the index and the signature of last, which may be nil, where they would be the same.
func newToolset(tools []*Tool, scope *eval.Scope, last *Toolset) *Toolset {
	set := &Toolset{Tools: tools, rules: make([]*checks.ToolRules, len(tools))}
	for i, tool := range tools {
		set.rules[i] = &tool.ToolRules
	}
	set.digest = sync.OnceValue(func() toolsetDigest { return digestTools(set, scope) })
	if last != nil && slices.EqualFunc(tools, last.Tools, func(a, b *Tool) bool {
		return a.Name == b.Name && a.Strict == b.Strict && a.Schema.Signature == b.Schema.Signature
	}) {
		set.index, set.signature = last.index, last.signature
		return set
	}
	set.index = make(map[string]int, len(tools))
	signature := newDigest(nil)
	for i, tool := range tools {
		set.index[tool.Name] = i
		signature.text(tool.Name, strconv.FormatBool(tool.Strict), tool.Schema.Signature)
	}
	set.signature = signature.sum()
	return set
}

func (s *scenario) definitions(r decode.Reader) []tooldefs.Definition {
	path := r.String("tools_from")
	if known, ok := s.toolFiles[path]; ok || path == "" {
		return known
	}
	text, err := s.read(beside(r.Expr("tools_from").Range().Filename, path), syntax.MaxDataSize)
	var set *tooldefs.Set
	if err == nil {
		set, err = tooldefs.Parse(text)
	}
	if err != nil {
		r.Errorf("tools_from", "Cannot read tools from %q: %v.", path, err)
		return nil
	}
	if len(set.Skipped) > 0 {
		s.diags.Warnf(r.Body.Attributes["tools_from"].NameRange, "These entries are not functions, and are not offered: %s.", jsonv.Strings(set.Skipped...).Brief())
	}
	s.toolFiles[path] = set.Tools
	return set.Tools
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

func (s *scenario) decoy(definition *tooldefs.Definition, at hcl.Range) *Tool {
	tool := s.defined(definition, at)
	tool.Decoy, tool.Mocks = true, decoyMocks()
	s.checkToolName(tool.Name, at)
	return tool
}

func decoyMocks() []Mock { return []Mock{{Result: &Formula{constant: jsonv.Object()}}} }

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

// tool compiles a tool block, on top of its entry in tools_from if it has one.
func (s *scenario) tool(r decode.Reader, block *hclsyntax.Block, definition *tooldefs.Definition, retries *checks.Retries) *Tool {
	tool := &Tool{}
	if definition != nil {
		tool = s.defined(definition, block.DefRange())
	}
	tool.Name, tool.Place = block.Labels[0], diag.Place(block.DefRange())
	locals := s.declareLocals(block, tool)
	tool.Description = cmp.Or(r.String("description"), tool.Description)
	tool.Decoy, tool.NeedsApproval, tool.Retries = r.Bool("decoy"), r.Bool("needs_approval"), retryPolicy(r, retries)
	for name, flag := range map[string]*bool{"strict": &tool.Strict, "deferred": &tool.Deferred} {
		if r.Has(name) {
			*flag = r.Bool(name)
		}
	}
	s.checkToolName(tool.Name, block.LabelRanges[0])
	if params := decode.Blocks(block.Body, "param"); definition == nil {
		tool.Schema, tool.Grounded = s.object(r, params, tool.Strict)
		if tool.Schema.JSON.Get("type").Text() != "object" {
			r.Errorf("schema", `A tool's schema must have type = "object".`)
		}
	} else if len(params) > 0 || r.Has("schema") {
		s.diags.Errorf(block.DefRange(), "%s takes its parameters from tools_from, so this block cannot declare them.", tool.Name)
	}
	if tool.Strict {
		tool.Meaning = func(args jsonv.Value) jsonv.Value { return tool.Schema.Meaning(args, true) }
	}
	tool.Required = namesOf(tool.Schema.JSON.Get("required").Items(), jsonv.Value.Text)
	tool.describe()
	s.compileLocals(r, tool, locals)
	s.behaviour(r, block, tool)
	return tool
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
		most := r.Whole(name, value, 0, maxTurns)
		return &checks.Retries{Min: min(1, most), Max: most}
	case value.Len() != 2 || !value.Has("min") || !value.Has("max"):
		r.Errorf(name, "%s must be a number, or { min = N, max = M }.", name)
		return fallback
	}
	least := r.Whole(name, value.Get("min"), 0, maxTurns)
	return &checks.Retries{Min: least, Max: r.Whole(name, value.Get("max"), least, maxTurns)}
}

// toolsReadEach reports whether any tool must be compiled anew for every case.
func (s *scenario) toolsReadEach() bool {
	own := s.attributes.Attributes
	return attrReadsEach(own["tools_from"]) || attrReadsEach(own["tool_retries"]) || slices.ContainsFunc(s.layers, func(l layer) bool {
		return slices.ContainsFunc(l.tools, func(block *hclsyntax.Block) bool { return readsEach(block.Body) })
	})
}

func readsEach(body *hclsyntax.Body) (reads bool) {
	eachEarlyAttr(body, func(attr *hclsyntax.Attribute) { reads = reads || attrReadsEach(attr) })
	return reads
}

// eachEarlyAttr visits the attributes of a tool, at any depth, apart from those that are evaluated at each call.
func eachEarlyAttr(body *hclsyntax.Body, visit func(*hclsyntax.Attribute)) {
	for name, attr := range body.Attributes {
		if !slices.Contains([]string{"returns", "error", "set", "update"}, name) {
			visit(attr)
		}
	}
	for _, block := range body.Blocks {
		if block.Type != "locals" {
			eachEarlyAttr(block.Body, visit)
		}
	}
}

func attrReadsEach(attr *hclsyntax.Attribute) bool {
	return attr != nil && decode.Reads(attr.Expr, "each")
}
