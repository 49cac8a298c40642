package runner

import (
	"time"

	"scn/interp/internal/secret"
	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
	"scn/interp/running/config"
)

// connections has one connection to each provider, so that all its models and roles share its limits.
type connections struct {
	scrubber   *secret.Scrubber
	notify     func(string)
	probeEvery time.Duration
	open       map[config.Address]*connection
}

type connection struct {
	client  *transport.Client
	breaker *breaker
}

func (c *connections) to(via config.Provider) (*connection, error) {
	if known := c.open[via.Address()]; known != nil {
		return known, nil
	}
	via.OtherSecrets = c.scrubber
	client, err := transport.NewClient(via.Endpoint, c.notify)
	if err != nil {
		return nil, err
	}
	if c.open == nil {
		c.open = map[config.Address]*connection{}
	}
	c.open[via.Address()] = &connection{client, newBreaker(via.Name, c.probeEvery, c.notify)}
	return c.open[via.Address()], nil
}

func (c *connections) close() {
	for _, open := range c.open {
		open.breaker.probes.Wait()
		open.client.Close()
	}
}

func (c *connection) model(protocolName string, model transport.Model) provider.Provider {
	protocol, _ := protocols.Lookup(protocolName) // config has checked the name
	return c.client.Provider(protocol, model)
}
