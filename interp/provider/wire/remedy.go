package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/stdlib/jsonv"
)

// Remedy is a change to a request that answers one kind of rejection. It is
// tried once, and kept for the model's later requests if it works.
type Remedy struct {
	Notice  string // what the user is told
	Answers func(Rejection) bool
	// Apply changes the draft, never the caller's slices, and reports whether it had anything to change.
	Apply func(*Draft) bool
}

// Rejection is a server's reason for refusing a request.
type Rejection struct {
	Crashed bool   // the status was 500, rather than one that blames the request
	Param   string // the field at fault, where the server has a place to name it
	Message string
}

// Blames reports whether the rejection names a field.
func (r Rejection) Blames(field string) bool {
	return !r.Crashed && (r.Param == field || strings.Contains(strings.ToLower(r.Message), strings.ToLower(field)))
}

var unsupported = regexp.MustCompile(`(?i)unsupported|not supported|n[o']t support|unknown|unrecogni[sz]ed|unexpected|not permitted|not allowed|extra_forbidden|deprecated|instead`)

// Disowns reports whether the server rejects a field itself, rather than its value.
func (r Rejection) Disowns(field string) bool {
	return r.Blames(field) && unsupported.MatchString(r.Message)
}

// Drop is the Remedy of leaving out a setting that a server names. Its path
// leads through the objects that hold it.
func Drop(path ...string) Remedy {
	field := path[len(path)-1]
	removal := jsonv.Value{}
	for _, key := range slices.Backward(path) {
		removal = One(key, removal)
	}
	return Remedy{
		Notice:  "the server rejected " + field + ", so it is left out",
		Answers: func(r Rejection) bool { return r.Blames(field) },
		Apply: func(d *Draft) bool {
			if d.Settings.Get(path...).IsNull() {
				return false
			}
			d.Settings = Patch(d.Settings, removal)
			return true
		},
	}
}

// Rewrite replaces each message for which change returns true, and reports whether there was one.
func (d *Draft) Rewrite(change func(*provider.Message) bool) (changed bool) {
	d.Messages = slices.Clone(d.Messages)
	for i := range d.Messages {
		changed = change(&d.Messages[i]) || changed
	}
	return changed
}

var unsafeInName = regexp.MustCompile(`^$|[^A-Za-z0-9_-]`)

// TidyCalls is the Remedy for servers that parse the calls in the history, and
// fail on the model's own malformed ones. Left alone, that would turn the
// model's fault into the endpoint's. Such servers word it in too many ways to match.
func TidyCalls() Remedy {
	return Remedy{
		Notice:  "the server would not take the model's malformed call back, so it is sent in a well-formed shape",
		Answers: func(Rejection) bool { return true },
		Apply:   func(d *Draft) bool { return d.Rewrite(tidyCalls) },
	}
}

func tidyCalls(m *provider.Message) bool {
	const longestName = 64
	tidyName := func(name string) string {
		name = unsafeInName.ReplaceAllString(name, "_")
		return name[:min(len(name), longestName)]
	}
	before := m.Echo
	replace := func(key, old, tidy string) {
		if old != tidy && m.Echo != nil {
			m.Echo = bytes.ReplaceAll(m.Echo, []byte(key+quote(old)), []byte(key+quote(tidy)))
		}
	}
	for _, call := range m.Calls {
		replace(`"arguments":`, ArgsAsString(call.Args), ArgsAsObject(call.Args))
		replace(`"name":`, call.Name, tidyName(call.Name))
	}
	m.Results = slices.Clone(m.Results)
	for i := range m.Results {
		m.Results[i].Name = tidyName(m.Results[i].Name)
	}
	return !bytes.Equal(before, m.Echo)
}
