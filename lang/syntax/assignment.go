package syntax

import "github.com/hashicorp/hcl/v2/hclsyntax"

// assignment is an attribute as the lexer saw it, for a file whose syntax tree is incomplete.
type assignment struct {
	name  string
	value hclsyntax.Tokens // never empty
}

// assignmentAt returns the attribute whose value holds a byte, or ends just before it. It gives nil outside any.
func assignmentAt(tokens hclsyntax.Tokens, offset int) *assignment {
	for i := 0; i+2 < len(tokens) && tokens[i].Range.Start.Byte <= offset; i++ {
		if tokens[i].Type != hclsyntax.TokenIdent || tokens[i+1].Type != hclsyntax.TokenEqual {
			continue
		}
		start := i + 2
		end := start + valueLength(tokens[start:])
		if end > start && offset >= tokens[start].Range.Start.Byte && offset <= tokens[end].Range.Start.Byte {
			return &assignment{string(tokens[i].Bytes), tokens[start:end]}
		}
		i = end - 1
	}
	return nil
}

// valueLength counts the tokens up to the end of the line or of the block, outside brackets.
func valueLength(tokens hclsyntax.Tokens) int {
	depth := 0
	for i, token := range tokens {
		switch {
		case opens(token.Type):
			depth++
		case depth > 0 && closes(token.Type):
			depth--
		case depth == 0 && (token.Type == hclsyntax.TokenCBrace || endsLine(token)):
			return i
		}
	}
	return len(tokens) - 1 // all but the end of the file
}

func (a *assignment) isString() bool {
	return a.value[0].Type == hclsyntax.TokenOQuote || a.value[0].Type == hclsyntax.TokenOHeredoc
}

func opens(t hclsyntax.TokenType) bool {
	switch t {
	case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenOQuote,
		hclsyntax.TokenOHeredoc, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		return true
	default:
		return false
	}
}

func closes(t hclsyntax.TokenType) bool {
	switch t {
	case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenCQuote,
		hclsyntax.TokenCHeredoc, hclsyntax.TokenTemplateSeqEnd:
		return true
	default:
		return false
	}
}
