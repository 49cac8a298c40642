package agent

import (
	"net"
	"sync"
)

// Ports keeps the port that a service is about to take from going to another trial. The zero Ports is ready.
type Ports struct {
	mu       sync.Mutex
	reserved map[string]bool
}

// listen takes a free port that is not reserved. The lock must be held.
func (p *Ports) listen() (listener net.Listener, port string, err error) {
	for {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return nil, "", err
		}
		if _, port, _ = net.SplitHostPort(listener.Addr().String()); !p.reserved[port] {
			return listener, port, nil
		}
		listener.Close()
	}
}

// reserve returns a port on which nothing answers, so that whatever next answers there is the service.
func (p *Ports) reserve() (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.reserved == nil {
		p.reserved = map[string]bool{}
	}
	for {
		listener, port, err := p.listen()
		if err != nil {
			return "", err
		}
		listener.Close()
		// A program that another trial is starting holds a copy of every socket for an instant, which keeps this one listening.
		connection, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			p.reserved[port] = true
			return port, nil
		}
		connection.Close()
	}
}

func (p *Ports) release(port string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.reserved, port)
}
