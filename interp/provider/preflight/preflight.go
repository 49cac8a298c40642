// Package preflight names, before anything is sent, the tools that a protocol's vendor is known to reject.
//
// It refuses nothing. Other servers speak the same protocols and take these
// tools, vendors lift such limits, and a rejected request costs nothing.
package preflight

import (
	"fmt"
	"slices"

	"scn/interp/loop"
	"scn/interp/provider"
	"scn/interp/provider/protocols"
	"scn/interp/provider/wire"
	"scn/lang"
)

const mostNamed = 10

// Objections returns a notice for each objection on the named protocol, with the first scenario that meets it.
func Objections(protocolName string, plans []*lang.Plan) ([]string, error) {
	protocol, err := protocols.Lookup(protocolName)
	if err != nil {
		return nil, err
	}
	var notices []string
	seen := map[string]bool{}
	for i, plan := range plans {
		if i > 0 && plans[i-1].Range == plan.Range && slices.Equal(plans[i-1].Tools, plan.Tools) {
			continue // another case with the very same tools
		}
		for _, objection := range protocol.Objections(&wire.Draft{Request: *loop.FirstRequest(plan, &provider.Log{})}) {
			if !seen[objection] {
				seen[objection] = true
				notices = append(notices, fmt.Sprintf("%s may be refused on %s: %s", plan.Title(), protocolName, objection))
			}
		}
	}
	if len(notices) > mostNamed {
		notices = append(notices[:mostNamed], fmt.Sprintf("%d more tools may be refused on %s; scn plan with --protocol and fewer scenarios names them", len(notices)-mostNamed, protocolName))
	}
	return notices, nil
}
