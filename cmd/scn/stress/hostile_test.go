package stress

import (
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

// hostile spoils about one response in five. The seed fixes what happens to the nth request.
type hostile struct {
	answer                func(*http.Request) (contentType, reply string)
	calm                  atomic.Bool // it spoils nothing for now
	requests, connections atomic.Int64
}

func (h *hostile) start(t *testing.T) *httptest.Server {
	server := httptest.NewUnstartedServer(h)
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		h.connections.Add(map[http.ConnState]int64{http.StateNew: 1, http.StateClosed: -1, http.StateHijacked: -1}[state])
	}
	server.Start()
	t.Cleanup(server.Close)
	return server
}

func (h *hostile) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	random := rand.New(rand.NewPCG(1, uint64(h.requests.Add(1))))
	contentType, reply := h.answer(r)
	w.Header().Set("Content-Type", contentType)
	send := func(text string) {
		_, _ = io.WriteString(w, text)
		w.(http.Flusher).Flush()
	}
	if h.calm.Load() {
		send(reply)
		return
	}
	part := reply[:random.IntN(len(reply))]
	switch random.IntN(40) {
	case 0: // reset
		conn, _, _ := w.(http.Hijacker).Hijack()
		_ = conn.(*net.TCPConn).SetLinger(0)
		conn.Close()
	case 1: // stall
		send(part)
		<-r.Context().Done()
	case 2: // drip
		for i := range len(reply) {
			send(reply[i : i+1])
		}
	case 3: // cut, with the connection
		send(part)
		panic(http.ErrAbortHandler)
	case 4, 5: // cut, as if all were well
		send(part)
	case 6:
		w.Header().Set("Retry-After-Ms", "5")
		w.WriteHeader([]int{429, 500, 502, 503, 529}[random.IntN(5)])
		send(`{"error":{"message":"try again, ` + r.Header.Get("Authorization") + `"}}`)
	case 7:
		junk := []string{"", "{}", "[]", "null", "<html>", "\x00\xff\xfe", "data: [DONE]\n\n", "data: {}\n\n", ": ping\n\n", `{"choices":[{}]}`,
			`{"candidates":[{}]}`, `{"content":[]}`, `{"output":[]}`, part + "\n\ndata: {\"error\":{\"code\":502,\"message\":\"gone\"}}\n\n"}
		send(junk[random.IntN(len(junk))])
	default:
		send(reply)
	}
}
