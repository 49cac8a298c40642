package toolserver

import (
	"io"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type nowhere struct{ io.Writer }

func (nowhere) Close() error { return nil }

func TestOnlyTheFirstResponseToTheRequestIsKept(t *testing.T) {
	responses := []string{
		`{"jsonrpc":"2.0","id":1,"result":"to an earlier request"}`,
		`{"jsonrpc":"2.0","id":2,"result":"right"}`,
		`{"jsonrpc":"2.0","id":2,"result":"repeated"}`,
		`{"jsonrpc":"2.0","id":9,"error":{"code":1,"message":"to no request"}}`,
	}
	printed := io.NopCloser(strings.NewReader(strings.Join(responses, "\n") + "\n"))
	tap := &tap{Transport: &mcp.IOTransport{Reader: printed, Writer: nowhere{io.Discard}}}
	connection, err := tap.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	id, _ := jsonrpc.MakeID(2.0)
	if err := connection.Write(t.Context(), &jsonrpc.Request{ID: id, Method: "tools/call"}); err != nil {
		t.Fatal(err)
	}
	for range responses {
		if _, err := connection.Read(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if last := tap.last.Load(); last == nil || string(last.Result) != `"right"` {
		t.Errorf("kept %+v", last)
	}
}
