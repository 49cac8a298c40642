package receive

import "time"

// The statuses that mean something here. They are not taken from net/http, which would bring the client with it.
const (
	statusBadRequest        = 400
	statusUnauthorized      = 401
	statusPaymentRequired   = 402
	statusForbidden         = 403
	statusNotFound          = 404
	statusMethodNotAllowed  = 405
	statusProxyAuthRequired = 407
	statusRequestTimeout    = 408
	statusConflict          = 409
	statusTooManyRequests   = 429
	statusInternalError     = 500
	statusUnavailable       = 503
)

// waitIn returns the wait that a response's headers ask for, or 0.
func waitIn(header Header) time.Duration {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	if wait, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		return wait
	}
	for _, layout := range []string{time.RFC1123, time.RFC850, time.ANSIC} {
		if at, err := time.Parse(layout, header.Get("Retry-After")); err == nil {
			return time.Until(at)
		}
	}
	return 0
}
