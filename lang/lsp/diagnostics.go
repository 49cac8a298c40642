package lsp

import (
	"fmt"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"scn/lang"
	"scn/lang/diag"
	"scn/lang/lsp/outline"
)

// mostDiagnostics is more than anyone reads, and few enough for an editor to draw.
const mostDiagnostics = 1000

// diagnostics checks a file as lint would. One that has been closed has none.
func (w *workspace) diagnostics(name uri.URI) *protocol.PublishDiagnosticsParams {
	params := &protocol.PublishDiagnosticsParams{URI: name, Diagnostics: []protocol.Diagnostic{}}
	doc := w.documents[name]
	if doc == nil {
		return params
	}
	params.Version.Set(doc.version)
	found, texts := w.check(doc)
	imports := w.imports(doc, texts)
	root := w.root(doc.path) + string(filepath.Separator)
	for _, d := range found[:min(len(found), mostDiagnostics)] {
		at, message := outline.Span{Start: d.Range.Start.Byte, End: d.Range.End.Byte}, d.Summary
		out := protocol.Diagnostic{Severity: protocol.DiagnosticSeverityError, Source: protocol.NewOptional("scn")}
		if d.Severity == diag.Warning {
			out.Severity = protocol.DiagnosticSeverityWarning
		}
		if other, ok := imports[d.Range.Filename]; ok {
			out.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: *other.location(at), Message: d.Summary}}
			at, message = other.through, fmt.Sprintf("In %s: %s", diag.Place(d.Range), d.Summary)
		}
		out.Range, out.Message = doc.span(at), protocol.String(strings.ReplaceAll(message, root, ""))
		params.Diagnostics = append(params.Diagnostics, out)
	}
	return params
}

func (w *workspace) check(doc *document) (found []diag.Diagnostic, texts map[string]string) {
	if doc.isConfig {
		return w.CheckConfig(doc.path, doc.Text), nil
	}
	program, err := lang.Load([]string{doc.path}, w.loadOptions(doc))
	if err != nil {
		return []diag.Diagnostic{*diag.Errorf(diag.Start(doc.path), "Cannot check this file: %v.", err)}, nil
	}
	if w.CheckProgram != nil {
		w.CheckProgram(program)
	}
	return program.Diagnostics, program.Sources
}

// imported is a file, and the path in the open document's import block that leads to it.
type imported struct {
	*source
	through outline.Span
}

func (w *workspace) imports(doc *document, texts map[string]string) map[string]imported {
	all := map[string]imported{}
	var follow func(from *source, block *outline.Node, through outline.Span)
	follow = func(from *source, block *outline.Node, through outline.Span) {
		path := from.beside(block.Label)
		if text, read := texts[path]; read && path != doc.path && all[path].source == nil {
			file := w.source(path, text)
			all[path] = imported{file, through}
			for _, next := range file.Root.All("import") {
				follow(file, next, through)
			}
		}
	}
	for _, block := range doc.Root.All("import") {
		follow(doc.source, block, block.LabelSpan)
	}
	return all
}
