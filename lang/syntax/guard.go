package syntax

import (
	"bytes"
	"errors"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/diag"
	"scn/stdlib/jsonv"
)

// HCL's parser recurses without limit, and a stack overflow cannot be
// recovered from, so depth is measured on the tokens first.
const (
	maxNesting   = 100
	maxOperators = 1000 // in one expression, since a chain of them is a deep tree too
)

// level is an open bracket, quote or interpolation.
type level struct {
	operators int
	lineBased bool // a newline ends an expression here
}

func guard(tokens hclsyntax.Tokens) *diag.Diagnostic {
	open, operators := []level{{lineBased: true}}, 0
	for i, token := range tokens {
		top := &open[len(open)-1]
		if isOperator(token.Type) {
			top.operators++
			operators++
			if operators > maxOperators {
				return diag.Errorf(token.Range, "This expression chains more than %d operators. Split it into locals.", maxOperators)
			}
		}
		switch {
		case opens(token.Type):
			if len(open) > maxNesting {
				return diag.Errorf(token.Range, "Blocks and brackets nest more than %d deep here.", maxNesting)
			}
			open = append(open, level{lineBased: token.Type == hclsyntax.TokenOBrace && !startsWithFor(tokens[i+1:])})
		case closes(token.Type):
			if len(open) > 1 {
				operators -= top.operators
				open = open[:len(open)-1]
			}
		case token.Type == hclsyntax.TokenComma, top.lineBased && endsLine(token):
			operators -= top.operators
			top.operators = 0
		case token.Type == hclsyntax.TokenNumberLit:
			// HCL allows leading zeros and JSON does not, so a digit is put in front before the size is checked.
			if _, err := jsonv.Number("1" + string(token.Bytes)); errors.Is(err, jsonv.ErrHugeNumber) {
				return diag.Errorf(token.Range, "This number is too large: %v.", err)
			}
		}
	}
	return nil
}

func endsLine(token hclsyntax.Token) bool {
	return token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenComment && bytes.HasSuffix(token.Bytes, []byte("\n"))
}

func startsWithFor(tokens hclsyntax.Tokens) bool {
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			return string(token.Bytes) == "for"
		}
	}
	return false
}

func isOperator(t hclsyntax.TokenType) bool {
	switch t {
	case hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
		hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
		hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenBang,
		hclsyntax.TokenQuestion, hclsyntax.TokenDot, hclsyntax.TokenOBrack, hclsyntax.TokenTemplateControl:
		return true
	default:
		return false
	}
}
