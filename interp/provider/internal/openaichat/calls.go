package openaichat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/provider/wire"
)

// calls assembles tool calls from fragments. Servers omit, repeat and reuse
// indexes, ids and names, so an index is only a label, and no one of the three
// decides alone where a call begins.
type calls struct {
	turn    *wire.Turn
	list    []*call
	byIndex map[string]*call // the newest call with each index
}

type call struct {
	id, name             string
	named                bool
	args                 wire.Args
	extra, functionExtra wire.Object
}

type fragment struct {
	index, id, name string // empty when absent
	named           bool   // it has a name, if only an empty one
	args            gjson.Result
}

// add reads one entry of tool_calls, which is a call of its own if whole.
func (c *calls) add(entry gjson.Result, whole bool) {
	var f fragment
	var function gjson.Result
	unknown := false
	for key, value := range wire.Members(entry) {
		switch key {
		case "index":
			f.index = value.Raw
		case "id":
			f.id = value.String()
		case "function":
			function = value
			c.turn.Expect("tool call", value, value.IsObject())
		case "type":
		default:
			unknown = true
		}
	}
	for key, value := range wire.Members(function) {
		switch key {
		case "name":
			f.name, f.named = value.Str, true
			c.turn.ExpectText("tool call", value)
		case "arguments":
			f.args = c.turn.ArgsString(value)
		default:
			unknown = true
		}
	}

	var target *call
	if !whole {
		target = c.continued(f)
		if target == nil && !unknown && f.id == "" && f.name == "" && f.args.Str == "" {
			return // padding, not a call
		}
	}
	if target == nil {
		target = &call{}
		c.list = append(c.list, target)
	}
	if !whole && f.index != "" && c.byIndex[f.index] != target {
		if c.byIndex == nil {
			c.byIndex = map[string]*call{}
		}
		c.byIndex[f.index] = target
	}
	c.extend(target, f)
	if unknown {
		target.keepUnknown(entry, function)
	}
}

// continued returns the call that a fragment belongs to, or nil if it begins one.
func (c *calls) continued(f fragment) *call {
	current := c.byIndex[f.index]
	if f.index == "" {
		c.turn.Note("the server streamed calls without an index")
	}
	if current == nil && len(c.list) > 0 && (f.index == "" || f.id == "" && f.name == "" && f.args.Str != "") {
		current = c.list[len(c.list)-1]
		if f.index != "" {
			c.turn.Note("the server changed the index within a call")
		}
	}
	if current == nil || current.name == "" || f.name == "" {
		return current
	}
	if c.continuesName(current, f) {
		c.turn.Note("the server sent a call's name in pieces")
		current.name += f.name
		return current
	}
	if current.endsBefore(f) {
		if f.index != "" {
			c.turn.Note("the server gave several calls the same index")
		}
		return nil
	}
	c.turn.Note("the server repeated a call's name in its fragments")
	return current
}

// continuesName reports whether a fragment holds more of the current call's name.
func (c *calls) continuesName(current *call, f fragment) bool {
	if !current.args.Empty() || f.id != "" && f.id != current.id {
		return false
	}
	_, currentIsTool := c.turn.Tool(current.name)
	_, nextIsTool := c.turn.Tool(f.name)
	begins := func(tool provider.Tool) bool { return strings.HasPrefix(tool.Name, current.name+f.name) }
	return (!currentIsTool || !nextIsTool) && slices.ContainsFunc(c.turn.Request.Tools, begins)
}

// endsBefore reports whether a fragment with a name begins another call.
func (c *call) endsBefore(f fragment) bool {
	switch {
	case f.name != c.name:
		return true
	case f.id != "":
		return c.id != "" && f.id != c.id
	case c.id != "" && c.args.IsPlaceholder() && f.args.Str != "{}": // a second call would have an id too
		return false
	}
	return strings.HasPrefix(f.args.Str, "{") && c.args.IsObject()
}

func (c *calls) extend(target *call, f fragment) {
	if f.id != "" && target.id != "" && f.id != target.id {
		c.turn.Note("the server changed the id within a call")
	}
	target.id, target.name = cmp.Or(target.id, f.id), cmp.Or(target.name, f.name)
	target.named, c.turn.Spoke = target.named || f.named, true
	target.args.Add(c.turn, f.args)
}

func (c *call) keepUnknown(entry, function gjson.Result) {
	for key, value := range wire.Members(entry) {
		if key != "index" && key != "id" && key != "type" && key != "function" {
			c.extra.Set(key, value.Raw)
		}
	}
	for key, value := range wire.Members(function) {
		if key != "name" && key != "arguments" {
			c.functionExtra.Set(key, value.Raw)
		}
	}
}

// finish adds the calls to the turn, and to the message that is being written.
func (c *calls) finish(w *wire.Writer) {
	if len(c.list) == 0 {
		return
	}
	w.Key("tool_calls").Raw("[")
	for _, call := range c.list {
		if !call.named && call.args.Empty() {
			c.turn.Misread("tool call")
		}
		added := c.turn.AddCall(call.id, call.name, call.args.Whole(c.turn), wire.PerTurn)
		writeCall(w, added, &call.extra, &call.functionExtra)
	}
	w.Raw("]")
}
