// Command bulk is the agent and the MCP server of the benchmarks of growth. Its
// time counts towards that of scn, which starts it, so it does as little as it can.
//
//	bulk agent THREADS
//	bulk server RESULT_FILE
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"

	"github.com/tidwall/gjson"
)

const schema = `{"type":"object","properties":{"id":{"type":"string"}}}`

func main() {
	if os.Args[1] == "server" {
		serve(must(os.ReadFile(os.Args[2])))
		return
	}
	var answer string
	for thread := range must(strconv.Atoi(os.Args[2])) {
		answer = converse(fmt.Sprintf("Do part %d.", thread))
	}
	fmt.Print(answer)
}

// converse runs every call of get, until the model answers.
func converse(task string) string {
	body := fmt.Appendf(nil, `{"model":"m","tools":[{"type":"function","function":{"name":"get","parameters":%s}}],"messages":[{"role":"user","content":%q}`, schema, task)
	for {
		response, err := http.Post(os.Getenv("SCN_MODEL_URL")+"/chat/completions", "application/json", bytes.NewReader(append(body, "]}"...)))
		if err != nil {
			log.Fatal(err)
		}
		message := gjson.GetBytes(must(io.ReadAll(response.Body)), "choices.0.message")
		response.Body.Close()
		id := message.Get("tool_calls.0.id")
		if !id.Exists() {
			return message.Get("content").Str
		}
		body = fmt.Appendf(body, `,%s,{"role":"tool","tool_call_id":%s,"content":"There are %d left."}`, message.Raw, id.Raw, len(body))
	}
}

// serve answers every call of get with one text.
func serve(text []byte) {
	results := map[string]string{
		"initialize": `{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"bulk","version":"1"}}`,
		"tools/list": `{"tools":[{"name":"get","inputSchema":` + schema + `}]}`,
		"tools/call": fmt.Sprintf(`{"content":[{"type":"text","text":%q}]}`, text),
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if request := gjson.ParseBytes(lines.Bytes()); request.Get("id").Exists() {
			fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":%s}`+"\n", request.Get("id").Raw, results[request.Get("method").Str])
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
