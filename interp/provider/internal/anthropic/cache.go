package anthropic

import (
	"regexp"

	"scn/interp/provider/wire"
)

// cacheField, at the top of a request, has the server cache the whole prompt for the next turn.
const cacheField = "cache_control"

var rejectsSomeField = regexp.MustCompile(`(?i)^$|bad request|improperly formed|invalid (request|param|argument)|param\w* incorrect|` +
	`(unknown|unrecogni[sz]ed|unexpected|unsupported|extra|additional) (\w+ )?(field|param|argument|input|key|propert)`)

// dropCacheUnnamed is the Remedy for a compatible server that refuses cacheField
// without naming it. Leaving the field out changes no reply, so it is worth one try.
func dropCacheUnnamed() wire.Remedy {
	remedy := wire.Drop(cacheField)
	remedy.Answers = func(r wire.Rejection) bool {
		return !r.Crashed && !r.IsAboutCall() && r.Param == "" && rejectsSomeField.MatchString(r.Message)
	}
	return remedy
}
