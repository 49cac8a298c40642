package anthropic

import (
	"strconv"
	"strings"

	"scn/interp/provider/wire"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

// Remedies implements wire.Protocol. The guesses come last, so that they are not kept along with a remedy that was the real cure.
func (Protocol) Remedies() []wire.Remedy {
	return []wire.Remedy{
		wire.Drop("temperature"), dropCache(), lowerTokenLimit(), wire.TidyCalls(tidyBlock),
		asGuess(dropCache()), asGuess(lowerTokenLimit()),
	}
}

// dropCache leaves out cache_control. Any mention of it counts, even in a crash, since no tool has a parameter of that name.
func dropCache() wire.Remedy {
	remedy := wire.Drop(cacheField)
	remedy.Answers = func(r wire.Rejection) bool { return r.Param == cacheField || strings.Contains(r.Message, cacheField) }
	return remedy
}

// lowerTokenLimit is for a gateway or an account that allows less than Claude does.
func lowerTokenLimit() wire.Remedy {
	high := strconv.Itoa(claudeMaxTokens)
	return wire.Remedy{
		Notice:  "the server rejected a max_tokens of " + high + ", so it is " + strconv.Itoa(modestMaxTokens),
		Answers: func(r wire.Rejection) bool { return r.Blames("max_tokens") || r.Blames(high) },
		Apply: func(d *wire.Draft) bool {
			if d.MaxTokens > 0 || d.Settings.Get("max_tokens").Float() != claudeMaxTokens {
				return false
			}
			d.Settings = d.Settings.With("max_tokens", jsonv.Int(modestMaxTokens))
			return true
		},
	}
}

var rejectsSomeField = lazy.Regexp(`(?i)^$|bad request|improperly formed|invalid (request|param|argument)|param\w* incorrect|request validation|` +
	`(unknown|unrecogni[sz]ed|unexpected|unsupported|extra|additional) (\w+ )?(field|param|argument|input|key|propert)`)

// asGuess makes a remedy answer a server that calls a request invalid without
// saying why. That is worth one try for a setting that scn added unasked.
func asGuess(remedy wire.Remedy) wire.Remedy {
	remedy.Answers = func(r wire.Rejection) bool {
		return !r.Crashed && !r.IsAboutCall() && r.Param == "" && rejectsSomeField().MatchString(r.Message)
	}
	return remedy
}

func tidyBlock(block jsonv.Value) jsonv.Value {
	if block.Get("type").Text() == "tool_use" {
		return wire.TidyCall(block)
	}
	return block
}
