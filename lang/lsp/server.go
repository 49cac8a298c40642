// Package lsp is the language server. It knows the language only through the
// checker and the descriptions that feed it, so an editor and lint always agree.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"scn/lang"
	"scn/lang/diag"
)

// Options are what the server needs of the program around it.
type Options struct {
	Version string
	// Config is the configuration file, if it has another name than scn.hcl. CheckConfig finds the mistakes in one.
	Config      string
	CheckConfig func(path, text string) []diag.Diagnostic
	// CheckProgram adds the mistakes that only an interpreter can find. It may be nil.
	CheckProgram func(*lang.Program)
	// Readable gives what the configuration of a workspace's folder lets scenarios read. It may be nil.
	Readable func(folder string) []string
	Log      io.Writer // for trouble that no response can carry
}

// ErrNoShutdown is for an editor that sends exit without shutdown. The protocol then asks for the exit code 1.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// backlog is how many messages may wait while the files are checked.
const backlog = 256

type server struct {
	*workspace
	stream                jsonrpc2.Stream
	initialized, shutDown bool
}

// message is a request, or with no valid id a notification.
type message struct {
	id      jsonrpc2.ID
	method  string
	params  []byte
	invalid error // why it could not be decoded
}

// Serve answers an editor until it sends exit or its input ends. Messages are
// handled one at a time, and files are checked only while none is waiting, so
// fast typing does not queue up checks.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{workspace: newWorkspace(options), stream: jsonrpc2.NewStream(pipes{io.NopCloser(in), out})}
	messages, ended := make(chan message, backlog), make(chan error, 1)
	go func() {
		defer close(messages)
		ended <- s.read(ctx, messages)
	}()
	for {
		for len(messages) == 0 && len(s.stale) > 0 && !s.shutDown {
			if err := s.publishNext(ctx); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case m, open := <-messages:
			switch {
			case !open:
				return <-ended
			case m.method == protocol.MethodExit && s.shutDown:
				return nil
			case m.method == protocol.MethodExit:
				return ErrNoShutdown
			}
			if err := s.answer(ctx, m); err != nil {
				return err
			}
		}
	}
}

type pipes struct {
	io.ReadCloser
	io.Writer
}

func (s *server) read(ctx context.Context, messages chan<- message) error {
	for {
		received, _, err := s.stream.Read(ctx)
		var m message
		switch {
		case errors.Is(err, jsonrpc2.ErrParse) || errors.Is(err, jsonrpc2.ErrInvalidRequest):
			m.invalid = err
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("cannot read the editor's message: %w", err)
		}
		switch received := received.(type) { // their bytes last only until the next Read
		case *jsonrpc2.Call:
			m = message{id: received.ID(), method: strings.Clone(received.Method()), params: slices.Clone(received.Params())}
		case *jsonrpc2.Notification:
			m = message{method: strings.Clone(received.Method()), params: slices.Clone(received.Params())}
		}
		select {
		case messages <- m:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *server) answer(ctx context.Context, m message) error {
	result, err := s.guarded(func() (any, error) { return s.handle(m) })
	if m.id.IsValid() || m.invalid != nil {
		_, err = s.stream.Write(ctx, jsonrpc2.NewResponse(m.id, result, err))
		return err
	}
	if err != nil && !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
		fmt.Fprintf(s.Log, "%s: %v\n", m.method, err)
	}
	return nil
}

func (s *server) publishNext(ctx context.Context) error {
	next := s.stale[0]
	s.stale = s.stale[1:]
	params, err := s.guarded(func() (any, error) { return s.diagnostics(next), nil })
	if err != nil {
		fmt.Fprintf(s.Log, "cannot check %s: %v\n", next, err)
		return nil
	}
	_, err = s.stream.Write(ctx, jsonrpc2.NewNotification(protocol.MethodTextDocumentPublishDiagnostics, params))
	return err
}

// guarded runs a step and encodes its result. A fault of ours costs that one result, not the session.
func (s *server) guarded(step func() (any, error)) (encoded []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			fmt.Fprintf(s.Log, "internal error: %v\n%s", fault, debug.Stack())
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error: %v", fault)
		}
	}()
	result, err := step()
	if err != nil {
		return nil, err
	}
	return protocol.Marshal(result)
}

func (s *server) handle(m message) (any, error) {
	switch {
	case m.invalid != nil:
		return nil, m.invalid
	case s.shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case m.method == protocol.MethodInitialize:
		return call(m, s.initialize)
	case !s.initialized:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
	}
	switch m.method {
	case protocol.MethodShutdown:
		s.shutDown = true
		return nil, nil
	case protocol.MethodTextDocumentDidOpen:
		return notify(m, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return notify(m, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return notify(m, s.didClose)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.expireAll()
		return nil, nil
	case protocol.MethodTextDocumentCompletion:
		return call(m, s.completion)
	case protocol.MethodTextDocumentHover:
		return call(m, s.hover)
	case protocol.MethodTextDocumentDefinition:
		return call(m, s.definition)
	case protocol.MethodTextDocumentDocumentSymbol:
		return call(m, s.outline)
	case protocol.MethodTextDocumentFormatting:
		return call(m, s.formatting)
	}
	return nil, jsonrpc2.ErrMethodNotFound
}

func call[Params, Result any](m message, method func(*Params) Result) (any, error) {
	var params Params
	if err := protocol.Unmarshal(m.params, &params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return method(&params), nil
}

func notify[Params any](m message, method func(*Params)) (any, error) {
	return call(m, func(params *Params) any {
		method(params)
		return nil
	})
}

func (s *server) initialize(params *protocol.InitializeParams) *protocol.InitializeResult {
	s.initialized = true
	folders, _ := params.WorkspaceFolders.Get()
	for _, folder := range folders {
		s.roots = append(s.roots, folder.URI.FsPath())
	}
	if root := params.RootURI; root != nil && root.IsFile() { //nolint:staticcheck // some editors send nothing else
		s.roots = append(s.roots, root.FsPath())
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "scn", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{".", `"`, "'"}},
			HoverProvider:              protocol.Boolean(true),
			DefinitionProvider:         protocol.Boolean(true),
			DocumentSymbolProvider:     protocol.Boolean(true),
			DocumentFormattingProvider: protocol.Boolean(true),
		},
	}
}
