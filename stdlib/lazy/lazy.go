// Package lazy keeps the patterns that few runs need out of every start of scn.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is regexp.MustCompile, put off until the pattern is first asked for.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
