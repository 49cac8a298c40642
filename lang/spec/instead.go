package spec

// The names that people bring from JSON Schema, the vendors' APIs and other test tools, and what to write for each.

func insteadInScenario() map[string]string {
	const (
		notHere = "A scenario cannot choose it. Use the command line or scn.hcl."
		user    = `The user's message is user = "...", and the system prompt is system = "...".`
		check   = `Write a check block, as in check "NAME" { assert = "..." }.`
	)
	return map[string]string{
		"model": notHere, "models": notHere, "provider": notHere, "base_url": notHere, "server": notHere, "agent": notHere,
		"locals": "It belongs at the top of the file, or in a tool.",
		"prompt": user, "input": user, "question": user,
		"messages": "The opening message is user. Earlier messages go in a history block, and later ones in followup blocks.",
		"expect":   check, "expected": check, "assertions": check,
		"text":    user,
		"args":    `Arguments belong to a call. To require some, write a check such as assert = "tools.NAME[0].args.id == 'A-1'".`,
		"name":    `The name is the block's label, as in scenario "NAME" { ... }.`,
		"timeout": "The deadline of a request is --timeout. To make a tool time out, give it an inject block.",
		"retries": "The retry policy for tools is tool_retries, and the number of trials is repeat.",
	}
}

func insteadInTool() map[string]string {
	const (
		schema = "Declare each parameter in a param block, or give a whole JSON Schema as schema."
		fault  = `Write a fault as an inject block, as in inject "timeout" { call = 1 }.`
		mock   = "What a tool answers is a mock block, as in mock { returns = ... }."
	)
	return map[string]string{
		"parameters": schema, "input_schema": schema, "properties": schema,
		"required": "A parameter is required unless its param block has optional = true.",
		"fault":    fault, "failure": fault,
		"name":   `The name is the block's label, as in tool "NAME" { ... }.`,
		"type":   "Every tool is a function, so leave this out. A parameter's type belongs in its param block.",
		"result": mock, "response": mock,
	}
}

func insteadInMock() map[string]string {
	const (
		returns = "What a mock answers is returns, or error."
		when    = `A mock's condition is when, as in when = "args.id == 'A-1'".`
	)
	return map[string]string{
		"locals": "It belongs in the tool, where all its mocks can read it.",
		"result": returns, "response": returns, "output": returns,
		"if": when, "condition": when, "args": when,
	}
}

func insteadInProperty(block string) map[string]string {
	return map[string]string{
		"required":   "Every " + block + " is required by default. For one that may be left out, write optional = true.",
		"items":      "Give the type of a list's items in its type, as in type = list(string).",
		"properties": "Declare each property of an object in a nested " + block + " block.",
		"additionalProperties": "Undeclared properties are always invalid. " +
			"For an object with any keys, write type = map(string) or type = object with no nested blocks.",
	}
}

func insteadInCheck() map[string]string {
	const assert = `What must hold is assert = "...", in CEL.`
	return map[string]string{
		"condition": assert, "expect": assert, "expr": assert, "expression": assert,
		"error_message": "Write message.",
		"when":          `Put the condition in the assertion, as in assert = "size(calls) == 0 || ...". To limit a check to some cases, use cases.`,
	}
}

func insteadInConfig() map[string]string {
	const inProvider = `It belongs in a provider block, as in provider "NAME" { base_url = "..." }.`
	return map[string]string{
		"scenario": "Scenarios go in files of their own, not in scn.hcl.",
		"model":    `To choose what runs, write models = ["PROVIDER/ID"]. To define a model, write a block: model "NAME" { ... }.`,
		"url":      inProvider,
	}
}

func insteadInModel() map[string]string {
	const inParams = "Put it in params, as in params = { temperature = 0 }."
	return map[string]string{"temperature": inParams, "top_p": inParams, "max_tokens": inParams, "reasoning_effort": inParams, "seed": inParams}
}
