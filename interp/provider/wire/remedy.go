package wire

import (
	"slices"
	"strings"

	"scn/interp/provider"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
	"scn/stdlib/patch"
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

// Overrules reports whether the remedy would change a field that an agent wrote. That would hide a fault which the agent meets without scn.
func (r Remedy) Overrules(d *Draft) bool {
	if d.Forwarded == nil {
		return false
	}
	scratch := *d
	r.Apply(&scratch)
	return slices.ContainsFunc(d.Forwarded.Fields.Keys(), func(key string) bool { return !scratch.Settings.Get(key).Equal(d.Settings.Get(key)) })
}

// Rejection is a server's reason for refusing a request.
type Rejection struct {
	Crashed bool   // the server failed, rather than blame the request
	Param   string // the field at fault, where the server has a place to name it
	Message string
}

// Mentions reports whether a rejection of the request holds some words.
func (r Rejection) Mentions(words string) bool {
	return !r.Crashed && (r.Param == words || strings.Contains(strings.ToLower(r.Message), strings.ToLower(words)))
}

var (
	aboutCall = lazy.Regexp(`(?i)(tool|function)[ _-]?(call|use)|call(ed)? (a|the|to) (tool|function)|(tool|function) arguments|parameters for tool`)
	quotedKey = lazy.Regexp(`[{,](\s|\\n)*\\*["']\w+\\*["']\s*:`)
)

// IsAboutCall reports whether the rejection speaks of a tool call.
func (r Rejection) IsAboutCall() bool { return aboutCall().MatchString(r.Message) }

// Blames reports whether the rejection is of a setting. A tool's parameter may
// have the same name, so a mention in quoted JSON, or in words about a call,
// does not count: to send the request again would give the model a second chance.
func (r Rejection) Blames(setting string) bool {
	if r.IsAboutCall() {
		r.Message = ""
	}
	r.Message = quotedKey().ReplaceAllString(r.Message, " ")
	return r.Mentions(setting)
}

var unsupported = lazy.Regexp(`(?i)unsupported|not supported|n[o']t support|unknown|unrecogni[sz]ed|unexpected|not permitted|not allowed|extra_forbidden|deprecated|instead`)

// Disowns reports whether the server rejects a field itself, rather than its value.
func (r Rejection) Disowns(field string) bool {
	return r.Blames(field) && unsupported().MatchString(r.Message)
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
			d.Settings = patch.Merge(d.Settings, removal)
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

// EditEcho passes each of the JSON objects in a message's Echo through edit, which
// removes one by returning null. It reports whether any changed.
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
		if !part.IsNull() {
			w.Next().Value(part)
		}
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

// DropBoundThinking is the Remedy for Claude behind a protocol on which a found
// tool is added to the list. Claude's thinking is signed together with the
// tools, so what it thought before the list last grew cannot go back.
//
// drop gets each part of an Echo, and returns it without its thinking.
func DropBoundThinking(drop func(part jsonv.Value) jsonv.Value) Remedy {
	findsTools := func(result provider.Result) bool { return len(result.Found) > 0 }
	return Remedy{
		Notice:  "the server ties thinking to the list of tools, so the thinking from before a deferred tool was found is left out",
		Answers: func(r Rejection) bool { return r.Mentions("bound to a different conversation") },
		Apply: func(d *Draft) (changed bool) {
			d.Messages = slices.Clone(d.Messages)
			grown := false
			for i, m := range slices.Backward(d.Messages) {
				grown = grown || slices.ContainsFunc(m.Results, findsTools)
				if grown {
					changed = EditEcho(&d.Messages[i], drop) || changed
				}
			}
			return changed
		},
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

var unsafeInName = lazy.Regexp(`^$|[^A-Za-z0-9_-]`)

func tidyName(name string) string {
	const longest = 64
	name = unsafeInName().ReplaceAllString(name, "_")
	return name[:min(len(name), longest)]
}
