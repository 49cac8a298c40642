package importer

import (
	"scn/interp/authoring/internal/hclout"
	"scn/interp/provider/transcript"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// deepestValue leaves room for the blocks around a value, within the parser's limit on nesting.
const deepestValue = 80

func writeScript(script *hclout.Block, turns []trace.Turn) {
	for _, turn := range turns {
		if !transcript.Replied(turn) {
			turn.Text = "(The log ends before this reply.)"
		}
		writeReply(script, turn)
	}
}

// writeReply writes a step of a script or a history, and returns the blocks of its calls.
func writeReply(steps *hclout.Block, turn trace.Turn) (calls []*hclout.Block) {
	switch {
	case len(turn.Calls) == 0:
		steps.Block("reply").Text("text", turn.Text)
	case len(turn.Calls) > 1 || turn.Text != "":
		steps = steps.Block("parallel").Text("text", turn.Text)
	}
	for _, call := range turn.Calls {
		block := steps.Block("call", call.Name)
		if args, _ := jsonv.Parse(call.RawArgs); args.Kind() != jsonv.KindObject || args.Depth() > deepestValue {
			block.Text("args", call.RawArgs)
		} else if args.Len() > 0 {
			block.Set("args", args)
		}
		calls = append(calls, block)
	}
	return calls
}

// writeOutcome writes a result as a value only where that gives the model the same bytes.
func writeOutcome(block *hclout.Block, name string, call trace.Call) {
	if call.Failed {
		name = "error"
	}
	value, _ := jsonv.Parse(call.Result)
	if value.Depth() == 0 || value.Depth() > deepestValue || value.String() != call.Result {
		value = jsonv.String(call.Result)
	}
	block.Set(name, value)
}
