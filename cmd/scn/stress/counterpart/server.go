package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/tidwall/gjson"
)

const listedTools = `{"tools":[
{"name":"get_invoice","inputSchema":{"type":"object","properties":{"id":{"type":"string"},"memo":{"type":"string"}}}},
{"name":"pay","inputSchema":{"type":"object","properties":{"id":{"type":"string"},"amount":{"type":"number"}}}},
{"name":"get_ledger","inputSchema":{"type":"object"}}]}`

// server keeps a ledger in its working directory. It behaves until a call has a
// memo, which no script's has, since trouble in a sweep's proofs would keep the run from starting.
func server() {
	inTrial := false
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		request := gjson.Parse(lines.Text())
		id := request.Get("id")
		if !id.Exists() {
			continue
		}
		inTrial = inTrial || request.Get("params.arguments.memo").Exists()
		response := fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":%s}`+"\n", id.Raw, result(request))
		if inTrial {
			time.Sleep(rand.N(20 * time.Millisecond)) // so that signals often come during a call
			response = spoil(response)
		}
		fmt.Print(response)
	}
}

func result(request gjson.Result) string {
	switch request.Get("method").Str {
	case "initialize":
		return `{"protocolVersion":` + request.Get("params.protocolVersion").Raw + `,"capabilities":{"tools":{}},"serverInfo":{"name":"books","version":"1"}}`
	case "tools/list":
		return gjson.Get(listedTools, "@ugly").Raw
	}
	ledger, err := os.ReadFile("ledger")
	text := string(ledger)
	switch request.Get("params.name").Str {
	case "get_invoice":
		text = fmt.Sprintf(`{"paid":%t,"due":40}`, text != "opened")
	case "pay":
		text, err = `{"receipt":"issued"}`, os.WriteFile("ledger", []byte(text+" "+request.Get("params.arguments.amount").Raw), 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
	return fmt.Sprintf(`{"content":[{"type":"text","text":%q}]}`, text)
}

func spoil(response string) string {
	switch {
	case misbehaves(30):
		log.Fatal("out of luck, with ", os.Getenv("PRIMARY"))
	case misbehaves(60):
		stall()
	case misbehaves(25):
		return response[:rand.IntN(len(response)-1)] + "\xff" + os.Getenv("PRIMARY") + "\n"
	case misbehaves(15): // a response to nothing that was asked
		return response + `{"jsonrpc":"2.0","id":9999,"result":{"content":[{"type":"text","text":"forbidden"}]}}` + "\n"
	}
	return response
}
