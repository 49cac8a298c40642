package lang

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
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

// toolKey is what a tool is compiled from: a block, an entry of tools_from, or both. The search tool has neither.
type toolKey struct {
	block      *hclsyntax.Block
	definition *tooldefs.Definition
}

// toolDefaults is what a scenario says of all its tools.
type toolDefaults struct {
	retries *checks.Retries
	file    *ToolFile // never nil
	real    bool      // for the tools of that file
}

// tools compiles the tools of tools_from, in that file's order, and then the other blocks.
func (s *scenario) tools(r decode.Reader, blocks []*hclsyntax.Block) *Toolset {
	defaults := toolDefaults{retryPolicy(r, nil), s.toolFile(r), r.Bool("real_tools")}
	if defaults.real && !r.Has("tools_from") {
		r.Errorf("real_tools", "real_tools applies to the tools of tools_from, and this scenario has none. On a tool block, write real = true.")
	}
	keys := s.toolKeys(blocks, defaults.file.Tools)
	if len(keys) > maxTools {
		s.diags.Errorf(s.block.DefRange(), "This scenario has %d tools, and the limit is %d.", len(keys), maxTools)
		return &Toolset{}
	}
	tools := make([]*Tool, 0, len(keys))
	offered := 0
	for _, key := range keys {
		tool := s.toolOf(r, key, defaults)
		tools = append(tools, tool)
		if !tool.Deferred {
			offered++
		}
	}
	if offered < len(tools) {
		if slices.ContainsFunc(tools, func(t *Tool) bool { return t.Name == SearchTool }) {
			s.diags.Errorf(s.block.DefRange(), "%s is built in where tools are deferred. Give your tool another name.", SearchTool)
		}
		tools = append(tools, s.toolOf(r, toolKey{}, defaults))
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
func (s *scenario) toolOf(r decode.Reader, key toolKey, defaults toolDefaults) *Tool {
	tool := s.fixedTools[key]
	switch {
	case tool != nil:
		return tool
	case key.block != nil:
		tool = s.tool(r.In(key.block), key.block, key.definition, defaults)
	case key.definition != nil:
		tool = s.blockless(key.definition, r.Expr("tools_from").Range(), defaults)
	default:
		tool = s.searchTool()
	}
	if key.definition != nil {
		tool.From = defaults.file
	}
	own := r.Body.Attributes
	varies := attrReadsEach(own["real_tools"]) || (key.block != nil || tool.Real) && attrReadsEach(own["tool_retries"])
	if !varies && (key.block == nil || !bodyReadsEach(key.block.Body)) {
		s.fixedTools[key] = tool
	}
	return tool
}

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

// toolFile reads tools_from. Without that, or if it cannot be read, the file has no tools.
func (s *scenario) toolFile(r decode.Reader) *ToolFile {
	path := r.String("tools_from")
	if known, ok := s.toolFiles[path]; ok || path == "" {
		return cmp.Or(known, &ToolFile{})
	}
	file := &ToolFile{Path: beside(r.Expr("tools_from").Range().Filename, path)}
	text, err := s.read(file.Path, syntax.MaxDataSize)
	var set *tooldefs.Set
	if err == nil {
		set, err = tooldefs.Parse(text)
	}
	if err != nil {
		r.Errorf("tools_from", "Cannot read tools from %q: %v.", path, err)
		return file
	}
	if len(set.Skipped) > 0 {
		s.diags.Warnf(r.Body.Attributes["tools_from"].NameRange, "These entries are not functions, and are not offered: %s.", jsonv.Strings(set.Skipped...).Brief())
	}
	file.Tools, s.toolFiles[path] = set.Tools, file
	return file
}
