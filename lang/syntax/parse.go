// Package syntax turns files into HCL syntax trees that are safe to walk and
// whose literals are exactly as written.
package syntax

import (
	"bytes"
	"strings"

	"github.com/apparentlymart/go-textseg/v15/textseg"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"scn/lang/diag"
)

// File is a parsed source file.
type File struct {
	Name string
	Src  []byte // ends in a newline
	Body *hclsyntax.Body
}

// Parse parses text from ReadText. After a syntax error the file's body is incomplete.
func Parse(name, text string, diags *diag.List) (file *File, ok bool) {
	if !strings.HasSuffix(text, "\n") {
		text += "\n" // a heredoc's closing marker needs it
	}
	file = &File{Name: name, Src: []byte(text), Body: &hclsyntax.Body{}}
	if problems := file.junk(); problems != nil {
		file.report(problems, nil, diags)
		return file, false
	}
	tokens, problems := hclsyntax.LexConfig(file.Src, name, hcl.InitialPos)
	if err := guard(tokens); err != nil {
		diags.Add(err)
		return file, false
	}
	if !problems.HasErrors() { // otherwise the parser's complaints would follow from the lexer's
		var parsed *hcl.File
		parsed, problems = hclsyntax.ParseConfig(file.Src, name, hcl.InitialPos)
		file.Body = parsed.Body.(*hclsyntax.Body)
	}
	if problems.HasErrors() {
		file.report(problems, tokens, diags)
		return file, false
	}
	before := diags.Errors()
	file.restoreLiterals(tokens, diags)
	return file, diags.Errors() == before
}

// junk returns the errors in the start of a large file, if they are far more than
// cutting it short could cause. Reading all of such a file would take gigabytes.
func (f *File) junk() hcl.Diagnostics {
	const large, sample, hopeless = 1 << 20, 64 << 10, 1000
	if len(f.Src) < large {
		return nil
	}
	start := f.Src[:sample]
	tokens, _ := hclsyntax.LexConfig(start, f.Name, hcl.InitialPos)
	inComment := bytes.LastIndex(start, []byte("/*")) > bytes.LastIndex(start, []byte("*/"))
	if !inComment && guard(tokens) == nil {
		if _, problems := hclsyntax.ParseConfig(start, f.Name, hcl.InitialPos); len(problems) > hopeless {
			return problems
		}
	}
	return nil
}

// Range returns the place of the bytes from start to end.
func (f *File) Range(start, end int) hcl.Range {
	return hcl.Range{Filename: f.Name, Start: f.pos(start), End: f.pos(end)}
}

func (f *File) pos(offset int) hcl.Pos {
	before := f.Src[:offset]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	columns, _ := textseg.TokenCount(line, textseg.ScanGraphemeClusters) // as HCL counts; it cannot fail
	return hcl.Pos{Line: bytes.Count(before, []byte("\n")) + 1, Column: columns + 1, Byte: offset}
}

// Format returns the file in the canonical layout.
func (f *File) Format() []byte { return hclwrite.Format(f.Src) }

func (f *File) lex(at hcl.Range) hclsyntax.Tokens {
	source := append(bytes.Clone(at.SliceBytes(f.Src)), '\n')
	tokens, _ := hclsyntax.LexExpression(source, f.Name, at.Start) // the whole file has been lexed without error
	return tokens
}
