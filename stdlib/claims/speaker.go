package claims

import (
	"slices"

	"scn/stdlib/jsonv"
)

// Speaker checks the texts of one party, whose sources grow from each to the next. The zero Speaker is ready.
type Speaker struct {
	known  Knowledge
	learnt []string
}

// Unsupported returns the figures and identifiers in text, as written, that follow from none of the sources.
// It does not read again the sources that it was last given. What a text that passed has said stays known,
// so that text must be among the sources of the next call.
func (s *Speaker) Unsupported(text string, sources ...string) (written []string) {
	if len(sources) < len(s.learnt) || !slices.Equal(sources[:len(s.learnt)], s.learnt) {
		*s = Speaker{}
	}
	for _, source := range sources[len(s.learnt):] {
		s.known.Learn(jsonv.String(source))
		s.learnt = append(s.learnt, source)
	}
	for _, finding := range s.known.Check(text) {
		written = append(written, finding.Written)
	}
	if s.known.said = nil; len(written) > 0 { // nothing may be built on a text that is discarded
		*s = Speaker{}
	}
	return written
}
