package present

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/hcl/v2"

	"scn/interp/internal/layout"
	"scn/interp/term"
	"scn/lang/diag"
)

// Findings are mistakes, for a service that shows them beside a repository's code.
type Findings struct {
	Diagnostics []diag.Diagnostic
	Sources     map[string]string // a file's text, where it is known
	Root        string            // the repository's folder; empty for the working directory
	Version     string            // of scn
}

// path is relative to the root, with slashes. That of a file outside it is absolute.
func (f Findings) path(name string) (path string, inside bool) {
	root, _ := filepath.Abs(f.Root) // with no working directory, Rel fails too
	path, _ = filepath.Abs(name)
	if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative), true
	}
	return filepath.ToSlash(path), false
}

// column counts code points, where HCL counts what a reader sees as one character.
func (f Findings) column(name string, at hcl.Pos) int {
	source := f.Sources[name]
	if at.Byte > len(source) {
		return at.Column
	}
	return utf8.RuneCountInString(source[strings.LastIndexByte(source[:at.Byte], '\n')+1:at.Byte]) + 1
}

// GitHub writes a workflow command for each mistake, which GitHub Actions turns into an annotation.
func (f Findings) GitHub(w io.Writer) error {
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var p layout.Page
	for _, d := range f.Diagnostics {
		at := d.Range
		path, _ := f.path(at.Filename)
		place := fmt.Sprintf("file=%s,line=%d,endLine=%d", property.Replace(term.Line(path)), at.Start.Line, at.End.Line)
		if at.Start.Line == at.End.Line { // GitHub takes columns only then
			place += fmt.Sprintf(",col=%d,endColumn=%d", f.column(at.Filename, at.Start), f.column(at.Filename, at.End))
		}
		p.Write(fmt.Sprintf("::%s %s,title=scn lint::%s\n", d.Severity, place, message.Replace(term.Line(d.Summary))))
	}
	return p.Flush(w)
}

// SARIF writes a SARIF 2.1.0 log. With no mistakes it has no results, which closes earlier alerts.
func (f Findings) SARIF(w io.Writer) error {
	type object = map[string]any
	const rule = "lint"
	results := []object{}
	for _, d := range f.Diagnostics {
		at := d.Range
		results = append(results, object{
			"ruleId": rule, "level": d.Severity,
			"message": object{"text": sarifText(d.Summary)},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": f.uri(at.Filename)},
				"region": object{
					"startLine": at.Start.Line, "startColumn": f.column(at.Filename, at.Start),
					"endLine": at.End.Line, "endColumn": f.column(at.Filename, at.End),
				},
			}}},
		})
	}
	driver := object{"name": "scn", "version": f.Version, "rules": []object{
		{"id": rule, "shortDescription": object{"text": "A mistake in a scenario file or in scn.hcl"}},
	}}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{"tool": object{"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}},
	}, json.Deterministic(true))
}

// sarifText escapes what SARIF would read as a placeholder, {0}, or as a link, [text](target).
func sarifText(text string) string {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return strings.NewReplacer("{", "{{", "}", "}}").Replace(text)
}

func (f Findings) uri(name string) string {
	path, inside := f.path(name)
	if inside {
		return (&url.URL{Path: path}).String()
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
}
