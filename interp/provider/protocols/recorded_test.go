package protocols_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scn/interp/provider"
	"scn/stdlib/jsonv"
)

const recordedDir = "../../../../shared/data/recorded"

func TestRepliesRecordedFromRealServices(t *testing.T) {
	index, err := os.ReadFile(filepath.Join(recordedDir, "index.json"))
	if err != nil {
		t.Skip("the recorded replies are absent")
	}
	for _, entry := range parse(t, string(index)).Items() {
		t.Run(entry.Get("file").Text(), func(t *testing.T) {
			body, err := os.ReadFile(filepath.Join(recordedDir, entry.Get("file").Text()))
			if err != nil {
				t.Fatal(err)
			}
			status := int(entry.Get("status").Float())
			c := converse(t, entry.Get("protocol").Text(), entry.Get("stream").IsTrue(), answer{status, string(body)})
			reply, err := c.try()
			switch {
			case bytes.Contains(body, []byte("tool_use_failed")):
				if err != nil || reply.Finish != provider.MalformedCall {
					t.Fatalf("got %+v, %v; want a malformed call", reply, err)
				}
				return
			case entry.Has("error") && !entry.Get("error").IsNull():
				if err == nil || !strings.Contains(err.Error(), entry.Get("error").Text()) {
					t.Fatalf("got %v, want %s", err, entry.Get("error"))
				}
				return
			case err != nil:
				t.Fatal(err)
			}
			var calls []jsonv.Value
			for _, call := range reply.Calls {
				calls = append(calls, jsonv.Object(jsonv.Pair("name", jsonv.String(call.Name)), jsonv.Pair("args", parse(t, cmp.Or(call.Args, "{}")))))
			}
			sameJSON(t, jsonv.Array(calls...).String(), entry.Get("calls").String())
			equal(t, reply.Finish, provider.Complete)
			equal(t, strings.TrimSpace(reply.Text), strings.TrimSpace(entry.Get("text").Text()))
			if reply.Usage == nil {
				t.Fatal("no usage")
			}
			equal(t, float64(reply.Usage.Input), entry.Get("input_tokens").Float())
			equal(t, float64(reply.Usage.Output), entry.Get("output_tokens").Float())
			equal(t, float64(reply.Usage.Cached), entry.Get("cached_tokens").Float())
			parse(t, c.nextBody().Raw)
		})
	}
}
