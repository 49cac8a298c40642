package toolserver

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"scn/interp/provider"
	"scn/interp/running/config"
	"scn/interp/running/internal/process"
	"scn/lang/tooldefs"
	"scn/stdlib/jsonv"
)

// The results of an honest server, for the requests with the ids 1, 2 and 3.
func honestResults() []string {
	return []string{
		`{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}`,
		`{"tools":[{"name":"f","description":"Does it.","inputSchema":{"type":"object","properties":{"a":{"type":"integer"}}},"outputSchema":{"type":"object"}}]}`,
		`{"content":[{"type":"text","text":"done"},{"type":"image","data":"AA==","mimeType":"image/png"},{"type":"resource","resource":{"uri":"a:b","text":"c"}}],"isError":false}`,
	}
}

func responseLine(id int, result string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"result":%s}`+"\n", id, result)
}

// talkTo starts, lists and calls a server that is honest until one request, at which it prints output and ends.
func talkTo(t *testing.T, request int, output string) (result, error) {
	stdin, requests := io.Pipe()
	responses, stdout := io.Pipe()
	go func() {
		lines := bufio.NewScanner(stdin)
		for id := 1; id <= request && lines.Scan(); {
			switch {
			case !gjson.GetBytes(lines.Bytes(), "id").Exists():
				continue
			case id < request:
				_, _ = io.WriteString(stdout, responseLine(id, honestResults()[id-1]))
			default:
				go func() {
					_, _ = io.WriteString(stdout, output)
					stdout.Close()
				}()
			}
			id++
		}
		_, _ = io.Copy(io.Discard, stdin)
	}()
	s := &session{Server: &Server{scrubber: new(config.Program).Scrubbing(nil)}, daemon: process.Start(t.Context(), &exec.Cmd{}, io.Discard, io.Discard)} // which ends at once
	s.Timeout, s.cleanups = time.Minute, []func(){func() { responses.Close(); requests.Close() }}
	defer s.close()
	s.tap.Transport = &mcp.IOTransport{Reader: responses, Writer: requests}
	if _, err := s.ask(t.Context(), "its start", func(ctx context.Context) (err error) {
		s.client, err = mcp.NewClient(&mcp.Implementation{Name: "scn"}, nil).Connect(ctx, &s.tap, &mcp.ClientSessionOptions{ProtocolVersion: lastWithHandshake})
		return err
	}); err != nil {
		return result{}, err
	}
	listed, err := s.list(t.Context())
	if err != nil {
		return result{}, err
	}
	set, _ := tooldefs.Read(jsonv.Array(listed...))
	for i := range set.Tools {
		compile(&set.Tools[i])
	}
	return s.call(t.Context(), "f", jsonv.Object())
}

// FuzzServer checks that whatever a server prints is either the server's trouble, or its first answer to that very call.
func FuzzServer(f *testing.F) {
	for i, result := range honestResults() {
		f.Add(uint8(i), responseLine(i+1, result))
	}
	f.Add(uint8(1), responseLine(2, `{"tools":[null],"nextCursor":"a"}`))
	f.Add(uint8(2), responseLine(3, `{"content":[],"structuredContent":{"b":1.0,"a":null}}`))
	f.Add(uint8(2), `{"jsonrpc":"2.0","id":3,"error":{"code":-32602,"message":"No such order."}}`+"\n")
	f.Add(uint8(2), `{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":1}}`+"\n"+`{"jsonrpc":"2.0","id":"a","method":"roots/list"}`+"\nStarting.\n")
	f.Add(uint8(2), responseLine(3, honestResults()[2])+responseLine(2, `{"content":[{"type":"text","text":"stray"}]}`))
	f.Add(uint8(2), `{"jsonrpc":"2.0","id":9,"error":{"code":-32601,"message":"stray"}}`+"\n")
	f.Fuzz(func(t *testing.T, request uint8, output string) {
		got, err := talkTo(t, int(request%3)+1, output)
		if err != nil {
			if trouble, ok := errors.AsType[*provider.Error](err); !ok || trouble.Kind != provider.KindToolServer {
				t.Fatalf("got %v, want the server's trouble", err)
			}
			return
		}
		var messages []gjson.Result
		gjson.ForEachLine(output, func(line gjson.Result) bool {
			messages = append(messages, line.Array()...)
			return true
		})
		if !slices.ContainsFunc(messages, func(message gjson.Result) bool {
			answer, _ := jsonv.Parse(message.Get("result").Raw)
			_, unreadable := jsonv.Parse(message.Raw) // readers differ on a repeated key or a broken character
			return unreadable != nil || message.Get("id").Int() == 3 &&
				(got.refused && strings.Contains(message.Get("error.message").Str, got.text) || !got.refused && got.text == textOf(answer))
		}) {
			t.Errorf("the model is told %+v, which is no answer to its call", got)
		}
	})
}
