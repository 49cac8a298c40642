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
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
	"scn/stdlib/suite"
)

// module is one named file and all that it imports, which share one namespace.
type module struct {
	*loader
	diags     diag.List
	evaluator eval.Evaluator
	sandbox   *sandbox.Sandbox
	sources   map[string]string
	files     map[string]*syntax.File
	imported  map[string]bool // by each file's identity; false while that file's imports are being read, which shows a cycle
	mend      Mender          // nil, except for a Draft

	blocks      hclsyntax.Body // the top-level blocks of every file, less the imported scenarios
	scope       *eval.Scope    // var and local
	variables   []string
	valueShapes map[string]*schema.Shape               // of var and local, once needed
	shared      map[string]map[string]*hclsyntax.Block // tools and checks, by kind and name
	used        map[*hclsyntax.Block]bool
	schemas     map[schemaKey]compiledSchema // by their JSON

	plans []*Plan
}

func (l *loader) newModule(path string) *module {
	m := &module{
		loader: l, sources: map[string]string{}, files: map[string]*syntax.File{}, imported: map[string]bool{},
		shared: map[string]map[string]*hclsyntax.Block{}, used: map[*hclsyntax.Block]bool{}, schemas: map[schemaKey]compiledSchema{},
		valueShapes: map[string]*schema.Shape{},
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
	for _, kind := range []string{"tool", "check"} {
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

// checkUnused finds what mistakes it can in the file's shared blocks that none of its scenarios uses.
func (m *module) checkUnused(path string) {
	for _, block := range m.blocks.Blocks {
		if m.used[block] || block.TypeRange.Filename != path {
			continue
		}
		s := m.newScenario(block)
		if block.Type == "tool" && !readsEach(block.Body) {
			s.tool(m.reader(block.Body, m.scope.With("each", jsonv.Value{})), block, nil, nil)
		} else if attr := block.Body.Attributes["assert"]; attr != nil {
			if source := m.embedded(attr.Expr); source != nil {
				m.cel.CheckSyntax(source, &m.diags)
			}
		}
	}
}

func (m *module) embedded(expr hclsyntax.Expression) *syntax.Embedded {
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
		reference, ok := item.(*hclsyntax.ScopeTraversalExpr)
		if !ok || len(reference.Traversal) != 2 || reference.Traversal.RootName() != kind {
			m.diags.Errorf(attr.Expr.Range(), "This must be a list of references, such as [%s.NAME].", kind)
			return blocks
		}
		name := eval.Key(reference.Traversal[1])
		if block := m.shared[kind][name]; block == nil {
			m.diags.Errorf(item.Range(), "There is no top-level %s %q.%s", kind, name, suggest.Hint(name, slices.Sorted(maps.Keys(m.shared[kind]))))
		} else if !slices.Contains(blocks, block) {
			blocks, m.used[block] = append(blocks, block), true
		}
	}
	return blocks
}
