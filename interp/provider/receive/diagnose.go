package receive

import (
	"cmp"
	"fmt"
	"strings"

	"scn/interp/provider"
	"scn/interp/provider/wire"
	"scn/stdlib/lazy"
)

// Codes are trusted first. These match the servers that have only words, which gateways relay over any protocol.
var (
	saysNoCredit = lazy.Regexp(`(?i)credit balance is too low|reached your specified .*usage limits|insufficient (account )?balance|` +
		`prepayment credits are depleted|exceeded its (monthly )?spending cap`)
	saysLimitTooDear = lazy.Regexp(`more credits, or fewer max_tokens`)
	saysDailyQuota   = lazy.Regexp(`free-models-per-day`)
	saysBadKey       = lazy.Regexp(`(?i)api key not valid|(incorrect|invalid) api key`)
	saysModerated    = lazy.Regexp(`(?i)moderat|flagged|content[ _](management )?(policy|filter)|guardrail|safety|usage (policy|guidelines)`)
	saysTooLong      = lazy.Regexp(`(?i)context[ _](length|window|size)|prompt is too long|input token count.*exceeds|no user query found`)
	saysNoModel      = lazy.Regexp(`(?i)(unknown|invalid|no such) model(:| name| id|$)|not a valid model|model identifier is invalid|no endpoints found for|` +
		`not found the model|supported API model names are|` +
		"^(the )?model( ?[`'\"][^`'\"]+[`'\"]| \\S+)? (does not exist|not exist|(is |was )?not found)")
	saysWrongAPI = lazy.Regexp(`(?i)unexpected endpoint|only supported in v1/|not a chat model`)
	namesModel   = lazy.Regexp(`(?i)\bmodels?\b`)
	modelPath    = lazy.Regexp(`/models/\S+`)
)

// diagnose decides whose fault a server's error is, and what can be done.
func (r *reader) diagnose(c *wire.Complaint) *Failure {
	message := fmt.Sprintf("HTTP %d: %s", r.Status, cmp.Or(c.Message, r.StatusText))
	if r.Status/100 == 2 {
		message = "error inside " + message
	} else {
		c.Status = r.Status
	}
	if failed := r.ofModel(c); failed != nil {
		failed.Message = message
		return failed
	}
	c.Message = withoutModelID(c.Message, r.turn.Model)
	f := r.classify(c)
	f.Message, f.Wait = message, cmp.Or(waitIn(r.Header), c.Wait)
	if advice := r.Header.Get("X-Should-Retry"); advice != "" && !f.Kind.Fatal() {
		f.Transient = advice == "true"
	}
	crashed := c.Status == statusInternalError && !r.turn.InPieces
	if !r.turn.Spoke && (crashed || f.Kind == provider.KindBadRequest || saysLimitTooDear().MatchString(c.Message)) {
		f.Rejection = &wire.Rejection{Crashed: crashed, Param: c.Param, Message: c.Message}
	}
	return f
}

// withoutModelID keeps the words in an id, such as kimi-k2-thinking, from being read as the server's.
func withoutModelID(message, id string) string {
	name := id[strings.LastIndex(id, "/")+1:]
	if !strings.ContainsAny(name, "-:.") { // a plain word may well be the server's own
		return message
	}
	return strings.ReplaceAll(message, name, "M")
}

func (r *reader) classify(c *wire.Complaint) *Failure {
	blamesRequest := c.Status/100 == 4 && c.Status != statusTooManyRequests
	switch {
	case c.Has(wire.TooManyInFlight):
		return rateLimited()
	case c.Has(wire.DailyQuota) || saysDailyQuota().MatchString(c.Message):
		return Lasting(provider.KindNoCredit, "", "the daily quota is used up; raise it, or wait until it resets")
	case c.Has(wire.NoCredit) || c.Status == statusPaymentRequired || c.Status/100 == 4 && saysNoCredit().MatchString(c.Message):
		return Lasting(provider.KindNoCredit, "", "add credit to the account, or raise its spending limit")
	case c.Has(wire.UnknownModel) || blamesRequest && saysNoModel().MatchString(c.Message):
		return Lasting(provider.KindUnknownModel, "", "")
	case c.Has(wire.BadKey) || c.Status == statusUnauthorized || blamesRequest && saysBadKey().MatchString(c.Message):
		return Lasting(provider.KindAuth, "", "")
	case c.Status == statusTooManyRequests:
		return rateLimited()
	case c.Has(wire.ContextFull) || saysTooLong().MatchString(c.Message):
		return Lasting(provider.KindBadRequest, "", "the conversation does not fit the context window; raise the server's context length, or shorten the scenario or its max_tokens")
	case blamesRequest && (c.Has(wire.Filtered) || saysModerated().MatchString(c.Message)):
		return Lasting(provider.KindBadRequest, "", "a filter blocked this request before the model saw it; reword the scenario, or change the filter")
	case saysWrongAPI().MatchString(c.Message):
		return Lasting(provider.KindRoute, "", checkAddress)
	}
	return r.classifyByStatus(c)
}

func (r *reader) classifyByStatus(c *wire.Complaint) *Failure {
	hint := hintFor(c.Message)
	switch {
	case c.Status == statusForbidden && isPage(r.Body.Text()):
		return Lasting(provider.KindBadRequest, "", "a firewall or proxy blocked this request; check its rules, and the base URL")
	case c.Status == statusForbidden:
		return Lasting(provider.KindAuth, "", "")
	case c.Status == statusNotFound && hint == "":
		// A path may name the model, and a server may quote the path that it lacks.
		if !isPage(r.Body.Text()) && namesModel().MatchString(modelPath().ReplaceAllString(c.Message, "")) {
			return Lasting(provider.KindUnknownModel, "", "")
		}
		return Lasting(provider.KindRoute, "", checkAddress)
	case c.Status == statusMethodNotAllowed:
		return Lasting(provider.KindRoute, "", checkAddress)
	case c.Status == statusProxyAuthRequired:
		return Lasting(provider.KindConnection, "", "put the proxy's credentials in HTTPS_PROXY or HTTP_PROXY")
	case c.Status == statusRequestTimeout || c.Status == statusConflict || c.Status >= 500 && !strings.Contains(c.Message, "--jinja") || c.Status == 0 && r.turn.InPieces:
		return Transient(provider.KindServer, "", "the server is in trouble; try again later, or raise --retries")
	case c.Status == 0:
		return Lasting(provider.KindBadReply, "", hint)
	}
	return Lasting(provider.KindBadRequest, "", hint)
}

func rateLimited() *Failure {
	return Transient(provider.KindRateLimit, "", "this is a rate limit; lower --jobs or the provider's requests_per_minute, or raise --retries")
}
