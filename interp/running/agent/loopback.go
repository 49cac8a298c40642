package agent

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"io"
	"log"
	"net"
	"net/http"
	"sync/atomic"
)

// host serves one trial on loopback, below a path that cannot be guessed.
type host struct {
	listener net.Listener
	root     string
	routes   *http.ServeMux
	server   *http.Server
	visited  atomic.Bool
}

func listen(ctx context.Context, ports *Ports) (*host, error) {
	ports.mu.Lock()
	defer ports.mu.Unlock()
	listener, _, err := ports.listen()
	if err != nil {
		return nil, err
	}
	h := &host{listener: listener, root: "/" + rand.Text(), routes: http.NewServeMux()}
	h.server = &http.Server{BaseContext: func(net.Listener) context.Context { return ctx }, ErrorLog: log.New(io.Discard, "", 0), Handler: h}
	return h, nil
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if start := r.URL.Path[:min(len(h.root), len(r.URL.Path))]; subtle.ConstantTimeCompare([]byte(start), []byte(h.root)) == 0 {
		http.NotFound(w, r)
		return
	}
	h.visited.Store(true)
	h.routes.ServeHTTP(w, r)
}

// handle serves a path, and returns its URL.
func (h *host) handle(path string, handler http.Handler) string {
	h.routes.Handle(h.root+path, handler)
	return "http://" + h.listener.Addr().String() + h.root + path
}

// handleBelow is handle for all that lies below a path. The handler sees only the rest.
func (h *host) handleBelow(path string, handler http.Handler) string {
	address := h.handle(path+"/", http.StripPrefix(h.root+path, handler))
	return address[:len(address)-len("/")]
}

func (h *host) start() { go func() { _ = h.server.Serve(h.listener) }() } // it ends only by close

func (h *host) close() {
	_ = h.server.Close()
	_ = h.listener.Close() // in case Serve has not begun
}
