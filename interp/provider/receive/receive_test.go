package receive_test

import (
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"scn/interp/provider/protocols"
	"scn/interp/provider/receive"
	"scn/interp/provider/wire"
)

func TestReadingNeedsNoClient(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	if slices.Contains(strings.Fields(string(listing)), "net/http") {
		t.Error("receive depends on net/http")
	}
}

func TestAStreamIsReadHoweverItsLinesEndAndArrive(t *testing.T) {
	const stream = "\ufeffdata: {\"choices\":\ndata:[{\"delta\":{\"content\":\"H\"}}]}\n\n: wait\nid: 7\n\n" +
		`data: {"choices":[{"delta":{"content":"i"},"finish_reason":"stop"}]}`
	protocol, _ := protocols.Lookup("openai-chat")
	for _, end := range []string{"\n", "\r", "\r\n"} {
		for _, deliver := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
			body := receive.NewBody(deliver(strings.NewReader(strings.ReplaceAll(stream, "\n", end))), http.StatusOK, -1)
			turn := wire.NewTurn(&wire.Draft{})
			if failed := receive.Read(protocol, turn, receive.Response{Status: http.StatusOK, Header: http.Header{}, Body: body}); failed != nil || turn.Text != "Hi" {
				t.Errorf("with %q: got %q, %+v", end, turn.Text, failed)
			}
		}
	}
}
