package lsp

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"scn/lang/diag"
	"scn/stdlib/jsonv"
)

// editor talks to a server, as a real one does.
type editor struct {
	*testing.T
	root   string
	input  *io.PipeWriter
	stream jsonrpc2.Stream
	ended  chan error
}

func start(t *testing.T, files map[string]string) *editor {
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	e := &editor{t, filepath.Join(t.TempDir(), "東京 #1"), input, jsonrpc2.NewStream(pipes{output, input}), make(chan error, 1)}
	for name, text := range files {
		path := filepath.Join(e.root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	go func() {
		e.ended <- Serve(t.Context(), serverIn, serverOut, Options{Log: io.Discard, Readable: func(folder string) []string { return []string{folder} }, CheckConfig: func(path, text string) []diag.Diagnostic {
			if text == "panic" {
				panic("a fault in the checker")
			}
			return []diag.Diagnostic{*diag.Errorf(diag.Start(path), "config: %s", text)}
		}})
		serverOut.Close()
	}()
	t.Cleanup(func() { _ = errors.Join(input.Close(), output.Close()) })
	e.call("initialize", `{"processId":null,"capabilities":{},"rootUri":%q}`, uri.File(e.root))
	return e
}

func (e *editor) send(body string) {
	fmt.Fprintf(e.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (e *editor) notify(method, params string, args ...any) {
	e.send(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, fmt.Sprintf(params, args...)))
}

func (e *editor) call(method, params string, args ...any) *jsonrpc2.Response {
	e.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, fmt.Sprintf(params, args...)))
	return e.response()
}

func (e *editor) next() jsonrpc2.Message {
	m, _, err := e.stream.Read(e.Context())
	if err != nil {
		e.Fatal(err)
	}
	return m
}

func (e *editor) response() *jsonrpc2.Response {
	for {
		if response, ok := e.next().(*jsonrpc2.Response); ok {
			return response
		}
	}
}

func (e *editor) uri(name string) uri.URI { return uri.File(filepath.Join(e.root, name)) }

func (e *editor) open(name, text string) {
	e.notify("textDocument/didOpen", `{"textDocument":{"uri":%q,"languageId":"hcl","version":1,"text":%s}}`, e.uri(name), jsonv.String(text))
}

// expect compares the next diagnostics of a file, each as the start of "LINE:COLUMN MESSAGE".
func (e *editor) expect(name string, want ...string) {
	e.Helper()
	var params protocol.PublishDiagnosticsParams
	for params.URI != e.uri(name) {
		if err := protocol.Unmarshal(e.next().(*jsonrpc2.Notification).Params(), &params); err != nil {
			e.Fatal(err)
		}
	}
	if len(params.Diagnostics) != len(want) {
		e.Fatalf("%s: got %v, want %q", name, params.Diagnostics, want)
	}
	for i, d := range params.Diagnostics {
		if got := filepath.ToSlash(fmt.Sprintf("%d:%d %s", d.Range.Start.Line, d.Range.Start.Character, d.Message)); !strings.HasPrefix(got, want[i]) {
			e.Errorf("%s: got %q, want %q", name, got, want[i])
		}
	}
}

func TestDiagnosticsFollowTheText(t *testing.T) {
	e := start(t, nil)
	e.open("a.hcl", asSavedOnWindows("nope {}\nscenario \"s\" {\n  user = \"Hi\"\n  stop_when = \"text == '🌧' || txt == ''\"\n}"))
	e.expect("a.hcl", `0:1 There is no block "nope"`, `3:31 There is nothing named "txt"`)
	e.notify("textDocument/didChange", `{"textDocument":{"uri":%q,"version":2},"contentChanges":[{"text":"locals {"}]}`, e.uri("a.hcl"))
	e.expect("a.hcl", "0:7 Unclosed")
	e.notify("textDocument/didClose", `{"textDocument":{"uri":%q}}`, e.uri("a.hcl"))
	e.expect("a.hcl")
}

func TestImports(t *testing.T) {
	e := start(t, map[string]string{"lib/outer.hcl": `import "inner.hcl" {}`, "lib/inner.hcl": "\nnope {}", "evals/a.hcl": "", ".hidden.hcl": ""})
	e.open("evals/a.hcl", `import "../lib/outer.hcl" {}`)
	e.expect("evals/a.hcl", `0:8 In lib/inner.hcl:2: There is no block "nope"`)
	e.open("lib/inner.hcl", "# mended, and not yet saved")
	e.expect("evals/a.hcl")

	e = start(t, map[string]string{".hidden.hcl": ""})
	e.open(".hidden.hcl", "")
	e.open("b.hcl", `import ".hidden.hcl" {}`)
	e.expect("b.hcl", "0:7 Cannot import")
}

func TestTroubleCostsOneAnswer(t *testing.T) {
	e := start(t, nil)
	e.open("other/scn.hcl", "panic")
	e.open("scn.hcl", "text")
	e.expect("scn.hcl", "0:0 config: text")
	e.send("{not json")
	for want, response := range map[error]*jsonrpc2.Response{
		jsonrpc2.ErrParse:          e.response(),
		jsonrpc2.ErrMethodNotFound: e.call("textDocument/rename", "{}"),
		jsonrpc2.ErrInvalidParams:  e.call("textDocument/hover", `{"position":"here"}`),
		nil:                        e.call("textDocument/hover", `{"textDocument":{"uri":"file:///closed.hcl"},"position":{"line":9,"character":9}}`),
	} {
		if !errors.Is(response.Err(), want) {
			t.Errorf("got %v, want %v", response.Err(), want)
		}
	}
}

func TestEnding(t *testing.T) {
	e := start(t, nil)
	if response := e.call("shutdown", "null"); response.Err() != nil || string(response.Result()) != "null" {
		t.Errorf("shutdown gave %s, %v", response.Result(), response.Err())
	}
	if err := e.call("textDocument/hover", "{}").Err(); !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
		t.Errorf("a request after shutdown gave %v", err)
	}
	if e.notify("exit", "null"); <-e.ended != nil {
		t.Error("exit after shutdown is no error")
	}
	e = start(t, nil)
	if e.notify("exit", "null"); !errors.Is(<-e.ended, ErrNoShutdown) {
		t.Error("exit without shutdown is an error")
	}
	e = start(t, nil)
	if e.input.Close(); <-e.ended != nil {
		t.Error("the end of input is no error")
	}
}
