package syntax

import (
	"bytes"
	"reflect"
	"regexp"
	"sort"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"scn/lang/diag"
	"scn/stdlib/jsonv"
)

// The parser keeps literals as cty values, which normalise text to NFC and
// forget how a number was spelt. Parse puts the originals back, in capsules.
var exactType = cty.Capsule("literal", reflect.TypeFor[jsonv.Value]())

var (
	visibleRun = regexp.MustCompile(`[^\s\pZ\x{85}\v]+`)
	dashedData = regexp.MustCompile(`^[0-9]+(-[0-9]+)+$|^[0-9]+/[0-9]+/[0-9]+$`)
)

// Literal returns a literal of a parsed File as it was written.
func Literal(e *hclsyntax.LiteralValueExpr) jsonv.Value {
	switch {
	case e.Val.Type().Equals(exactType):
		return *e.Val.EncapsulatedValue().(*jsonv.Value)
	case e.Val.Type() == cty.Bool:
		return jsonv.Bool(e.Val.True())
	default:
		return jsonv.Value{}
	}
}

func setLiteral(e *hclsyntax.LiteralValueExpr, v jsonv.Value) { e.Val = cty.CapsuleVal(exactType, &v) }

func (f *File) restoreLiterals(tokens hclsyntax.Tokens, diags *diag.List) {
	var heredocs []*hclsyntax.TemplateExpr
	var quoteIt hcl.Range
	Walk(f.Body, func(node hclsyntax.Node) {
		source := node.Range().SliceBytes(f.Src)
		switch e := node.(type) {
		case *hclsyntax.TemplateExpr:
			if bytes.HasPrefix(source, []byte("<<")) && len(e.Parts) > 0 {
				heredocs = append(heredocs, e)
			}
		case *hclsyntax.BinaryOpExpr:
			if !e.Range().Overlaps(quoteIt) && dashedData.Match(source) {
				quoteIt = e.Range()
				diags.Errorf(quoteIt, `%s would be computed as arithmetic. Write "%[1]s" in quotes, or put spaces around the operators.`, source)
			}
		case *hclsyntax.LiteralValueExpr:
			if e.Val.Type() == cty.String {
				setLiteral(e, jsonv.String(originalText(e, tokens)))
			} else if e.Val.Type() == cty.Number {
				number, err := jsonv.Number(string(source))
				if err != nil && !e.Range().Overlaps(quoteIt) {
					diags.Errorf(e.Range(), `As a number, %s would lose its leading zero. Write "%[1]s" in quotes, or drop the zero.`, source)
				}
				setLiteral(e, number)
			}
		}
	})
	for _, heredoc := range heredocs { // a heredoc ends before its last newline
		if last, ok := heredoc.Parts[len(heredoc.Parts)-1].(*hclsyntax.LiteralValueExpr); ok {
			setLiteral(last, jsonv.String(strings.TrimSuffix(Literal(last).Text(), "\n")))
		}
	}
}

// originalText undoes the normalisation of a piece of a string. The parser
// removes only white space from the tokens, so the other runs pair up.
func originalText(e *hclsyntax.LiteralValueExpr, tokens hclsyntax.Tokens) string {
	first := sort.Search(len(tokens), func(i int) bool { return tokens[i].Range.End.Byte > e.SrcRange.Start.Byte })
	var written strings.Builder
	for _, token := range tokens[first:] {
		if token.Range.Start.Byte >= e.SrcRange.End.Byte {
			break
		}
		if isText(token) {
			text, _ := hclsyntax.ParseStringLiteralToken(token)
			written.WriteString(text)
		}
	}
	parsed := e.Val.AsString()
	if cty.NormalizeString(written.String()) == written.String() {
		return parsed
	}
	if cty.NormalizeString(written.String()) == parsed { // nothing was removed, and some spaces are normalised too
		return written.String()
	}
	runs := visibleRun.FindAllString(written.String(), -1)
	return visibleRun.ReplaceAllStringFunc(parsed, func(run string) string {
		if len(runs) > 0 {
			run, runs = runs[0], runs[1:]
		}
		return run
	})
}

func isText(token hclsyntax.Token) bool {
	return token.Type == hclsyntax.TokenQuotedLit || token.Type == hclsyntax.TokenStringLit
}
