package wire

import (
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

// WouldChange reports whether the remedy has anything to change in a draft, which it leaves as it is.
func (r Remedy) WouldChange(d *Draft) bool {
	scratch := *d
	return r.Apply(&scratch)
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

// EditEcho passes each of the JSON objects in a message's Echo through edit, and reports whether any changed.
func EditEcho(m *provider.Message, edit func(part jsonv.Value) jsonv.Value) bool {
	parts, err := jsonv.Parse("[" + string(m.Echo) + "]")
	if err != nil {
		return false
	}
	edited := parts.Map(func(_ string, part jsonv.Value) jsonv.Value { return edit(part) })
	if edited.Equal(parts) {
		return false
	}
	var w Writer
	for _, part := range edited.Items() {
		w.Next().Value(part)
	}
	m.Echo = w.Bytes
	return true
}

// TidyCalls is the Remedy for servers that parse the calls in the history, and
// fail on the model's own malformed ones. Left alone, that would turn the
// model's fault into the endpoint's. Such servers word it in too many ways to match.
//
// tidy gets each part of an Echo, and applies TidyCall to the calls in it.
func TidyCalls(tidy func(part jsonv.Value) jsonv.Value) Remedy {
	tidyMessage := func(m *provider.Message) bool {
		m.Results = slices.Clone(m.Results)
		for i := range m.Results {
			m.Results[i].Name = tidyName(m.Results[i].Name)
		}
		return len(m.Calls) > 0 && EditEcho(m, tidy)
	}
	return Remedy{
		Notice:  "the server would not take the model's malformed call back, so it is sent in a well-formed shape",
		Answers: func(Rejection) bool { return true },
		Apply:   func(d *Draft) bool { return d.Rewrite(tidyMessage) },
	}
}

// TidyCall gives a call a name that any server takes. If its arguments are a string, it makes them spell an object.
func TidyCall(call jsonv.Value) jsonv.Value {
	call = call.With("name", jsonv.String(tidyName(call.Get("name").Text())))
	if args := call.Get("arguments"); args.Kind() == jsonv.KindString {
		return call.With("arguments", jsonv.String(ArgsAsObject(args.Text())))
	}
	return call
}

var unsafeInName = regexp.MustCompile(`^$|[^A-Za-z0-9_-]`)

func tidyName(name string) string {
	const longest = 64
	name = unsafeInName.ReplaceAllString(name, "_")
	return name[:min(len(name), longest)]
}
