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
			{Name: "base", Label: "NAME", like: scenario, Doc: "What several scenarios share, by `extends = base.NAME`. It may hold anything that a scenario may."},
			tool, check,
			{Name: "variable", Label: "NAME", Doc: "A value that `--var NAME=VALUE` can set, read as `var.NAME`.", Attrs: []Attr{
				attr("default", "any", "Its value when it is not set. Unless this is a string, `--var` is read as JSON of the same type."),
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
	return attr("tool_retries", "N or { min, max }", "The retry policy that the prompt states. `N` means at least one retry and at most N.")
}

func approves() Attr {
	return attr("approves", "list of strings", "Tools that may now be called, once for each time that they are named. A call that fails does not count.")
}

func cases() Attr {
	return attr("cases", "list of keys", "Limits the block to these cases of `for_each`.")
}

func scenario(tool, check *Block) *Block {
	return &Block{
		Name: "scenario", Label: "NAME", Doc: "One task for a model, with its tools and its checklist.",
		Attrs: []Attr{
			attr("extends", "base.NAME", "A base to start from. What is written here replaces it or adds to it."),
			attr("description", "string", "What the scenario tests."),
			attr("version", "string", "Recorded with each trial. Change it when you change what is tested."),
			attr("tags", "list of strings", "For selecting with `--tag`."),
			attr("demo", "string", "The script that plays when no model is named anywhere."),
			attr("system", "string", "The system prompt."),
			attr("user", "string", "The user's message. Required unless there is a `simulated_user`, or a `history` ends on a tool's result."),
			attr("temperature", "number", "Sent only when set."),
			attr("max_tokens", "number", "The most tokens in one reply. Sent only when set, or where the protocol demands one."),
			attr("tool_choice", "string", "`\"auto\"`, `\"none\"`, `\"required\"` or a tool's name. The last two hold for the first request alone."),
			attr("parallel_calls", "bool", "Whether a reply may hold several calls. Sent only when set."),
			attr("max_turns", "number", "The most replies in a trial. Default 10, or 50 with a `simulated_user`."),
			attr("on_limit", "string", "At the turn limit, `\"stop\"` (the default), or `\"ask\"` once more for an answer, with tool use switched off."),
			attr("stop_when", CEL, "Ends the trial as finished, after a reply's calls have run."),
			toolRetries(),
			attr("allow_refusal", "bool", "Whether a refusal counts as a final reply."),
			attr("repeat", "number", "Trials for each model. Default 1."),
			attr("min_pass_rate", "number", "The share of scored trials that must pass, from 0 to 1. Default 1."),
			attr("for_each", "list or object", "Makes one case of each item, with `each.key` and `each.value`. A list's keys count from 0."),
			attr("state", "object", "The initial state, fresh for every trial."),
			attr("tools", "list of tool.NAME", "Shared tools to offer, before the scenario's own."),
			attr("tools_from", "path", "A JSON file of tool definitions. Those with no `tool` block of the same name are decoys."),
			attr("real_tools", "bool", "Makes real every tool of `tools_from` that has no mock and is not marked as a decoy."),
			attr("checks", "list of check.NAME", "Shared checks to apply."),
			attr("grounded_text", "bool", "Every number, amount, date, time and identifier that the model tells the user must have a source."),
			attr("text_allow", "list", "Values that `grounded_text` needs no source for."),
			attr("truthful", "bool", "A judge checks all that the model told the user against the prompts and the results."),
			attr("same_state_as", "string", "A script's name. The trial must end in the state that this script reaches."),
			attr("skip", "list of strings", "Standard checks to leave out."),
		},
		Blocks: []*Block{
			tool,
			{Name: "answer", Single: true, Doc: "The JSON that the final reply must be.", Blocks: []*Block{property("field")}, Attrs: []Attr{
				attr("schema", "JSON Schema", "In place of `field` blocks."),
				attr("native", "bool", "Also asks the provider for structured output."),
				attr("embedded", "bool", "The object may stand inside prose or a code fence. Without this, the reply must be the JSON alone."),
			}},
			check,
			history(),
			{Name: "followup", Doc: "The user's next message, sent after a reply with no calls.", Attrs: []Attr{
				required("text", "string", "The message."),
				attr("when", CEL, "Sees the trial so far. Until it holds, this follow-up waits and later ones may be sent."),
				approves(),
				cases(),
			}},
			{Name: "simulated_user", Single: true, Doc: "A model that speaks for the user when no follow-up is due, named by `--user-model`.", Attrs: []Attr{
				required("instructions", "string", "Who the user is, what they want and what they know."),
				attr("may_approve", "list of strings", "The tools that the user may approve."),
			}},
			{Name: "read_back", Label: "NAME", Doc: "A call to the server after the trial, which the model does not see. Its result is `state.NAME`.", Attrs: []Attr{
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
		attr("judge", "string or list", "In place of `assert`, criteria in words, each graded by the judge. An empty list leaves the check out."),
		attr("message", "string", "Shown when it does not."),
		cases(),
	}}
}

func history() *Block {
	call := &Block{Name: "call", Label: "TOOL", Doc: "An earlier call and its outcome.", Attrs: []Attr{
		attr("args", "object", "Its arguments."),
		attr("result", "any", "What it returned."),
		attr("error", "any", "In place of `result`, the error that it gave."),
	}}
	return &Block{Name: "history", Single: true, Doc: "Earlier steps, in order. They are sent as real messages, and are not scored.", Blocks: []*Block{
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
		Attrs: []Attr{attr("fails", "list of strings", "The checks that it must fail, and no others. Without this it must pass."), cases()},
		Blocks: []*Block{call, parallel(call), reply(),
			{Name: "user", Doc: "A message in the place of the `simulated_user`.", Attrs: []Attr{required("text", "string", "The message."), approves()}},
		},
	}
}

func parallel(call *Block) *Block {
	return &Block{Name: "parallel", Doc: "A reply that makes its calls at once.", Blocks: []*Block{call},
		Attrs: []Attr{attr("text", "string", "What the model says beside them.")}}
}

func reply() *Block {
	return &Block{Name: "reply", Doc: "A reply with no calls.", Attrs: []Attr{
		attr("text", "string", "The reply."),
		attr("json", "any", "In place of `text`, a value to write as JSON."),
	}}
}
