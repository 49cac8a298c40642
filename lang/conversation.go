package lang

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/decode"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// conversation compiles what the user says: the history, the message, the follow-ups and the simulated user's brief.
func (s *scenario) conversation(r decode.Reader, p *Plan) {
	for _, block := range decode.Blocks(r.Body, "history") {
		p.History = history(r.In(block), p.Toolset)
	}
	var last trace.Turn
	if len(p.History) > 0 {
		last = p.History[len(p.History)-1]
	}
	endsOnResult := len(last.Calls) > 0
	for _, block := range decode.Blocks(r.Body, "simulated_user") {
		inner := r.In(block)
		endsOnUser := last.User != "" && last.Text == ""
		p.Simulated = &SimulatedUser{
			Instructions: message(inner, "instructions"), MayApprove: s.approvals(inner, "may_approve", p),
			Opens: !r.Has("user") && !endsOnResult && !endsOnUser,
		}
	}
	if r.Has("user") {
		p.User = message(r, "user")
	} else if !endsOnResult && p.Simulated == nil {
		s.diags.Errorf(s.block.DefRange(), `This scenario needs the attribute "user", unless it has a simulated_user or its history ends on a tool's result.`)
	}
	for _, block := range decode.Blocks(r.Body, "followup") {
		p.Followups = append(p.Followups, Followup{s.userMessage(r.In(block), p), s.condition(r.In(block), "when", p.Env)})
	}
}

// userMessage reads a follow-up, or a script's user step.
func (s *scenario) userMessage(r decode.Reader, p *Plan) Message {
	return Message{Text: message(r, "text"), Approves: s.approvals(r, "approves", p)}
}

// approvals reads a list of the tools that the user allows.
func (s *scenario) approvals(r decode.Reader, attribute string, p *Plan) []string {
	if !r.Has(attribute) {
		return nil
	}
	names := r.Names(attribute, "tool", p.ToolNames())
	for _, name := range names {
		if tool := p.Tool(name); tool != nil && !tool.NeedsApproval && !s.toolsVary {
			s.diags.Warnf(r.Expr(attribute).Range(), "%s does not have needs_approval = true, so nothing checks that the model waits for this.", name)
		}
	}
	return names
}

// message reads a message to the model. Several protocols refuse an empty one.
func message(r decode.Reader, name string) string {
	before := r.Diags.Errors()
	text := r.String(name)
	if strings.TrimSpace(text) == "" && r.Has(name) && r.Diags.Errors() == before && !r.Evaluator.Exhausted() {
		r.Errorf(name, "A message may not be empty.")
	}
	return text
}

func history(r decode.Reader, tools *Toolset) (turns []trace.Turn) {
	calls := 0
	loaded := map[string]bool{} // the deferred tools that its searches have found
	for i, block := range r.Body.Blocks {
		inner := r.In(block)
		if i == 0 && block.Type != "user" && block.Type != "reply" {
			r.Diags.Errorf(block.DefRange(), "A history must start with a user step or a reply.")
		}
		if i == 0 || block.Type == "user" || r.Body.Blocks[i-1].Type != "user" {
			turns = append(turns, trace.Turn{})
		}
		turn := &turns[len(turns)-1]
		if block.Type == "user" {
			turn.User = message(inner, "text")
			continue
		}
		var blocks []*hclsyntax.Block
		turn.Text, blocks = step(inner, block)
		for _, block := range blocks {
			calls++
			call := pastCall(r.In(block), block, tools, calls)
			switch tool := tools.Tool(call.Name); {
			case tool == nil:
			case tool.Searches && !call.Failed:
				call.Found = load(call.ResultValue(), tools, loaded)
			case tool.Deferred && !loaded[tool.Name]:
				r.Diags.Warnf(block.LabelRanges[0], "%s is deferred, so the model cannot call it again without a search. To load it, name it in the result of an earlier %s call.", tool.Name, SearchTool)
			}
			turn.Calls = append(turn.Calls, call)
		}
	}
	return turns
}

// load returns the deferred tools that a past search's result is the first to name.
func load(result jsonv.Value, tools *Toolset, loaded map[string]bool) (found []string) {
	for name := range result.Scalars() {
		if tool := tools.Tool(name.Text()); tool != nil && tool.Deferred && !loaded[tool.Name] {
			found, loaded[tool.Name] = append(found, tool.Name), true
		}
	}
	return found
}

// step reads a reply, call or parallel block as what the model says and the call blocks that it makes.
func step(r decode.Reader, block *hclsyntax.Block) (text string, calls []*hclsyntax.Block) {
	switch {
	case block.Type == "call":
		return "", []*hclsyntax.Block{block}
	case block.Type == "parallel" && len(block.Body.Blocks) == 0:
		r.Diags.Errorf(block.DefRange(), "A parallel step needs call blocks.")
	case block.Type == "reply" && r.OneOf(block.DefRange(), "text", "json") == "json":
		return r.Value("json").String(), nil
	}
	return r.String("text"), block.Body.Blocks
}

func pastCall(r decode.Reader, block *hclsyntax.Block, tools *Toolset, number int) trace.Call {
	checkCalledTool(r, block, tools, "")
	args, outcome := jsonv.Merge(r.Of("args", jsonv.KindObject)), r.Value(r.OneOf(block.DefRange(), "result", "error"))
	return trace.Call{
		Name: block.Labels[0], ID: fmt.Sprintf("past%05d", number), // nine letters and digits, which is all that Mistral accepts
		Args: args, RawArgs: args.String(),
		Result: outcome.Plain(), IsText: outcome.Kind() == jsonv.KindString, Failed: r.Has("error"), OwnError: r.Has("error"),
	}
}

func checkCalledTool(r decode.Reader, call *hclsyntax.Block, tools *Toolset, advice string) {
	if name := call.Labels[0]; tools.Tool(name) == nil {
		r.Diags.Errorf(call.LabelRanges[0], "There is no tool %q.%s%s", name, r.Diags.Hint(name, tools.ToolNames()), advice)
	}
}
