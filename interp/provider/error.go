package provider

import (
	"errors"
	"slices"

	"scn/stdlib/role"
)

// Error is trouble that is not the fault of the model under test, with what to do about it. It never holds a key.
type Error struct {
	Kind    ErrorKind
	Message string    // the cause, in the server's words where it gave any
	Hint    string    // the remedy, if one is known
	Role    role.Role // whose request met it
}

func (e *Error) Error() string {
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + "; " + e.Hint
}

// AsError returns the Error in err's chain. If there is none, the fault is scn's own, and has KindInternal.
func AsError(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return &Error{Kind: KindInternal, Message: err.Error()}
}

// ErrorKind is why a trial or a probe has no verdict. It is stored in run records.
type ErrorKind string

// The kinds of endpoint trouble.
const (
	KindAuth         ErrorKind = "auth"
	KindUnknownModel ErrorKind = "unknown_model"
	KindNoCredit     ErrorKind = "no_credit"
	KindRateLimit    ErrorKind = "rate_limit"
	KindServer       ErrorKind = "server"
	KindTimeout      ErrorKind = "timeout"
	KindDNS          ErrorKind = "dns"
	KindTLS          ErrorKind = "tls"
	KindConnection   ErrorKind = "connection"
	KindRoute        ErrorKind = "route" // the wrong path or protocol
	KindBadRequest   ErrorKind = "bad_request"
	KindBadReply     ErrorKind = "bad_reply" // cut, empty, too large or not the protocol's
)

// The kinds of trouble that lie elsewhere.
const (
	KindScenario   ErrorKind = "scenario"    // a mock or a condition could not be evaluated
	KindBlocked    ErrorKind = "blocked"     // a check lacked what it needs, and none failed
	KindAgent      ErrorKind = "agent"       // the user's program could not be tested
	KindToolServer ErrorKind = "tool_server" // the user's MCP server died, hung or broke the protocol
	KindUserModel  ErrorKind = "user_model"  // any trouble of that role
	KindJudge      ErrorKind = "judge"       // likewise
	KindSetup      ErrorKind = "setup"       // a probe could send nothing
	KindTools      ErrorKind = "tools"       // a probed model speaks, but did not complete a round trip
	KindInternal   ErrorKind = "internal"    // scn itself, or the machine that it runs on
)

// Fatal reports whether every later request for this model would fail the same way.
func (k ErrorKind) Fatal() bool {
	return k == KindAuth || k == KindUnknownModel || k == KindNoCredit
}

// OfTestedEndpoint reports whether the trouble lies on the way to the model under test.
func (e *Error) OfTestedEndpoint() bool {
	elsewhere := []ErrorKind{KindScenario, KindBlocked, KindAgent, KindToolServer, KindUserModel, KindJudge, KindSetup, KindTools, KindInternal}
	return e.Role == role.Model && !slices.Contains(elsewhere, e.Kind)
}

// RecordedKind is the kind that a trial is given: for any role but the tested model's, the name of that role.
func (e *Error) RecordedKind() ErrorKind {
	switch e.Role {
	case role.UserModel:
		return KindUserModel
	case role.Judge:
		return KindJudge
	default:
		return e.Kind
	}
}
