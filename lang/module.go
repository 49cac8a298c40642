package lang

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/sandbox"
	"scn/lang/schema"
	"scn/lang/syntax"
	"scn/stdlib/suite"
)

// module is one named file and all that it imports, which share one namespace.
type module struct {
	*loader
	diags     diag.List
	evaluator eval.Evaluator
	expander  *decode.Expander
	index     sampleIndex
	sandbox   *sandbox.Sandbox
	sources   map[string]string
	files     map[string]*syntax.File
	imported  map[string]bool // by each file's identity; false until its imports have been read, so meeting false again is a cycle
	mend      Mender          // nil, except for a Draft

	blocks      hclsyntax.Body // the top-level blocks of every file, less the imported scenarios
	scope       *eval.Scope    // var and local
	variables   []string
	localAttrs  map[string]*hclsyntax.Attribute
	valueShapes map[string]*schema.Shape               // of var and local, once needed
	shared      map[string]map[string]*hclsyntax.Block // tools, checks and bases, by kind and name
	used        map[*hclsyntax.Block]bool
	schemas     map[schemaKey]compiledSchema // by their JSON
	states      map[hclsyntax.Expression]*sharedState

	plans []*Plan
}

func (l *loader) newModule(path string) *module {
	m := &module{
		loader: l, expander: decode.NewExpander(), sources: map[string]string{}, files: map[string]*syntax.File{}, imported: map[string]bool{},
		shared: map[string]map[string]*hclsyntax.Block{}, used: map[*hclsyntax.Block]bool{}, schemas: map[schemaKey]compiledSchema{},
		valueShapes: map[string]*schema.Shape{}, states: map[hclsyntax.Expression]*sharedState{}, index: sampleIndex{},
	}
	m.sandbox = sandbox.New(l.Config, append([]string{filepath.Dir(path)}, l.Readable...)...)
	m.evaluator = eval.Evaluator{Functions: l.functions, ReadFile: func(from, name string) (string, error) {
		return m.read(beside(from, name), syntax.MaxDataSize)
	}}
	return m
}

func (l *loader) compile(path string) *module {
	m := l.newModule(path)
	text, err := l.readNamed(path)
	if err != nil {
		m.diags.Errorf(diag.Start(path), "Cannot read this file: %v.", err)
		return m
	}
	m.sources[path] = text
	if !m.add(path, text, true) || !m.defineValues() {
		return m
	}
	m.defineShared()
	for _, block := range decode.Unique(decode.Blocks(&m.blocks, "scenario"), &m.diags) {
		m.plans = append(m.plans, m.scenario(block)...)
	}
	m.checkUnused(path)
	return m
}

func (m *module) defineShared() {
	for _, kind := range []string{"tool", "check", "base"} {
		m.shared[kind] = map[string]*hclsyntax.Block{}
		for _, block := range decode.Unique(decode.Blocks(&m.blocks, kind), &m.diags) {
			m.shared[kind][block.Labels[0]] = block
		}
	}
}

// readNamed reads a file that the user named, which therefore needs no sandbox.
func (l *loader) readNamed(path string) (string, error) {
	if text, ok := l.Unsaved[path]; ok {
		return syntax.DecodeText([]byte(text), syntax.MaxSourceSize)
	}
	if text, ok := suite.Source(path); ok {
		return text, nil
	}
	return syntax.ReadText(path, syntax.MaxSourceSize)
}

// read reads, once, a file that a scenario named.
func (m *module) read(path string, limit int) (string, error) {
	if text, ok := m.sources[path]; ok && len(text) <= limit {
		return text, nil
	}
	if text, ok := suite.Source(path); ok {
		m.sources[path] = text
		return text, nil
	}
	text, err := m.sandbox.Read(path, limit)
	if unsaved, ok := m.Unsaved[path]; ok && (err == nil || errors.Is(err, sandbox.ErrNoFile)) {
		text, err = syntax.DecodeText([]byte(unsaved), limit)
	}
	if err == nil {
		m.sources[path] = text
	}
	return text, err
}

func beside(from, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	if _, bundled := suite.Source(from); bundled {
		return suite.Beside(from, path)
	}
	return filepath.Join(filepath.Dir(from), path)
}

// add parses a file and its imports, and reports whether all of them could be.
func (m *module) add(path, text string, named bool) bool {
	if m.mend != nil {
		text = m.mend(path, text)
	}
	file, ok := syntax.Parse(path, text, &m.diags)
	m.files[path] = file
	if !ok {
		return false
	}
	decode.Structure(file.Body, m.spec, &m.diags)
	id := identity(path)
	m.imported[id] = false
	for _, block := range file.Body.Blocks {
		if block.Type == "import" {
			ok = m.addImport(beside(path, block.Labels[0]), block.LabelRanges[0]) && ok
		} else if named || block.Type != "scenario" {
			m.blocks.Blocks = append(m.blocks.Blocks, block)
		}
	}
	m.imported[id] = true
	return ok
}

func (m *module) addImport(path string, at hcl.Range) bool {
	finished, begun := m.imported[identity(path)]
	if finished {
		return true
	}
	text, err := m.read(path, syntax.MaxSourceSize)
	if begun {
		err = errors.New("it imports this file in turn, which makes a cycle")
	}
	if err != nil {
		m.diags.Errorf(at, "Cannot import %q: %v.", path, err)
		return false
	}
	return m.add(path, text, false)
}

func (m *module) reader(body *hclsyntax.Body, scope *eval.Scope) decode.Reader {
	return decode.Reader{Body: body, Evaluator: &m.evaluator, Scope: scope, Diags: &m.diags}
}

// embedded reads the CEL of an attribute, or that of the file's local which it names.
func (m *module) embedded(expr hclsyntax.Expression) *syntax.Embedded {
	if name, ok := sharedName(expr, "local"); ok {
		if m.localAttrs[name] == nil {
			m.diags.Errorf(expr.Range(), "The file has no local %q that holds CEL. To test a tool's local, write \"local.%[1]s\" in quotes.%s",
				name, m.diags.Hint(name, slices.Sorted(maps.Keys(m.localAttrs))))
			return nil
		}
		expr = m.localAttrs[name].Expr
	}
	source, err := m.files[expr.Range().Filename].Embedded(expr)
	if err != nil {
		m.diags.Add(err)
	}
	return source
}

// sharedBlocks resolves an attribute such as tools = [tool.a, tool.b].
func (m *module) sharedBlocks(body *hclsyntax.Body, kind string) (blocks []*hclsyntax.Block) {
	attr := body.Attributes[kind+"s"]
	if attr == nil {
		return nil
	}
	items, problems := hcl.ExprList(attr.Expr)
	if problems.HasErrors() {
		items = []hcl.Expression{nil}
	}
	for _, item := range items {
		name, ok := sharedName(item, kind)
		if !ok {
			m.diags.Errorf(attr.Expr.Range(), "This must be a list of references, such as [%s.NAME].", kind)
			return blocks
		}
		if block := m.sharedBlock(kind, name, item.Range()); block != nil && !slices.Contains(blocks, block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// sharedName reads a reference such as tool.a.
func sharedName(expr hcl.Expression, kind string) (string, bool) {
	reference, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(reference.Traversal) != 2 || reference.Traversal.RootName() != kind {
		return "", false
	}
	return eval.Key(reference.Traversal[1]), true
}

// sharedBlock returns a top-level block, which thereby counts as used, or reports that there is none.
func (m *module) sharedBlock(kind, name string, at hcl.Range) *hclsyntax.Block {
	block := m.shared[kind][name]
	if block == nil {
		m.diags.Errorf(at, "There is no top-level %s %q.%s", kind, name, m.diags.Hint(name, slices.Sorted(maps.Keys(m.shared[kind]))))
	}
	m.used[block] = true
	return block
}
