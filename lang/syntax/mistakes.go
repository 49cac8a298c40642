package syntax

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/unicode/runenames"

	"scn/lang/diag"
	"scn/lang/spec"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

const mostSyntaxErrors = 10

// report keeps the first syntax error of each line. HCL says what its parser expected, which seldom
// tells a newcomer what to change, so the usual mistakes are recognised and put in other words.
func (f *File) report(problems hcl.Diagnostics, tokens hclsyntax.Tokens, diags *diag.List) {
	reported := map[int]bool{}
	for _, problem := range problems {
		e := syntaxError{f, tokens, problem.Summary, diag.Start(f.Name)}
		if problem.Subject != nil {
			e.at = *problem.Subject
		}
		if reported[e.at.Start.Line] || len(reported) == mostSyntaxErrors {
			continue
		}
		reported[e.at.Start.Line] = true
		if cause := firstOf(e.pastedCharacter, e.badHeredocStart, e.unclosedHeredoc, e.unclosedString); cause != nil {
			diags.Add(cause)
			return // text is now taken for code, or code for text, so the later errors are not real
		}
		cause := firstOf(e.unquotedCEL, e.badEscape, e.foreignSyntax, e.quoteInString, e.crowdedBlock)
		switch {
		case cause != nil:
			diags.Add(cause)
		case strings.Contains(problem.Summary, "template") || strings.Contains(problem.Summary, "interpolation"):
			diags.Errorf(e.at, "%s. %s%s", problem.Summary, problem.Detail, literalMarkers)
		default:
			diags.Errorf(e.at, "%s. %s", problem.Summary, problem.Detail)
		}
	}
}

const literalMarkers = " For a literal ${ or %{, write $${ or %%{."

func firstOf(explanations ...func() *diag.Diagnostic) *diag.Diagnostic {
	for _, explain := range explanations {
		if cause := explain(); cause != nil {
			return cause
		}
	}
	return nil
}

// syntaxError is one of HCL's complaints. Each method that gives a diagnostic recognises one cause, and gives nil for others.
type syntaxError struct {
	*File
	tokens  hclsyntax.Tokens
	summary string
	at      hcl.Range
}

func (e syntaxError) offset() int { return min(e.at.Start.Byte, len(e.Src)) }

// line returns the error's line, in two parts that meet at the error.
func (e syntaxError) line() (before, after string) {
	rest, _, _ := bytes.Cut(e.Src[e.offset():], []byte("\n"))
	return string(e.Src[bytes.LastIndexByte(e.Src[:e.offset()], '\n')+1 : e.offset()]), string(rest)
}

// token returns the type of the token at the error, or of one that is some steps from it.
func (e syntaxError) token(steps int) hclsyntax.TokenType {
	i := steps + sort.Search(len(e.tokens), func(i int) bool { return e.tokens[i].Range.End.Byte > e.offset() })
	if i < 0 || i >= len(e.tokens) {
		return hclsyntax.TokenNil
	}
	return e.tokens[i].Type
}

// inCEL returns the attribute around the error, if that holds CEL.
func (e syntaxError) inCEL() *assignment {
	if a := assignmentAt(e.tokens, e.offset()); a != nil && spec.HoldsCEL(a.name) {
		return a
	}
	return nil
}

// pastedCharacter names a character from a word processor or an input method:
// the one at the error, or the curly quote that failed to close a string.
func (e syntaxError) pastedCharacter() *diag.Diagnostic {
	offset := e.offset()
	if before, _ := e.line(); e.summary == "Invalid multi-line string" {
		if curly := strings.LastIndexAny(before, "“”＂"); curly >= 0 {
			offset -= len(before) - curly
		}
	}
	r, size := utf8.DecodeRune(e.Src[offset:])
	if size <= 1 || unicode.IsLetter(r) {
		return nil
	}
	return diag.Errorf(e.Range(offset, offset+size), "%s", Pasted(r))
}

// Pasted explains a character that looks like syntax but is not.
func Pasted(r rune) string {
	name := strings.ToLower(runenames.Name(r))
	advice := "Replace it with its plain ASCII form."
	switch {
	case strings.ContainsRune("“”‘’＂", r):
		name, advice = "a curly quote, "+string(r), "Use a straight quote."
	case r == '\u3000':
		name, advice = "a full-width space", "Use an ordinary space."
	case unicode.IsSpace(r):
		advice = "Use an ordinary space."
	case !unicode.IsGraphic(r):
		advice = "It is invisible; delete it."
	}
	return fmt.Sprintf("The character %U (%s) is not allowed here. %s", r, name, advice)
}

// ForeignConstant is a hint for another language's name for true, false or null. For any other name it is empty.
func ForeignConstant(name string) string {
	switch name = strings.ToLower(name); name {
	case "true", "false":
		return " Write " + name + ", in small letters."
	case "null", "none", "nil", "undefined":
		return " Write null."
	}
	return ""
}

var heredocStart = lazy.Regexp(`^(<<-?)([\s'"]*)([\pL_][\pL\pN_-]*)?['"]?(.*)`)

// badHeredocStart looks at every line up to the error, since the lexer may
// first complain of the heredoc's text, which it has read as code.
func (e syntaxError) badHeredocStart() *diag.Diagnostic {
	for i, token := range e.tokens {
		start := token.Range.Start.Byte
		if start > e.offset() {
			break
		}
		if token.Type != hclsyntax.TokenLessThan || e.tokens[i+1].Type != hclsyntax.TokenLessThan {
			continue
		}
		parts := heredocStart().FindSubmatch(e.Src[start:])
		if parts == nil {
			continue
		}
		opener, gap, marker, rest := parts[1], parts[2], parts[3], parts[4]
		after := e.Range(start+len(parts[0])-len(rest), start+len(parts[0]))
		switch {
		case len(gap) > 0 || len(marker) == 0:
			return diag.Errorf(e.Range(start, start+len(opener)), "A heredoc's marker must come straight after the %s, with no space or quotes, as in %[1]sEOT.", opener)
		case len(bytes.TrimSpace(rest)) == 0:
			return diag.Errorf(after, "There is white space after %s%s. Delete it: a heredoc's marker must end its line.", opener, marker)
		default:
			return diag.Errorf(after, "Nothing may follow %s%s on its line, not even a comment. The heredoc's text starts on the next line.", opener, marker)
		}
	}
	return nil
}

func (e syntaxError) unclosedHeredoc() *diag.Diagnostic {
	for _, token := range slices.Backward(e.tokens) {
		if e.summary != "Unterminated template string" || token.Type == hclsyntax.TokenCHeredoc {
			break
		}
		if token.Type == hclsyntax.TokenOHeredoc {
			start, opener := token.Range.Start.Byte, bytes.TrimSpace(token.Bytes)
			return diag.Errorf(e.Range(start, start+len(opener)), "This heredoc never ends. Close it with %s, alone on a line.", bytes.TrimLeft(opener, "<-"))
		}
	}
	return nil
}

func (e syntaxError) unclosedString() *diag.Diagnostic {
	if e.summary != "Invalid multi-line string" {
		return nil
	}
	before, _ := e.line()
	if strings.Count(before, "${")+strings.Count(before, "%{") > strings.Count(before, "}") {
		return diag.Errorf(e.at, "This string has a ${ or %%{ that is never closed.%s", literalMarkers)
	}
	return diag.Errorf(e.at, `A quoted string is still open at the end of this line. Close it, and write \" for a quote inside it. For text of several lines, use a heredoc: <<-EOT, the lines, and EOT.`)
}

func (e syntaxError) unquotedCEL() *diag.Diagnostic {
	a := e.inCEL()
	if a == nil || a.isString() {
		return nil
	}
	return e.needsQuotes(hcl.RangeBetween(a.value[0].Range, a.value[len(a.value)-1].Range))
}

var singleQuoted = lazy.Regexp(`^'([^']*)'$`)

// needsQuotes is the error for CEL that is written as if it were HCL.
func (f *File) needsQuotes(at hcl.Range) *diag.Diagnostic {
	const cause = "This is CEL, so it must be in double quotes or in a heredoc."
	source := string(at.SliceBytes(f.Src))
	if source == "null" {
		return diag.Errorf(at, "%s To have no condition, leave the attribute out.", cause)
	}
	if inner := singleQuoted().FindStringSubmatch(source); inner != nil {
		source = inner[1]
	}
	mixesQuotes := strings.Contains(source, `"`) && strings.Contains(source, "'")
	if mixesQuotes || strings.ContainsAny(source, "\\\n$") || jsonv.Abridge(source) != source {
		return diag.Errorf(at, "%s", cause)
	}
	return diag.Errorf(at, `%s Write "%s".`, cause, strings.ReplaceAll(source, `"`, "'"))
}

func (e syntaxError) badEscape() *diag.Diagnostic {
	if e.summary != "Invalid escape sequence" {
		return nil
	}
	const cause = "In a quoted string, a backslash starts one of HCL's escapes, and %s is not one."
	_, after := e.line()
	escape := string([]rune(after)[:min(2, utf8.RuneCountInString(after))])
	if e.inCEL() != nil {
		return diag.Errorf(e.at, cause+` Put the expression in a heredoc (<<-EOT), which keeps backslashes, and write a pattern as a raw string: r'\d+'.`, escape)
	}
	return diag.Errorf(e.at, cause+` Double the backslash, as in \%[1]s, or use a heredoc (<<-EOT), which keeps backslashes.`, escape)
}

func (e syntaxError) quoteInString() *diag.Diagnostic {
	_, after := e.line()
	if e.token(-1) != hclsyntax.TokenCQuote || !strings.Contains(after, `"`) || e.token(1) == hclsyntax.TokenEqual ||
		e.token(0) == hclsyntax.TokenComma || assignmentAt(e.tokens, e.offset()) == nil {
		return nil
	}
	const cause = "The double quote before this ends the string."
	if e.inCEL() != nil {
		return diag.Errorf(e.at, "%s Inside it, write CEL's strings in single quotes, as in \"text == 'yes'\".", cause)
	}
	return diag.Errorf(e.at, `%s Write \" for a quote inside it, or use a heredoc (<<-EOT).`, cause)
}

// foreignSyntax recognises the habits of YAML, Python and JavaScript.
func (e syntaxError) foreignSyntax() *diag.Diagnostic {
	a := assignmentAt(e.tokens, e.offset())
	switch {
	case a == nil && e.token(0) == hclsyntax.TokenIdent && e.token(1) == hclsyntax.TokenColon:
		return diag.Errorf(e.at, `HCL has no colons here. An attribute is written as user = "Hi", and a block as scenario "NAME" { ... }.`)
	case a == nil:
	case e.token(0) == hclsyntax.TokenIdent && string(e.at.SliceBytes(e.Src)) == "if" && bytes.Contains(e.Src[e.offset():a.value[len(a.value)-1].Range.End.Byte], []byte(" else ")):
		return diag.Errorf(e.at, "For a choice, write CONDITION ? A : B.")
	case e.token(0) == hclsyntax.TokenOParen && e.token(-1) == hclsyntax.TokenIdent && e.token(-2) == hclsyntax.TokenDot:
		return diag.Errorf(e.at, "HCL has functions, but no methods. Pass the value as an argument, as in upper(args.id).")
	case len(a.value) > 1 && a.value[0].Type == hclsyntax.TokenIdent && a.value[1].Type == hclsyntax.TokenIdent && e.token(1) != hclsyntax.TokenEqual:
		return diag.Errorf(a.value[0].Range, "Text must be in double quotes. Write %s = \"...\".", a.name)
	}
	return nil
}

func (e syntaxError) crowdedBlock() *diag.Diagnostic {
	nextAttribute := e.token(0) == hclsyntax.TokenIdent && e.token(1) == hclsyntax.TokenEqual
	if e.summary != "Invalid single-argument block definition" || !nextAttribute && e.token(0) != hclsyntax.TokenComma && e.token(0) != hclsyntax.TokenNewline {
		return nil
	}
	return diag.Errorf(e.at, "A block on one line can hold only one attribute, and no heredoc. Start a new line after the {, and put each attribute on a line of its own, with no commas.")
}
