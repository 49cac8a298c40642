package stress

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const scenario = "../../../examples/order_lookup.hcl"

func build(tb testing.TB, pkg string) string {
	tb.Helper()
	program := filepath.Join(tb.TempDir(), "program.exe")
	if output, err := exec.Command("go", "build", "-o", program, pkg).CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
	return program
}

// orderLookup answers a request of the scenario on any protocol. The model
// "perfect" passes, and the model "faulty" makes up the date in its last reply.
func orderLookup(r *http.Request) (contentType, reply string) {
	body, _ := io.ReadAll(r.Body)
	turn := 0
	for _, result := range []string{`"tool_call_id"`, `"function_call_output"`, `"tool_result"`, `"functionResponse"`} {
		turn += bytes.Count(body, []byte(result))
	}
	s := step{turn: turn, tool: "get_shipping", args: `{"tracking_no":"SF-2048"}`}
	if turn == 0 {
		s.tool, s.args = "get_order", `{"order_id":"ORD-10086"}`
	} else if turn >= 3 {
		s = step{text: `{"order_status":"shipped","shipping_status":"in_transit","eta":"2027-01-04","data_source":"tools"}`}
	}
	if strings.Contains(r.URL.Path, "faulty") || bytes.Contains(body, []byte(`"faulty"`)) {
		s.text = strings.Replace(s.text, "01-04", "01-05", 1)
	}
	return s.write(r, body)
}

// step is a reply: a call, or else a text.
type step struct {
	turn             int
	tool, args, text string
}

func (s step) write(r *http.Request, body []byte) (contentType, reply string) {
	protocol := map[string]func() (string, []string){"completions": s.chat, "responses": s.responses, "messages": s.anthropic}[filepath.Base(r.URL.Path)]
	if protocol == nil {
		protocol = s.gemini
	}
	whole, events := protocol()
	if r.URL.RawQuery == "alt=sse" || bytes.Contains(body, []byte(`"stream":true`)) {
		return "text/event-stream", "data: " + strings.Join(events, "\n\ndata: ") + "\n\n"
	}
	return "application/json", whole
}

func halves(text string) (first, second string) {
	return strconv.Quote(text[:len(text)/2]), strconv.Quote(text[len(text)/2:])
}

func (s step) chat() (whole string, events []string) {
	const usage = `"usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120}`
	choice := func(key, message, finish string) string {
		return `{"id":"chatcmpl-1","created":1,"model":"m-1","choices":[{"index":0,"` + key + `":` + message + `,"finish_reason":` + finish + `}]`
	}
	start, more, finish := `{"role":"assistant","content":%s}`, `{"content":%s}`, `"stop"`
	if s.tool != "" {
		start = fmt.Sprintf(`{"role":"assistant","content":null,"tool_calls":[{"index":0,"id":"c%d","type":"function","function":{"name":%q,"arguments":%%s}}]}`, s.turn, s.tool)
		more, finish = `{"tool_calls":[{"index":0,"function":{"arguments":%s}}]}`, `"tool_calls"`
	}
	first, second := halves(s.args + s.text)
	return choice("message", fmt.Sprintf(start, strconv.Quote(s.args+s.text)), finish) + "," + usage + "}", []string{
		choice("delta", fmt.Sprintf(start, first), "null") + "}", choice("delta", fmt.Sprintf(more, second), "null") + "}",
		choice("delta", "{}", finish) + "}", `{"choices":[],` + usage + "}", "[DONE]",
	}
}

func (s step) responses() (whole string, events []string) {
	item := fmt.Sprintf(`{"type":"message","role":"assistant","content":[{"type":"output_text","text":%q}]}`, s.text)
	if s.tool != "" {
		item = fmt.Sprintf(`{"type":"function_call","call_id":"c%d","name":%q,"arguments":%q}`, s.turn, s.tool, s.args)
	}
	whole = `{"model":"m-1","status":"completed","output":[` + item + `],"usage":{"input_tokens":100,"output_tokens":20}}`
	return whole, []string{
		`{"type":"response.created","response":{"status":"in_progress","output":[]}}`,
		`{"type":"response.output_item.done","output_index":0,"item":` + item + `}`, `{"type":"response.completed","response":` + whole + `}`,
	}
}

func (s step) anthropic() (whole string, events []string) {
	const message = `{"type":"message","role":"assistant","model":"m-1","content":[%s],"stop_reason":%s,"usage":{"input_tokens":100,"output_tokens":20}}`
	block, blank, full, delta, stop := `{"type":"text","text":%s}`, `""`, strconv.Quote(s.text), `"text_delta","text":`, `"end_turn"`
	if s.tool != "" {
		block = fmt.Sprintf(`{"type":"tool_use","id":"c%d","name":%q,"input":%%s}`, s.turn, s.tool)
		blank, full, delta, stop = "{}", s.args, `"input_json_delta","partial_json":`, `"tool_use"`
	}
	first, second := halves(s.args + s.text)
	delta = `{"type":"content_block_delta","index":0,"delta":{"type":` + delta
	return fmt.Sprintf(message, fmt.Sprintf(block, full), stop), []string{
		`{"type":"message_start","message":` + fmt.Sprintf(message, "", "null") + `}`,
		`{"type":"content_block_start","index":0,"content_block":` + fmt.Sprintf(block, blank) + `}`, delta + first + "}}", delta + second + "}}",
		`{"type":"content_block_stop","index":0}`, `{"type":"message_delta","delta":{"stop_reason":` + stop + `}}`, `{"type":"message_stop"}`,
	}
}

func (s step) gemini() (whole string, events []string) {
	chunk := func(part, end string) string {
		return `{"modelVersion":"m-1","usageMetadata":{"promptTokenCount":100,"candidatesTokenCount":20},"candidates":[{"content":{"role":"model","parts":[` + part + `]}` + end + `}]}`
	}
	const end = `,"finishReason":"STOP"`
	if s.tool != "" {
		call := fmt.Sprintf(`{"functionCall":{"name":%q,"args":%s}}`, s.tool, s.args)
		return chunk(call, end), []string{chunk(call, ""), chunk(`{"text":""}`, end)}
	}
	first, second := halves(s.text)
	return chunk(fmt.Sprintf(`{"text":%q}`, s.text), end), []string{chunk(`{"text":`+first+`}`, ""), chunk(`{"text":`+second+`}`, end)}
}
