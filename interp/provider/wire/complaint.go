package wire

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// ErrorReader knows one vendor's errors. Gateways relay them over any protocol,
// so every protocol's ErrorReader is shown every error.
type ErrorReader interface {
	// FindError returns what stands where only this protocol's replies hold an error.
	FindError(document gjson.Result) gjson.Result
	// Explain adds to a complaint what this vendor's codes and details mean.
	Explain(c *Complaint)
}

// Complaint is a server's error, out of whichever envelope it came in.
type Complaint struct {
	Document gjson.Result // the body or event
	Error    gjson.Result // the part of Document that is the error

	Message    string
	Param      string        // the field of the request that it blames, if any
	Codes      []string      // its machine-readable codes, types and reasons, in lower case
	Status     int           // the HTTP status that it came with or names, if any
	Wait       time.Duration // as long as it asks for, if it does
	Generation string        // what the model wrote, if that is what it complains of

	causes Cause
}

// Cause is what an error's code means, whichever vendor it is from.
type Cause uint16

// These causes decide what an error is, whatever its status.
const (
	BadKey Cause = 1 << iota
	UnknownModel
	NoCredit
	DailyQuota
	TooManyInFlight
	ContextFull
	Filtered

	// These describe the model's output, which is then scored.

	MalformedCall
	Refusal
	OutputCut

	// The rest stand in for the status of an error inside a stream, which comes too late to have one.

	Unauthenticated
	RateLimited
	Overloaded
	InvalidRequest
)

// AddCode adds a code, if there is one. A number in the range of HTTP's errors is also the Status.
func (c *Complaint) AddCode(code gjson.Result) {
	if status, err := strconv.Atoi(code.String()); err == nil && status >= 400 && status < 600 {
		c.Status = status
	}
	if code.String() != "" {
		c.Codes = append(c.Codes, strings.ToLower(code.String()))
	}
}

// Means records a cause if the complaint has one of the codes.
func (c *Complaint) Means(cause Cause, codes ...string) {
	if slices.ContainsFunc(codes, func(code string) bool { return slices.Contains(c.Codes, code) }) {
		c.Add(cause)
	}
}

// Add records a cause.
func (c *Complaint) Add(cause Cause) { c.causes |= cause }

// Has reports whether a cause was recorded.
func (c *Complaint) Has(cause Cause) bool { return c.causes&cause != 0 }
