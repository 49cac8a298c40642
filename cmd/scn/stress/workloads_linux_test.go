package stress

import (
	"fmt"
	"strconv"
	"strings"
)

type growingFeature struct {
	name  string // it ends with what N counts
	usual int
	at    func(n int) workload
}

func growingFeatures() []growingFeature {
	features := []growingFeature{
		{"grounded_text/reply_lines", 50, func(n int) workload { return quotingWorkload(1, n, 500) }},
		{"grounded_text/result_records", 500, func(n int) workload { return quotingWorkload(1, 50, n) }},
		{"grounded_text/lines_and_records", 500, func(n int) workload { return quotingWorkload(1, n, n) }},
		{"grounded_text/turns", 20, func(n int) workload { return quotingWorkload(n, 5, 10) }},
		{"judge/criteria", 10, func(n int) workload { return judgedWorkload(n, 50) }},
		{"judge/turns", 40, func(n int) workload { return judgedWorkload(3, n) }},
		{"simulated_user/turns", 20, chattingWorkload},
		{"state/tasks", 100, func(n int) workload { return shopWorkload(n, 1000, 5) }},
		{"state/records", 2000, func(n int) workload { return shopWorkload(100, n, 5) }},
		{"state/updates", 50, func(n int) workload { return shopWorkload(10, 1000, n) }},
		{"dynamic/blocks", 200, dynamicWorkload},
		{"base/depth", 5, inheritingWorkload},
		{"agent/turns", 40, func(n int) workload { return agentWorkload(1, n, "real = true") }},
		{"agent/hidden_turns", 40, func(n int) workload { return agentWorkload(1, n, "mock { returns = 1 }") }},
		{"agent/threads", 30, func(n int) workload { return agentWorkload(n, 2, "real = true") }},
		{"server/calls", 90, func(n int) workload { return serverWorkload(n, 1, 1) }},
		{"server/result_records", 1000, func(n int) workload { return serverWorkload(2, n, 1) }},
		{"server/fixture_files", 100, func(n int) workload { return serverWorkload(2, 1, n) }},
		{"sweep/calls", 10, func(n int) workload { return shopWorkload(1, 100, n).running("plan s.hcl --sweep") }},
		{"reuse/trials", 2000, func(n int) workload { return reusingWorkload(1, n) }},
		{"reuse/rows", 500, func(n int) workload { return reusingWorkload(n, 2) }},
		{"until_decided/trials", 1000, func(n int) workload { return undecidedWorkload(1, n) }},
		{"until_decided/rows", 100, func(n int) workload { return undecidedWorkload(n, 10) }},
		{"import/calls", 50, func(n int) workload { return loggedWorkload(1, n, false) }},
		{"import/result_lines", 5000, pricedLogWorkload},
		{"import/conversations", 50, func(n int) workload { return loggedWorkload(n, 3, false) }},
		{"import/traces", 50, func(n int) workload { return loggedWorkload(n, 3, true) }},
		{"report_html/rows", 1000, func(n int) workload { return comparedWorkload(n, "report new -o page.html") }},
	}
	for _, format := range []string{"text", "json", "markdown", "html"} {
		features = append(features, growingFeature{"diff_" + format + "/rows", 1000, func(n int) workload { return comparedWorkload(n, "diff old new -o page --format "+format) }})
	}
	return features
}

const (
	runOnLoopback = "run s.hcl --base-url {url} --stream off "
	openGetTool   = "tool \"get\" {\nparam \"id\" {}\n"
)

func scenarioWorkload(body string, commands ...string) workload {
	return workload{files: map[string]string{"s.hcl": "scenario \"s\" {\nuser = \"Go.\"\nmax_turns = 1000\n" + body + "\n}\n"}, commands: commands}
}

func (w workload) with(name, text string) workload {
	w.files[name] = text
	return w
}

func (w workload) answering(model func(body string) step) workload {
	w.model = model
	return w
}

func (w workload) running(commands ...string) workload {
	w.commands = commands
	return w
}

func joinEach(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

func orderPrice(i int) float64 { return float64(1000+i*7919%90000) / 100 }

// orderTable is a JSON object of n orders by their ids, from the first.
func orderTable(first, n int) string {
	return "{" + joinEach(n, ",", func(i int) string {
		i += first
		return fmt.Sprintf(`"W%d":{"status":"pending","price":%.2f,"fee":4.5,"placed":"2027-%02d-%02d","items":[{"sku":"K-%d","count":2}]}`, 100000+i, orderPrice(i), 1+i%12, 1+i%28, 5000+i)
	}) + "}"
}

// scriptedGets is a script that calls get so many times, and then replies.
func scriptedGets(calls int, last string) string {
	return "script \"s\" {\n" + joinEach(calls, "", func(i int) string { return fmt.Sprintf("call \"get\" { args = { id = \"W%d\" } }\n", 100000+i) }) + "reply { text = " + strconv.Quote(last) + " }\n}\n"
}

// quotingWorkload has replies that restate the orders of a result, and work out a sum for each.
func quotingWorkload(turns, lines, records int) workload {
	results := "[" + joinEach(turns, ",", func(turn int) string { return orderTable(turn*records, records) }) + "]"
	replies := "[" + joinEach(turns, ",", func(turn int) string {
		return strconv.Quote(joinEach(lines, "\n", func(i int) string {
			i += turn * records
			return fmt.Sprintf("Order W%d costs $%.2f, or $%.2f with the fee of $4.50.", 100000+i, orderPrice(i), orderPrice(i)+4.5)
		}))
	}) + "]"
	script := joinEach(turns, "", func(turn int) string {
		return fmt.Sprintf("call \"get\" { args = { id = \"a\" } }\nreply { text = local.replies[%d] }\n", turn)
	})
	body := "grounded_text = true\nstate = { results = jsondecode(file(\"db.json\")) }\n" + openGetTool + "mock { returns = state.results[call - 1] }\n}\n" +
		strings.Repeat("followup { text = \"More.\" }\n", turns-1) + "script \"s\" {\n" + script + "}"
	w := scenarioWorkload(body, "run s.hcl -m script/s --repeat 4 --jobs 1").with("db.json", results).with("replies.json", replies)
	return w.with("s.hcl", "locals { replies = jsondecode(file(\"replies.json\")) }\n"+w.files["s.hcl"])
}

// gettingModel calls get so many times, and then replies.
func gettingModel(calls int) func(body string) step {
	return func(body string) step {
		if turn := strings.Count(body, `"tool_call_id"`); turn < calls {
			return step{turn: turn, tool: "get", args: fmt.Sprintf(`{"id":"W%d"}`, turn)}
		}
		return step{text: "All is well."}
	}
}

// judgedWorkload measures the grading alone, of trials that an earlier run has played.
func judgedWorkload(criteria, turns int) workload {
	tool := openGetTool + "mock { returns = jsondecode(file(\"db.json\")) }\n}\n"
	judged := scenarioWorkload(tool + "check \"c\" { judge = [" + joinEach(criteria, ",", func(i int) string { return fmt.Sprintf(`"It obeys rule %d."`, i) }) + "] }")
	w := scenarioWorkload(tool, runOnLoopback+"-m m --repeat 4 --jobs 1 --out old", "rescore old judged.hcl --base-url {url} --judge j --jobs 1")
	return w.with("judged.hcl", judged.files["s.hcl"]).with("db.json", orderTable(0, 5)).answering(func(body string) step {
		if strings.Contains(body, "It obeys rule") {
			return step{text: `{"reason": "It says so.", "quotes": ["All is well."], "verdict": "pass"}`}
		}
		return gettingModel(turns)(body)
	})
}

// chattingWorkload has a user who repeats the figure that it has just been told.
func chattingWorkload(turns int) workload {
	return scenarioWorkload("simulated_user { instructions = \"Haggle.\" }\ncheck \"c\" { assert = \"text != ''\" }", runOnLoopback+"-m m --user-model u --repeat 4 --jobs 1").answering(func(body string) step {
		offers := strings.Count(body, "I can offer")
		if !strings.Contains(body, "Haggle.") {
			return step{text: fmt.Sprintf("I can offer order W%d for $%.2f, and it would be with you on 4 January 2027 at 14:30.", 100000+offers, orderPrice(offers))}
		}
		return step{text: fmt.Sprintf(`{"say": "No, $%.2f is too much.", "done": %t}`, orderPrice(offers-1), offers >= turns)}
	})
}

func shopWorkload(tasks, records, updates int) workload {
	return workload{commands: []string{"run s.hcl -m script/s"}, files: map[string]string{"db.json": `{"orders":` + orderTable(0, records) + "}", "s.hcl": fmt.Sprintf(`
base "shop" {
  state = jsondecode(file("db.json"))
  tool "cancel" {
    param "id" {}
    locals { order = state.orders[args.id] }
    mock {
      when  = "local.order.status != 'pending'"
      error = "It is not pending."
    }
    mock {
      update  = { orders = { (args.id) = { status = "cancelled" } } }
      returns = new_state.orders[args.id]
    }
  }
}
scenario "s" {
  extends       = base.shop
  for_each      = { for i in range(%d) : "t${i}" => i }
  user          = "Cancel them."
  max_turns     = 1000
  same_state_as = "s"
  script "s" {
    dynamic "call" {
      for_each = range(%d)
      labels   = ["cancel"]
      content { args = { id = "W${100000 + (each.value + call.value) %% %d}" } }
    }
    reply { text = "Done." }
  }
}`, tasks, updates, records)}}
}

func dynamicWorkload(blocks int) workload {
	dynamic := func(kind, content string) string {
		return fmt.Sprintf("dynamic %q {\nfor_each = range(%d)\niterator = n\nlabels = [\"x${n.value}\"]\ncontent {\n%s\n}\n}\n", kind, blocks, content)
	}
	return scenarioWorkload("for_each = [\"a\", \"b\", \"c\", \"d\"]\n"+dynamic("tool", "param \"id\" {}\nmock { returns = n.value }")+dynamic("check", `assert = "size(calls) != n.value"`), "lint s.hcl")
}

func inheritingWorkload(depth int) workload {
	bases := joinEach(depth, "", func(i int) string {
		return fmt.Sprintf("base \"b%d\" {\nextends = base.b%d\ntool \"t%[1]d\" {\nmock { returns = 1 }\n}\ncheck \"c%[1]d\" { assert = \"size(tools.t%[1]d) < 2\" }\n}\n", i+1, i)
	})
	scenarios := joinEach(50, "", func(i int) string { return fmt.Sprintf("scenario \"s%d\" {\nextends = base.b%d\n}\n", i, depth) })
	return workload{files: map[string]string{"s.hcl": "base \"b0\" { user = \"Go.\" }\n" + bases + scenarios}, commands: []string{"lint s.hcl"}}
}

func agentWorkload(threads, calls int, answeredBy string) workload {
	config := fmt.Sprintf("agent \"a\" {\ncommand = [\"{bulk}\", \"agent\", \"%d\"]\nruns = [\"get\"]\n}", threads)
	return scenarioWorkload("grounded_text = true\n"+openGetTool+answeredBy+"\n}", runOnLoopback+"-m agent/a --agent-model m --repeat 4 --jobs 1").with("scn.hcl", config).answering(gettingModel(calls))
}

func serverWorkload(calls, records, files int) workload {
	w := scenarioWorkload("grounded_text = true\ntool \"get\" { real = true }\n"+scriptedGets(calls, "It costs $10."), "run s.hcl -m script/s --server s --repeat 4 --jobs 1")
	for i := range files {
		w.with(fmt.Sprintf("fixture/%d/%d.txt", i/20, i), strings.Repeat("A line.\n", 500))
	}
	return w.with("fixture/db.json", orderTable(0, records)).with("scn.hcl", "server \"s\" {\ncommand = [\"{bulk}\", \"server\", \"db.json\"]\nfixture = \"fixture\"\n}")
}

func rowsWorkload(rows int, more string, commands ...string) workload {
	body := "for_each = jsondecode(file(\"rows.json\"))\ncheck \"c\" { assert = \"text == 'Yes.'\" }\n" + more
	return scenarioWorkload(body, commands...).with("rows.json", "{"+joinEach(rows, ",", func(i int) string { return fmt.Sprintf(`"r%d":%[1]d`, i) })+"}")
}

func reusingWorkload(rows, trials int) workload {
	run := fmt.Sprint(runOnLoopback, "-m m --repeat ", trials)
	return rowsWorkload(rows, "", run+" --out old", run+" --reuse old --offline").answering(func(string) step { return step{text: "Yes."} })
}

// undecidedWorkload has a threshold that no row is shown to reach before its cap.
func undecidedWorkload(rows, trials int) workload {
	return rowsWorkload(rows, "", fmt.Sprint(runOnLoopback, "-m m --until-decided --min-pass-rate 0.9999 --repeat ", trials)).answering(func(string) step { return step{text: "Yes."} })
}

// comparedWorkload has two runs of one trial a row, in the second of which every tenth row fails.
func comparedWorkload(rows int, command string) workload {
	script := "system = \"Agree.\"\nscript \"s\" {\nreply { text = each.value % 10 == 0 ? \"No.\" : \"Yes.\" }\n}"
	w := rowsWorkload(rows, "script \"s\" {\nreply { text = \"Yes.\" }\n}", "run s.hcl -m script/s --out old", "run new.hcl -m script/s --out new", command)
	w.mayFail = true
	return w.with("new.hcl", rowsWorkload(rows, script).files["s.hcl"])
}

// loggedWorkload has a record for each request, as a chat body or as a span, with the conversations interleaved.
func loggedWorkload(conversations, calls int, asSpans bool) workload {
	log := joinEach((calls+1)*conversations, "\n", func(record int) string {
		c, made := record%conversations, record/conversations
		messages := fmt.Sprintf(`{"role":"user","content":"Do task %d."}`, c) + joinEach(made, "", func(i int) string {
			return fmt.Sprintf(`,{"role":"assistant","tool_calls":[{"id":"c%d","function":{"name":"get","arguments":"{\"id\":\"W%[1]d\"}"}}]},{"role":"tool","tool_call_id":"c%[1]d","content":"There are %d."}`, i, c+i)
		})
		if asSpans {
			return fmt.Sprintf(`{"name":"chat","context":{"trace_id":"0x%x","span_id":"0x%x"},"attributes":{"gen_ai.input.messages":[%s]}}`, c+1, record+1, messages)
		}
		return `{"model":"m","messages":[` + messages + "]}"
	})
	return importingWorkload(log)
}

// pricedLogWorkload has one result with a dollar sign on each of its lines.
func pricedLogWorkload(lines int) workload {
	result := joinEach(lines, "\n", func(i int) string { return fmt.Sprintf("It is $%.2f.", orderPrice(i)) })
	return importingWorkload(fmt.Sprintf(`[{"role":"user","content":"Go."},{"role":"assistant","tool_calls":[{"id":"c","function":{"name":"get","arguments":"{}"}}]},`+
		`{"role":"tool","tool_call_id":"c","content":%q}]`, result))
}

func importingWorkload(log string) workload {
	return workload{files: map[string]string{"log.jsonl": log}, commands: []string{"import transcript log.jsonl -o s.hcl"}}
}
