package receive

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"scn/interp/provider/protocols"
	"scn/interp/provider/wire"
	"scn/stdlib/lazy"
)

// complaintFrom reads a body that is known to be an error, in any format.
func complaintFrom(text []byte) *wire.Complaint {
	if !valid(text) {
		return &wire.Complaint{Message: excerpt(pageTitle(text))}
	}
	document := gjson.ParseBytes(text)
	if document.IsArray() {
		document = document.Get("0")
	}
	if found := findComplaint(document); found != nil {
		return found
	}
	return readComplaint(document, document)
}

var titleElement = lazy.Regexp(`(?is)<title>(.+?)</title>`)

func isPage(text []byte) bool { return bytes.HasPrefix(text, []byte("<")) }

func pageTitle(text []byte) []byte {
	if title := titleElement().FindSubmatch(text); title != nil && isPage(text) {
		return title[1]
	}
	return text
}

// findComplaint returns the error in a document that may as well be a reply, or nil.
func findComplaint(document gjson.Result) *wire.Complaint {
	if !strings.Contains(document.Raw, `error"`) { // which spares most events any further look
		return miniMaxComplaint(document)
	}
	if inner := document.Get("error"); isError(inner) {
		return readComplaint(document, inner)
	}
	if inner := document.Get(groqStreamError); isError(inner) {
		return readComplaint(document, inner)
	}
	for _, protocol := range protocols.All() {
		if inner := protocol.FindError(document); isError(inner) {
			return readComplaint(document, inner)
		}
	}
	if document.Get("type").Str == "error" || document.Get("object").Str == "error" {
		return readComplaint(document, document)
	}
	return miniMaxComplaint(document)
}

// isError tells an error from the blank one that some gateways put in every reply.
func isError(value gjson.Result) bool {
	for _, member := range wire.Members(value) {
		if member.Raw != `""` && member.Raw != "0" {
			return true
		}
	}
	return value.Str != ""
}

// readComplaint reads the members that most servers' errors have, and has each vendor explain the rest.
func readComplaint(document, e gjson.Result) *wire.Complaint {
	c := &wire.Complaint{Document: document, Error: e, Message: e.String()}
	if e.IsObject() {
		c.Message, c.Param = cmp.Or(e.Get("message").String(), e.Get("detail").String(), e.Raw), e.Get("param").Str
	}
	for _, key := range []string{"code", "type", "status", "status_code"} {
		c.AddCode(e.Get(key))
	}
	explainGateways(c)
	for _, protocol := range protocols.All() {
		protocol.Explain(c)
	}
	c.Status = cmp.Or(c.Status, impliedStatus(c))
	return c
}

func impliedStatus(c *wire.Complaint) int {
	switch {
	case c.Has(wire.Unauthenticated):
		return statusUnauthorized
	case c.Has(wire.RateLimited):
		return statusTooManyRequests
	case c.Has(wire.Overloaded):
		return statusUnavailable
	case c.Has(wire.InvalidRequest):
		return statusBadRequest
	}
	return 0
}
