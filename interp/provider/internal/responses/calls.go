package responses

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// spareArgs keeps the other places in which a stream spells a call's arguments,
// since gateways leave them out of the finished item.
type spareArgs struct {
	byItem  map[string]*streamedArgs // by item id, which some gateways change between events
	byIndex map[int64]*streamedArgs  // the newest at each output index
	byCall  map[string]*streamedArgs
}

type streamedArgs struct {
	deltas wire.Args
	whole  string // as arguments.done or the terminal event has them
}

// begin is for a call's output_item.added.
func (s *spareArgs) begin(event gjson.Result) *streamedArgs {
	if s.byIndex == nil {
		*s = spareArgs{map[string]*streamedArgs{}, map[int64]*streamedArgs{}, map[string]*streamedArgs{}}
	}
	args := &streamedArgs{}
	s.byIndex[event.Get("output_index").Int()] = args
	if id := itemID(event); id != "" {
		s.byItem[id] = args
	}
	return args
}

func itemID(event gjson.Result) string {
	return cmp.Or(event.Get("item_id").Str, event.Get("item.id").Str)
}

// of returns the arguments that an event is about.
func (s *spareArgs) of(event gjson.Result) *streamedArgs {
	if args := cmp.Or(s.byItem[itemID(event)], s.byIndex[event.Get("output_index").Int()]); args != nil {
		return args
	}
	return s.begin(event)
}

// name ties the arguments to the call in an event's item.
func (s *spareArgs) name(event gjson.Result, args *streamedArgs) {
	if id := event.Get("item.call_id").Str; id != "" {
		s.byCall[id] = args
	}
}

// offer takes the arguments of a call in the terminal event.
func (s *spareArgs) offer(item gjson.Result) {
	if args, spelt := s.byCall[item.Get("call_id").Str], item.Get("arguments").Str; args != nil && !isBlank(spelt) {
		args.whole = spelt
	}
}

// find returns the arguments of a call whose item has none, or "".
func (s *spareArgs) find(t *wire.Turn, callID string) string {
	switch args := s.byCall[callID]; {
	case args == nil:
		return ""
	case isBlank(args.whole):
		return args.deltas.Whole(t)
	default:
		return args.whole
	}
}

func isBlank(args string) bool { return strings.TrimSpace(wire.ArgsAsString(args)) == "{}" }
