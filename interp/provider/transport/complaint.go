package transport

import (
	"bytes"
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"scn/interp/provider/wire"
)

// complaint is a server's error, out of whichever envelope it came in.
type complaint struct {
	message    string
	param      string
	labels     []string      // its machine-readable codes, types and reasons, in lower case
	status     int           // the HTTP status that it names or implies, if any
	wait       time.Duration // as long as it asks for, if it does
	generation string        // what the model wrote, if that is what it complains of
}

func (c complaint) is(labels ...string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return slices.Contains(c.labels, label) })
}

// complaintFrom reads a body that is known to be an error, in any format.
func complaintFrom(text []byte) complaint {
	if !valid(text) {
		return complaint{message: excerpt(pageTitle(text))}
	}
	document := gjson.ParseBytes(text)
	if document.IsArray() {
		document = document.Get("0")
	}
	if found, ok := findComplaint(document); ok {
		return found
	}
	return readComplaint(document)
}

var titleElement = regexp.MustCompile(`(?is)<title>(.+?)</title>`)

func isPage(text []byte) bool { return bytes.HasPrefix(text, []byte("<")) }

func pageTitle(text []byte) []byte {
	if title := titleElement.FindSubmatch(text); title != nil && isPage(text) {
		return title[1]
	}
	return text
}

// findComplaint looks for an error in a document that may as well be a reply.
func findComplaint(document gjson.Result) (complaint, bool) {
	if !strings.Contains(document.Raw, `error"`) && !strings.Contains(document.Raw, `"base_resp"`) {
		return complaint{}, false
	}
	for _, path := range []string{"error", "choices.0.error", "response.error"} {
		if inner := document.Get(path); inner.Str != "" || saysSomething(inner) {
			found := readComplaint(inner)
			found.labels = append(found.labels, strings.ToLower(document.Get("choices.0.native_finish_reason").Str))
			return found, true
		}
	}
	if document.Get("type").Str == "error" || document.Get("object").Str == "error" {
		return readComplaint(document), true
	}
	if code := document.Get("base_resp.status_code").Int(); code != 0 {
		statuses := map[int64]int{1000: 500, 1001: 504, 1002: 429, 1004: 401, 1008: 402, 1013: 500, 2013: 400, 2049: 401} // MiniMax's codes
		return complaint{message: cmp.Or(document.Get("base_resp.status_msg").Str, document.Raw), status: statuses[code]}, true
	}
	return complaint{}, false
}

// saysSomething tells an error from the blank one that some gateways put in every reply.
func saysSomething(object gjson.Result) bool {
	for _, value := range wire.Members(object) {
		if value.Raw != `""` && value.Raw != "0" {
			return true
		}
	}
	return false
}

func readComplaint(e gjson.Result) complaint {
	if !e.IsObject() {
		return complaint{message: e.String()}
	}
	c := complaint{
		message:    cmp.Or(e.Get("message").String(), e.Get("detail").String(), e.Raw),
		param:      e.Get("param").Str,
		generation: e.Get("failed_generation").Str,
	}
	if upstream := e.Get("metadata.raw").String(); upstream != "" {
		c.message += ": " + upstream
	}
	for _, path := range []string{"code", "type", "status", "status_code", "details.error_code", "metadata.reason", "metadata.error_type"} {
		label := strings.ToLower(e.Get(path).String())
		if status, err := strconv.Atoi(label); err == nil && status >= 400 && status < 600 {
			c.status = status
		}
		c.labels = append(c.labels, label)
	}
	for detail := range wire.Objects(e.Get("details")) {
		c.labels = append(c.labels, strings.ToLower(detail.Get("reason").Str))
		if wait, err := time.ParseDuration(detail.Get("retryDelay").Str); err == nil {
			c.wait = wait
		}
		for violation := range wire.Objects(detail.Get("violations")) {
			if strings.Contains(violation.Get("quotaId").Str, "PerDay") {
				c.labels = append(c.labels, dailyQuota)
			}
		}
	}
	c.status = cmp.Or(c.status, c.impliedStatus())
	return c
}

const dailyQuota = "daily quota"

// impliedStatus is for errors inside a stream, which come too late for a status of their own.
func (c complaint) impliedStatus() int {
	switch {
	case c.is("authentication_error", "invalid_api_key"):
		return http.StatusUnauthorized
	case c.is("rate_limit_error", "rate_limit_exceeded", "slow_down", "too_many_requests"):
		return http.StatusTooManyRequests
	case c.is("overloaded_error", "server_is_overloaded", "api_error", "server_error", "timeout_error"):
		return http.StatusServiceUnavailable
	case c.is("invalid_request_error", "invalid_prompt", "bio_policy", "misalignment_policy_violation"):
		return http.StatusBadRequest
	}
	return 0
}

// waitIn returns the wait that a response's headers ask for, or 0.
func waitIn(header http.Header) time.Duration {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	if wait, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		return wait
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(at)
	}
	return 0
}
