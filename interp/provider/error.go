package provider

// Error is endpoint trouble, with what to do about it. It never holds a key.
type Error struct {
	Kind    ErrorKind
	Message string // the cause, in the server's words where it gave any
	Hint    string // the remedy, if one is known
}

func (e *Error) Error() string {
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + "; " + e.Hint
}

// ErrorKind is the cause of an Error. It is stored in run records.
type ErrorKind string

// The causes of endpoint trouble.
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

// Fatal reports whether every later request for this model would fail the same way.
func (k ErrorKind) Fatal() bool {
	return k == KindAuth || k == KindUnknownModel || k == KindNoCredit
}
