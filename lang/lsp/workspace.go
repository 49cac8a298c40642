package lsp

import (
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"scn/lang"
	"scn/lang/sandbox"
)

// workspace is the editor's folders and open files.
type workspace struct {
	Options
	roots     []string
	documents map[uri.URI]*document
	stale     []uri.URI // whose diagnostics are to be published, most urgent first
}

func newWorkspace(options Options) *workspace {
	return &workspace{Options: options, documents: map[uri.URI]*document{}}
}

func (w *workspace) didOpen(params *protocol.DidOpenTextDocumentParams) {
	w.put(params.TextDocument.URI, params.TextDocument.Version, params.TextDocument.Text)
}

func (w *workspace) didChange(params *protocol.DidChangeTextDocumentParams) {
	for _, change := range params.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok { // the only kind that we ask for
			w.put(params.TextDocument.URI, params.TextDocument.Version, whole.Text)
		}
	}
}

func (w *workspace) didClose(params *protocol.DidCloseTextDocumentParams) {
	delete(w.documents, params.TextDocument.URI)
	w.expireAll(params.TextDocument.URI)
}

func (w *workspace) put(name uri.URI, version int32, text string) {
	path := filepath.Clean(name.FsPath())
	if !name.IsFile() { // a new buffer, or an old version of a file: it must not stand for the file itself
		path = filepath.Join(w.root(""), name.Scheme()+"-"+filepath.Base(path))
	}
	config, _ := filepath.Abs(w.Config)
	doc := &document{newSource(path, text), text, version, filepath.Base(name.FsPath()) == sandbox.ConfigName || path == config}
	doc.uri, w.documents[name] = name, doc
	w.expireAll(name)
}

// expireAll has every open file checked again, since any may import the one that changed.
func (w *workspace) expireAll(first ...uri.URI) {
	queue := slices.Concat(first, w.stale, slices.Sorted(maps.Keys(w.documents)))
	w.stale = nil
	for _, name := range queue {
		if !slices.Contains(w.stale, name) {
			w.stale = append(w.stale, name)
		}
	}
}

// root returns the folder that holds a file, or else the first.
func (w *workspace) root(path string) string {
	for _, root := range w.roots {
		if inside, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(inside) {
			return root
		}
	}
	if len(w.roots) > 0 {
		return w.roots[0]
	}
	here, _ := filepath.Abs(".")
	return here
}

func (w *workspace) loadOptions(doc *document) lang.Options {
	options := lang.Options{Config: w.Config, Unsaved: map[string]string{}}
	if w.Readable != nil {
		options.Readable = w.Readable(w.root(doc.path))
	}
	for _, open := range w.documents {
		options.Unsaved[open.path] = open.written
	}
	return options
}

// source returns an open file, or else makes one of the text that the checker read.
func (w *workspace) source(path, text string) *source {
	for _, doc := range w.documents {
		if doc.path == path {
			return doc.source
		}
	}
	return newSource(path, text)
}

// beside resolves a path that a file names.
func (s *source) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.path), path)
}
