package toolserver

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"scn/interp/provider"
	"scn/interp/running/internal/process"
	"scn/lang"
	"scn/stdlib/jsonv"
)

const (
	// longestMessage leaves room for a result of the largest size, sent twice and escaped.
	longestMessage = 4 * lang.MaxResultSize
	mostPages      = 1000
	// lastBreath is how long a server that has closed its output may take to end.
	lastBreath = 500 * time.Millisecond
)

// session is one process of a server, in its own copy of the fixture. It is not for concurrent use.
type session struct {
	*Server
	client   *mcp.ClientSession
	daemon   *process.Daemon
	stderr   process.Tail
	tap      tap
	cleanups []func()
}

// start returns once the server has answered. Even after an error, close must follow.
func (s *session) start(ctx context.Context) error {
	command := exec.Command(s.path, s.Command[1:]...)
	command.Dir = s.Dir
	if s.Fixture != "" {
		dir, remove, err := process.TempDir("scn-fixture-")
		if err != nil {
			return err
		}
		s.cleanups = append(s.cleanups, remove)
		if err := os.CopyFS(dir, os.DirFS(s.Fixture)); err != nil {
			return s.trouble("cannot have its fixture %s copied: %v", s.Fixture, err)
		}
		command.Dir = dir
	}
	command.Env = append(command.Environ(), s.Env...)
	stdin, requests, err := os.Pipe()
	if err != nil {
		return err
	}
	responses, stdout := io.Pipe()
	command.Stdin = stdin
	s.daemon = process.Start(ctx, command, stdout, &s.stderr)
	go func() {
		<-s.daemon.Ended()
		stdin.Close()
		stdout.Close()
	}()
	s.cleanups = append(s.cleanups, func() {
		responses.Close()
		requests.Close()
		s.daemon.Stop()
	})
	s.tap.Transport = &mcp.IOTransport{Reader: responses, Writer: requests, MaxLineLength: longestMessage}
	// Without the capability, a server keeps to the folders in its command, and asks for no others.
	client := mcp.NewClient(&mcp.Implementation{Name: "scn", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	_, err = s.ask(ctx, "its start", func(ctx context.Context) (err error) {
		s.client, err = client.Connect(ctx, &s.tap, &mcp.ClientSessionOptions{ProtocolVersion: s.version})
		return err
	})
	return err
}

func (s *session) close() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	if s.client != nil {
		_ = s.client.Close() // the server has ended
	}
}

// list returns the server's tools, as it wrote them.
func (s *session) list(ctx context.Context) (tools []jsonv.Value, err error) {
	cursor := ""
	for range mostPages {
		page, err := s.ask(ctx, "tools/list", func(ctx context.Context) error {
			_, err := s.client.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			return err
		})
		if err != nil {
			return nil, err
		}
		if tools, cursor = append(tools, page.Get("tools").Items()...), page.Get("nextCursor").Text(); cursor == "" {
			return tools, nil
		}
	}
	return nil, s.trouble("lists more than %d pages of tools", mostPages)
}

// result is what a model would be told of a call.
type result struct {
	text   string
	failed bool
	// refused is set if the error was one of the protocol's, as which some servers report a tool's own.
	refused bool
}

func (s *session) call(ctx context.Context, name string, args jsonv.Value) (result, error) {
	var refusal *jsonrpc.Error
	answer, err := s.ask(ctx, "a call to "+name, func(ctx context.Context) error {
		_, err := s.client.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: args})
		if refusal = s.tap.refusal(); refusal != nil {
			err = nil
		}
		return err
	})
	text := textOf(answer)
	switch {
	case err != nil:
		return result{}, err
	case refusal != nil:
		return result{text: refusal.Message, failed: true, refused: true}, nil //nolint:nilerr // the model is told of it
	case len(text) > lang.MaxResultSize:
		return result{}, s.trouble("answered a call to %s with more than the limit of %d MiB", name, lang.MaxResultSize>>20)
	}
	return result{text: text, failed: answer.Get("isError").IsTrue()}, nil
}

// textOf names the parts of a result that are no text, since a scenario's tools give only that.
func textOf(answer jsonv.Value) string {
	var texts []string
	for _, part := range answer.Get("content").Items() {
		if text := cmp.Or(part.Get("text"), part.Get("resource", "text")); text.Kind() == jsonv.KindString {
			texts = append(texts, text.Text())
		} else {
			texts = append(texts, "["+strings.TrimSpace(part.Get("type").Text()+" "+cmp.Or(part.Get("uri"), part.Get("resource", "uri"), part.Get("mimeType")).Text())+"]")
		}
	}
	if structured := answer.Get("structuredContent"); texts == nil && !structured.IsNull() {
		return structured.String()
	}
	return strings.Join(texts, "\n")
}

// ask makes a request within the server's time, and returns its result as the server wrote it.
func (s *session) ask(ctx context.Context, what string, request func(context.Context) error) (answer jsonv.Value, err error) {
	var late atomic.Bool
	defer time.AfterFunc(s.Timeout, func() { // ending it also frees a request that is stuck in a full pipe
		late.Store(true)
		s.daemon.Stop()
	}).Stop()
	s.tap.last.Store(nil)
	err = request(ctx)
	if response := s.tap.last.Load(); err == nil && response != nil && response.Error == nil {
		answer, err = jsonv.Parse([]byte(response.Result))
	}
	switch {
	case err == nil:
		return answer, nil
	case ctx.Err() != nil:
		return answer, context.Cause(ctx)
	case late.Load():
		return answer, s.trouble("had not got through %s after %s; if it is only slow, raise --timeout", what, s.Timeout)
	}
	problem := jsonv.Abridge(s.scrubber.Diagnostic(err.Error()))
	if s.tap.refusal() != nil {
		return answer, s.trouble("answered %s with an error: %s", what, problem)
	}
	if !s.tap.garbled.Load() {
		select {
		case <-s.daemon.Ended():
			return answer, s.trouble("ended during %s (%v)%s", what, s.daemon.Exit(), s.stderr.LastWords(s.scrubber))
		case <-time.After(lastBreath):
		}
	}
	return answer, s.trouble("broke the protocol during %s: %s; it must print only MCP's messages, and log to its standard error", what, problem)
}

func (s *Server) trouble(format string, args ...any) error {
	return &provider.Error{Kind: provider.KindToolServer, Message: "the server " + s.Name + " " + fmt.Sprintf(format, args...)}
}
