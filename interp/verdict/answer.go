package verdict

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"scn/lang"
	"scn/stdlib/jsonv"
	"scn/stdlib/lazy"
)

func readAnswer(declared *lang.Answer, text string) (answer jsonv.Value, problem string) {
	answer, err := jsonv.Parse(text)
	switch {
	case err == nil:
	case text == "":
		return answer, "the last reply has no text"
	case declared.Embedded:
		if answer, _, err = EmbeddedObject(text); err != nil {
			return answer, err.Error()
		}
	case strings.HasPrefix(text, "```"):
		return answer, "the reply is in a code fence, not JSON alone"
	case !strings.ContainsAny(text[:1], "{["):
		return answer, "the reply is not JSON alone: " + jsonv.String(text).Brief()
	default:
		return answer, "the reply is not valid JSON: " + err.Error()
	}
	answer, err = declared.Schema.Read(answer, declared.Native)
	if err != nil {
		return answer, "the answer does not fit its schema: " + err.Error()
	}
	return answer, ""
}

// opensObject matches the start of an object, also as models miswrite it: with a bare key, other quotes or a comment.
var opensObject = lazy.Regexp(`^\{\s*(?:\\?"|['“”‘]|/[/*]|[\pL_][\pL\pN_]*\s*:)`)

// EmbeddedObject finds the one JSON object in a text, and how it is written there. Braces that open on no key are prose.
// A broken object spoils the whole reply, since it may be the answer that the model meant.
func EmbeddedObject(text string) (found jsonv.Value, written string, err error) {
	for rest := text; ; {
		start := strings.IndexByte(rest, '{')
		if start < 0 {
			break
		}
		rest = rest[start:]
		if !opensObject().MatchString(rest) {
			rest = rest[1:]
			continue
		}
		var object jsonv.Value
		decoder := jsontext.NewDecoder(strings.NewReader(rest))
		if object.UnmarshalJSONFrom(decoder) != nil {
			_, err := jsonv.Parse(rest)
			return jsonv.Value{}, "", fmt.Errorf("the reply holds an object that is not valid JSON, %s: %w", jsonv.Abridge(rest), err)
		}
		if !found.IsNull() && !found.Equal(object) {
			return jsonv.Value{}, "", fmt.Errorf("the reply holds two different JSON objects: %s and %s", found.Brief(), object.Brief())
		}
		found, written, rest = object, rest[:decoder.InputOffset()], rest[decoder.InputOffset():]
	}
	if found.IsNull() {
		return found, "", errors.New("the reply holds no JSON object: " + jsonv.String(text).Brief())
	}
	return found, written, nil
}
