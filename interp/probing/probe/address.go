package probe

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/greeting"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
)

// Addressing is how another program makes an address of its base URL. A run
// would try other addresses after a 404, but that program does not.
type Addressing struct {
	Setting string // where the user sets the base URL, such as "baseURL in opencode.json"
	Version string // the path segment that the program puts after it, or ""
}

// fix returns the endpoint with the program's address as its only one.
func (a *Addressing) fix(endpoint transport.Endpoint) transport.Endpoint {
	endpoint.Verbatim = true
	if joined, err := url.JoinPath(strings.TrimSpace(endpoint.BaseURL), a.Version); err == nil { // NewClient reports a bad URL
		endpoint.BaseURL = joined
	}
	return endpoint
}

// adviseOnBaseURL says what to set when the API is not at the program's
// address. It looks for the API at the addresses that a run would try.
func (p *Prober) adviseOnBaseURL(ctx context.Context) string {
	addressing := p.subject.Addressing
	protocol, _ := protocols.Lookup(p.subject.Provider.Protocol)
	path := protocol.Locate(p.subject.Model.ID, true).Path
	version := strings.TrimSuffix("/"+addressing.Version, "/")
	rule := fmt.Sprintf("the app adds %s%s to its base URL", version, path)

	answered := p.findAPI(ctx, protocol)
	if answered == nil {
		return fmt.Sprintf("%s; check %s, and that the server speaks this protocol", rule, addressing.Setting)
	}
	base := *answered
	base.Path = strings.TrimSuffix(answered.Path, version+path)
	if base.Path == answered.Path {
		return fmt.Sprintf("%s, so no value of %s reaches %s, where the model does answer", rule, addressing.Setting, answered)
	}
	return fmt.Sprintf("%s; set %s to %s, where the model does answer", rule, addressing.Setting, &base)
}

// findAPI returns the URL at which a run would reach the model, or nil.
func (p *Prober) findAPI(ctx context.Context, protocol transport.Protocol) *url.URL {
	endpoint := p.subject.Provider.Endpoint
	endpoint.Retries = 0
	client, err := transport.NewClient(endpoint, nil)
	if err != nil {
		return nil
	}
	defer client.Close()
	var log provider.Log
	if _, err := greeting.Send(ctx, client.Provider(protocol, greeting.Terse(p.subject.Model)), &log); err != nil {
		return nil
	}
	answered, _ := url.Parse(log.Exchanges[len(log.Exchanges)-1].URL)
	return answered
}

// redirected reports whether the last response named another address, which is then the best advice.
func redirected(log *provider.Log) bool {
	return len(log.Exchanges) > 0 && log.Exchanges[len(log.Exchanges)-1].Status/100 == 3
}
