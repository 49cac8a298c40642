package predicate

import (
	"regexp"
	"slices"
	"strings"
)

// maxFrames is deeper than anyone writes. Each loop variable is typed inside all the open macros, which grows fast.
const maxFrames = 24

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// prefix is the start of an expression, taken apart as far as an editor needs. Nothing here has to be valid.
type prefix struct {
	frames    []frame // the whole expression, and then each bracket that is still open
	typed     string  // the unfinished word or string at the end
	inString  bool
	inComment bool
}

// frame is what follows an open bracket. A bracket that was closed again is one token.
type frame struct {
	bracket string
	tokens  []string
}

func (f frame) String() string { return f.bracket + strings.Join(f.tokens, " ") }

func readPrefix(text string) *prefix {
	p := &prefix{frames: []frame{{}}}
	tokens := lex(text)
	for i, t := range tokens {
		word, last, top := t.text, i == len(tokens)-1, &p.frames[len(p.frames)-1]
		switch {
		case t.kind == tokenOpenString || t.kind == tokenOpenName:
			p.typed, p.inString = word[1:], t.kind == tokenOpenString
		case t.isLayout():
			p.inComment = last && t.kind == tokenComment
		case last && identifier.MatchString(word):
			p.typed = word
		case (word == "(" || word == "[" || word == "{") && len(p.frames) < maxFrames:
			p.frames = append(p.frames, frame{bracket: word})
		case (word == ")" || word == "]" || word == "}") && len(p.frames) > 1:
			p.frames = p.frames[:len(p.frames)-1]
			outer := &p.frames[len(p.frames)-1]
			outer.tokens = append(outer.tokens, top.String()+word)
		default:
			top.tokens = append(top.tokens, word)
		}
	}
	return p
}

// tail returns the tokens of a frame: the innermost for 0, the one around it for 1, and so on.
func (p *prefix) tail(outward int) []string {
	if outward >= len(p.frames) {
		return nil
	}
	return p.frames[len(p.frames)-1-outward].tokens
}

// cutLast takes off the last token, if it is one of some.
func cutLast(tokens []string, some ...string) (before []string, found bool) {
	if len(tokens) == 0 || !slices.Contains(some, tokens[len(tokens)-1]) {
		return tokens, false
	}
	return tokens[:len(tokens)-1], true
}

// operand returns the chain of selections, indexes and calls that the tokens end in.
func operand(tokens []string) string {
	start := len(tokens)
	for start > 0 && tokens[start-1] != "in" && (len(tokens[start-1]) > 1 && !strings.HasSuffix(tokens[start-1], "=") ||
		tokens[start-1] == "." || identifier.MatchString(tokens[start-1])) {
		start--
	}
	return strings.Join(tokens[start:], " ")
}

// loops returns the open macros, each from its receiver to its last comma, and the variables that they bind.
func (p *prefix) loops(macros []string) (heads, variables []string) {
	for i, f := range p.frames[1:] {
		outer := p.frames[i].tokens
		receiver, isMacro := cutLast(outer, macros...)
		if _, isMethod := cutLast(receiver, "."); !isMacro || !isMethod || f.bracket != "(" {
			continue
		}
		var commas []int
		for at, word := range f.tokens {
			if word == "," {
				commas = append(commas, at)
			}
		}
		binds := outer[len(outer)-1] == "bind" // its second argument is a value, which cannot see the first
		if len(commas) == 0 || commas[0] != 1 || binds && len(commas) < 2 {
			continue
		}
		heads = append(heads, operand(outer)+"("+strings.Join(f.tokens[:commas[len(commas)-1]+1], " "))
		variables = append(variables, f.tokens[0])
		if !binds && len(commas) > 1 && commas[1] == 3 {
			variables = append(variables, f.tokens[2])
		}
	}
	return heads, variables
}
