package spec

// ScenarioFile describes a scenario file.
func ScenarioFile() *Block {
	const onlyInConfig = "It belongs in scn.hcl: a scenario file cannot choose a model, an endpoint or a program."
	tool, check := tool(), check()
	scenario := scenario(tool, check)
	allowDynamic(scenario, dynamic(nil))
	return &Block{
		Blocks: []*Block{
			scenario,
			{Name: "base", Label: "NAME", like: scenario, Doc: "Parts that several scenarios share. A scenario takes them with `extends = base.NAME`. A base may hold anything that a scenario may."},
			tool, check,
			{Name: "variable", Label: "NAME", Doc: "A value that `--var NAME=VALUE` can set, read as `var.NAME`.", Attrs: []Attr{
				attr("default", "any", "The value when `--var` does not set one. If the default is not a string, `--var` must give JSON of the default's type."),
				attr("description", "string", "What it is for."),
			}},
			{Name: "locals", Doc: "Named values, read as `local.NAME`.", FreeAttrs: true},
			{Name: "import", Label: "PATH", Doc: "Brings in another file's bases, tools, checks, locals and variables."},
		},
		Instead: map[string]string{"provider": onlyInConfig, "model": onlyInConfig, "agent": onlyInConfig, "server": onlyInConfig, "models": onlyInConfig,
			Dynamic:    "It works only inside a scenario, a base or a tool. To make many scenarios, use for_each.",
			"readable": "It belongs in scn.hcl: a scenario file cannot widen what it may read."},
	}
}

func toolRetries() Attr {
	return attr("tool_retries", "N or { min, max }", "How often the model must retry a retryable error. `N` means at least once and at most N times. The model is not shown this, so state it in the prompt too.")
}

func approves() Attr {
	return attr("approves", "list of strings", "The tools that this message approves. Each entry allows one call, and a call that fails does not use it up.")
}

func cases() Attr {
	return attr("cases", "list of keys", "Limits the block to these cases of `for_each`.")
}

func scenario(tool, check *Block) *Block {
	return &Block{
		Name: "scenario", Label: "NAME", Doc: "One task for a model, with its tools and its checklist.",
		Attrs: []Attr{
			attr("extends", "base.NAME", "A base to start from. The scenario's own attributes and blocks replace the base's, or add to them."),
			attr("description", "string", "What the scenario tests."),
			attr("version", "string", "Recorded with each trial. Change it when you change what is tested."),
			attr("tags", "list of strings", "For selecting with `--tag`."),
			attr("demo", "string", "The script to run when neither `--model` nor `scn.hcl` names a model."),
			attr("system", "string", "The system prompt."),
			attr("user", "string", "The user's message. Required unless there is a `simulated_user`, or a `history` ends on a tool's result."),
			attr("temperature", "number", "The sampling temperature. Sent only when set."),
			attr("max_tokens", "number", "The most tokens in one reply. Sent only when set, or where the protocol demands one."),
			attr("tool_choice", "string", "`\"auto\"`, `\"none\"`, `\"required\"` or a tool's name. The last two force a call, and only in the first request."),
			attr("parallel_calls", "bool", "Whether a reply may hold several calls. Sent only when set."),
			attr("max_turns", "number", "The most replies in a trial. Default 10, or 50 with a `simulated_user`."),
			attr("on_limit", "string", "What happens at `max_turns`. `\"stop\"`, the default, ends the trial. `\"ask\"` asks once more for an answer, with tool use switched off."),
			attr("stop_when", CEL, "Tested each time that a reply's calls have run. If it holds, the trial ends there and counts as finished."),
			toolRetries(),
			attr("allow_refusal", "bool", "Whether a refusal counts as a final reply."),
			attr("repeat", "number", "How many trials to run for each case and model. Default 1."),
			attr("min_pass_rate", "number", "The share of scored trials that must pass, from 0 to 1. Default 1."),
			attr("for_each", "list or object", "Makes one case for each item, which the case reads as `each.key` and `each.value`. A list's keys count from 0."),
			attr("state", "object", "The initial state, fresh for every trial."),
			attr("tools", "list of tool.NAME", "Shared tools to offer, before the scenario's own."),
			attr("tools_from", "path", "A JSON file of tool definitions. A tool in it is a decoy unless the scenario has a `tool` block of the same name, or `real_tools`."),
			attr("real_tools", "bool", "Sets `real = true` on every tool of `tools_from` that has no mock and no `decoy = true`."),
			attr("checks", "list of check.NAME", "Shared checks to apply."),
			attr("grounded_text", "bool", "Every number, amount, date, time and identifier that the model tells the user must have a source."),
			attr("text_allow", "list", "Values that pass `grounded_text` without a source."),
			attr("truthful", "bool", "Has a judge check that the prompts and the tools' results support everything that the model told the user."),
			attr("same_state_as", "string", "A script's name. The trial must end in the state that this script reaches."),
			attr("skip", "list of strings", "Standard checks to leave out."),
		},
		Blocks: []*Block{
			tool,
			{Name: "answer", Single: true, Doc: "The JSON that the final reply must be.", Blocks: []*Block{property("field")}, Attrs: []Attr{
				attr("schema", "JSON Schema", "The whole schema of the answer, in place of `field` blocks."),
				attr("native", "bool", "Also asks the provider for structured output."),
				attr("embedded", "bool", "The object may stand inside prose or a code fence. Without this, the reply must be the JSON alone."),
			}},
			check,
			history(),
			{Name: "followup", Doc: "The user's next message, sent after a reply with no calls.", Attrs: []Attr{
				required("text", "string", "The message."),
				attr("when", CEL, "A condition on the trial so far. Until it holds, this follow-up waits, and later ones may be sent first."),
				approves(),
				cases(),
			}},
			{Name: "simulated_user", Single: true, Doc: "Has a second model speak for the user when no follow-up is due. `--user-model` names that model.", Attrs: []Attr{
				required("instructions", "string", "Who the user is, what they want and what they know."),
				attr("may_approve", "list of strings", "The tools that the user may approve."),
			}},
			{Name: "read_back", Label: "NAME", Doc: "A call that `scn` makes to the MCP server after the trial, unseen by the model. Checks read its result as `state.NAME`.", Attrs: []Attr{
				required("tool", "string", "One of the server's tools. The scenario need not offer it."),
				attr("args", "object", "Its arguments."),
				cases(),
			}},
			script(),
		},
		Instead: insteadInScenario(),
	}
}

func check() *Block {
	return &Block{Name: "check", Label: "NAME", Doc: "One item of the checklist.", Instead: insteadInCheck(), Attrs: []Attr{
		attr("assert", CEL, "What must hold at the end of the trial."),
		attr("judge", "string or list", "One or more criteria in plain words, in place of `assert`. The judge grades each. An empty list leaves the check out."),
		attr("message", "string", "Shown when the check fails."),
		cases(),
	}}
}

func history() *Block {
	call := &Block{Name: "call", Label: "TOOL", Doc: "An earlier call and its outcome.", Attrs: []Attr{
		attr("args", "object", "Its arguments."),
		attr("result", "any", "What it returned."),
		attr("error", "any", "In place of `result`, the error that it gave."),
	}}
	return &Block{Name: "history", Single: true, Doc: "The conversation before the trial starts. Its steps are sent in order as real messages, and are not scored.", Blocks: []*Block{
		{Name: "user", Doc: "An earlier message of the user.", Attrs: []Attr{required("text", "string", "The message.")}},
		call, parallel(call), reply(),
	}}
}

func script() *Block {
	call := &Block{Name: "call", Label: "TOOL", Doc: "A reply that makes one call.", Attrs: []Attr{
		attr("args", "object or string", "Its arguments. A string is sent as it is, so it can be broken JSON."),
	}}
	return &Block{
		Name: "script", Label: "NAME", Doc: "A fixed stand-in for a model, run as `script/NAME` and by `scn test`.",
		Attrs: []Attr{attr("fails", "list of strings", "The checks that this script must fail. It must pass all the others."), cases()},
		Blocks: []*Block{call, parallel(call), reply(),
			{Name: "user", Doc: "What the user says at this point. It stands in for the `simulated_user`.", Attrs: []Attr{required("text", "string", "The message."), approves()}},
		},
	}
}

func parallel(call *Block) *Block {
	return &Block{Name: "parallel", Doc: "A reply that makes several calls at once, or that has text beside a call.", Blocks: []*Block{call},
		Attrs: []Attr{attr("text", "string", "What the model says beside the calls.")}}
}

func reply() *Block {
	return &Block{Name: "reply", Doc: "A reply with no calls.", Attrs: []Attr{
		attr("text", "string", "The reply."),
		attr("json", "any", "In place of `text`, a value to write as JSON."),
	}}
}
