package outline

import (
	"regexp"
	"strings"
)

// maxDepth keeps the scanner's recursion small. The checker refuses a file long before.
const maxDepth = 200

// Any character beyond ASCII counts as a letter: Unicode classes would be compiled at every start of scn.
var (
	identifier   = regexp.MustCompile(`^[A-Za-z_[:^ascii:]][\w[:^ascii:]-]*`)
	heredocStart = regexp.MustCompile(`^<<-?([A-Za-z_[:^ascii:]][\w[:^ascii:]-]*)\n`)
	heredocLine  = regexp.MustCompile(`<<-?[A-Za-z_[:^ascii:]][\w[:^ascii:]-]*$`)
)

type scanner struct {
	*File
	at     int
	indent int // of the line that at is in
	depth  int
	// byIndent ends whatever is open at the first line that is indented no deeper than its statement.
	byIndent   bool
	unbalanced bool
	inHeredoc  bool // one inside another is not followed, since each would search the same lines for its end
}

func scan(text string, byIndent bool) (file *File, balanced bool) {
	whole := Span{0, len(text)}
	s := &scanner{File: &File{Text: text, Root: &Node{Span: whole, Kind: Block, Inside: whole}}, byIndent: byIndent, indent: indentOf(text)}
	for s.body(s.Root, -1) {
		s.unbalanced = true
		s.at++
	}
	return s.File, !s.unbalanced
}

func (s *scanner) rest() string { return s.Text[s.at:] }

func (s *scanner) more() bool { return s.at < len(s.Text) }

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.rest(), prefix) }

func (s *scanner) line() string {
	line, _, _ := strings.Cut(s.rest(), "\n")
	return line
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

// nextLine steps over a newline, unless the line after it lies outside what was opened at that indent.
func (s *scanner) nextLine(opened int, closer string) bool {
	next := s.rest()[1:]
	indent := indentOf(next)
	next = next[indent:]
	significant := next != "" && !strings.ContainsRune("\n#/", rune(next[0]))
	if s.byIndent && significant && (indent < opened || indent == opened && !strings.HasPrefix(next, closer)) {
		return false
	}
	s.at, s.indent = s.at+1, indent
	return true
}

// blanks skips spaces and comments, up to the end of the line.
func (s *scanner) blanks() {
	for {
		s.at += indentOf(s.rest())
		start := s.at
		switch {
		case s.sees("#") || s.sees("//"):
			s.at += len(s.line())
			s.comments = append(s.comments, Span{start + 1, s.at})
		case s.sees("/*"):
			_, after, _ := strings.Cut(s.rest()[2:], "*/")
			s.at = len(s.Text) - len(after)
			s.comments = append(s.comments, Span{start + 1, s.at - 1})
		default:
			return
		}
	}
}

// body reads statements, and reports whether it stopped at a closing brace.
func (s *scanner) body(parent *Node, opened int) bool {
	for s.blanks(); s.more() && !s.sees("}"); s.blanks() {
		if name := identifier.FindString(s.rest()); name != "" {
			parent.Children = append(parent.Children, s.statement(parent, name))
		} else if !s.sees("\n") {
			s.value(&Node{})
		} else if !s.nextLine(opened, "}") {
			return false
		}
	}
	return s.more()
}

func (s *scanner) statement(parent *Node, name string) *Node {
	n := &Node{Span: Span{Start: s.at}, Name: name, Parent: parent}
	s.at += len(name)
	for s.blanks(); s.label(n); {
		s.blanks()
	}
	n.Inside = Span{s.at, s.at}
	switch {
	case s.sees("="):
		s.at++
		n.Kind, n.Inside.Start = Attribute, s.at
		s.value(n)
		n.Inside.End = s.at
	case s.sees("{") && s.depth < maxDepth:
		s.at++
		s.depth++
		n.Kind, n.Inside.Start = Block, s.at
		closed := s.body(n, s.indent)
		n.Inside.End = s.at
		s.close(closed)
	}
	n.End = s.at
	return n
}

func (s *scanner) close(closed bool) {
	s.depth--
	if closed {
		s.at++
	} else {
		s.unbalanced = true
	}
}

func (s *scanner) label(n *Node) bool {
	span := Span{s.at, s.at + len(identifier.FindString(s.rest()))}
	s.at = span.End
	if span.Start == span.End {
		if !s.sees(`"`) {
			return false
		}
		var quoted Node
		s.quoted(&quoted)
		span = quoted.Texts[0]
	}
	if n.LabelSpan == (Span{}) {
		n.Label, n.LabelSpan = s.Slice(span), span
	}
	return true
}

// value reads to the end of the line, or to the brace that closes a block on it.
func (s *scanner) value(n *Node) {
	for s.blanks(); s.more() && !s.sees("\n") && !s.sees("}"); s.blanks() {
		s.term(n)
	}
}

func (s *scanner) term(n *Node) {
	switch bracket := strings.IndexByte("([{", s.Text[s.at]); {
	case s.sees(`"`):
		s.quoted(n)
	case s.sees("<<") && !s.inHeredoc && heredocStart.MatchString(s.rest()):
		s.heredoc(n)
	case bracket >= 0:
		s.bracket(n, ")]}"[bracket:bracket+1])
	default:
		s.at++
	}
}

func (s *scanner) bracket(n *Node, closer string) (closed bool) {
	s.at++
	if s.depth >= maxDepth {
		return true
	}
	s.depth++
	opened := s.indent
	for s.blanks(); s.more() && !strings.ContainsRune(")]}", rune(s.Text[s.at])); s.blanks() {
		if !s.sees("\n") {
			s.term(n)
		} else if !s.nextLine(opened, closer) {
			break
		}
	}
	closed = s.sees(closer)
	s.close(closed)
	return closed
}

// quoted reads a string, which ends with its line if not before.
func (s *scanner) quoted(n *Node) {
	s.at++
	s.template(n, func() bool { return s.sees(`"`) || s.sees("\n") }, `\"`, `\\`)
	if s.sees(`"`) {
		s.at++
	}
}

func (s *scanner) template(n *Node, ends func() bool, escapes ...string) {
	start := s.at
	escapes = append(escapes, "$${", "%%{")
	for s.more() && !ends() {
		if s.sees("${") || s.sees("%{") {
			n.Texts = append(n.Texts, Span{start, s.at})
			s.at++
			if !s.bracket(n, "}") {
				return
			}
			start = s.at
			continue
		}
		size := 1
		for _, escape := range escapes {
			if s.sees(escape) {
				size = len(escape)
			}
		}
		s.at += size
	}
	n.Texts = append(n.Texts, Span{start, s.at})
}

func (s *scanner) heredoc(n *Node) {
	opening := heredocStart.FindStringSubmatch(s.rest())
	s.at += len(opening[0])
	content, end := s.heredocEnd(opening[1])
	whole := s.Text
	s.Text, s.inHeredoc = whole[:content], true // so that an unclosed interpolation ends with the heredoc
	s.template(n, func() bool { return false })
	s.Text, s.inHeredoc, s.at = whole, false, end
}

// heredocEnd finds where a heredoc's content ends, and where its marker does.
func (s *scanner) heredocEnd(marker string) (content, end int) {
	at, outdented := s.at, -1
	for line := range strings.Lines(s.rest()) {
		text := strings.TrimSpace(line)
		if text == marker {
			return max(at-1, s.at), at + len(strings.TrimSuffix(line, "\n"))
		}
		if outdented < 0 && text != "" && indentOf(line) <= s.indent {
			outdented = max(at-1, s.at)
		}
		if s.byIndent && outdented >= 0 && heredocLine.MatchString(text) { // a later marker would be that one's
			break
		}
		at += len(line)
	}
	s.unbalanced = true
	if s.byIndent && outdented >= 0 {
		return outdented, outdented
	}
	return at, at
}
