package transport

import (
	"net/url"
	"regexp"
	"strings"

	"scn/interp/provider/protocols"
	"scn/interp/provider/wire"
)

// address is one URL at which a protocol may be served.
type address struct {
	url   *url.URL
	shown string // without the query
}

var (
	versionAtEnd  = regexp.MustCompile(`/v\d+[a-z0-9]*$`)
	versionWithin = regexp.MustCompile(`/v\d+[a-z0-9]*/`)
)

// addresses returns where to look for a location, the likelier place first.
func (e Endpoint) addresses(base *url.URL, location wire.Location) []address {
	query := pastedQuery(base)
	for name, value := range e.Query {
		query.Set(name, value)
	}
	var addresses []address
	for _, root := range e.roots(strings.TrimRight(base.Path, "/"), location.Version) {
		target := &url.URL{Scheme: base.Scheme, Host: base.Host, Path: root + location.Path}
		addresses = append(addresses, address{target, target.String()})
		target.RawQuery = strings.Trim(location.Query+"&"+query.Encode(), "&")
	}
	return addresses
}

// roots returns the paths below which a base URL's path may serve a protocol.
// Any protocol's own path is cut off, since one base URL may serve them all.
func (e Endpoint) roots(given, version string) []string {
	if e.Verbatim {
		return []string{given}
	}
	for _, protocol := range protocols.All() {
		if root, pasted := protocol.CutPath(given); pasted {
			return []string{root}
		}
	}
	versioned := given + "/" + version
	switch {
	case versionAtEnd.MatchString(given) || versionWithin.MatchString(given) && strings.HasSuffix(given, "/models"):
		return []string{strings.TrimSuffix(given, "/models")}
	case versionWithin.MatchString(given):
		return []string{given, versioned}
	case e.SDKPath != "":
		return []string{given + e.SDKPath, versioned, given}
	}
	return []string{versioned, given}
}

// pastedQuery returns a base URL's query, without what a protocol adds to ask for a stream.
func pastedQuery(base *url.URL) url.Values {
	query := base.Query()
	for _, protocol := range protocols.All() {
		own, _ := url.ParseQuery(protocol.Locate("", true).Query)
		for name := range own {
			query.Del(name)
		}
	}
	return query
}
