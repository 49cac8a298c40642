package toolserver

import (
	"context"
	"errors"
	"io"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// tap keeps the response to the latest request, since the SDK's own types lose the order of keys and the spelling of numbers.
type tap struct {
	mcp.Transport
	mcp.Connection
	awaited atomic.Pointer[jsonrpc.ID]
	last    atomic.Pointer[jsonrpc.Response]
	garbled atomic.Bool // the server printed something that is no message
}

// Connect implements mcp.Transport.
func (t *tap) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	t.Connection, err = t.Transport.Connect(ctx)
	return t, err
}

// Write implements mcp.Connection.
func (t *tap) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		t.awaited.Store(&request.ID)
	}
	return t.Connection.Write(ctx, message)
}

// Read implements mcp.Connection.
func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	if response, ok := message.(*jsonrpc.Response); ok {
		// As in the SDK, only the first response to a request counts.
		if id := t.awaited.Load(); id != nil && *id == response.ID && t.awaited.CompareAndSwap(id, nil) {
			t.last.Store(response)
		}
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		t.garbled.Store(true)
	}
	return message, err
}

// refusal returns the error in the latest response, or nil.
func (t *tap) refusal() (refusal *jsonrpc.Error) {
	if response := t.last.Load(); response != nil {
		refusal, _ = errors.AsType[*jsonrpc.Error](response.Error)
	}
	return refusal
}
