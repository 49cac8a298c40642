package record

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scn/interp/provider"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// wireLine is one line of the wire file. A body that is a JSON object on one
// line stands as it is, so that grep and jq see into it. Any other is a string,
// and one that is not UTF-8 has its exact bytes beside it in base64.
type wireLine struct {
	Slot           int            `json:"slot"`
	Role           role.Role      `json:"role"`
	At             time.Time      `json:"at"`
	URL            string         `json:"url"`
	Status         int            `json:"status"`
	Elapsed        trace.Millis   `json:"elapsed_ms"`
	Error          string         `json:"error"`
	Request        jsontext.Value `json:"request"`
	RequestBase64  []byte         `json:"request_base64"`
	Response       jsontext.Value `json:"response"`
	ResponseBase64 []byte         `json:"response_base64"`
}

// appendWire writes wireLines by hand, because an encoder would reformat the bodies.
func appendWire(out []byte, slot int, exchanges []provider.Exchange) []byte {
	for i := range exchanges {
		e := &exchanges[i]
		out = strconv.AppendInt(append(out, `{"slot":`...), int64(slot), 10)
		out = appendString(append(out, `,"role":`...), e.Role.String())
		out = e.At.UTC().AppendFormat(append(out, `,"at":"`...), time.RFC3339Nano)
		out = appendString(append(out, `","url":`...), e.URL)
		out = strconv.AppendInt(append(out, `,"status":`...), int64(e.Status), 10)
		out = strconv.AppendFloat(append(out, `,"elapsed_ms":`...), float64(e.Elapsed), 'f', -1, 64)
		if e.Error != "" {
			out = appendString(append(out, `,"error":`...), e.Error)
		}
		out = appendBody(out, "request", e.Request, e.RequestIsJSON)
		out = appendBody(out, "response", e.Response, e.ResponseIsJSON)
		out = append(out, "}\n"...)
	}
	return out
}

func appendBody(out []byte, name string, body []byte, isJSON bool) []byte {
	out = append(append(append(out, `,"`...), name...), `":`...)
	if embeddable(body, isJSON) {
		return append(out, body...)
	}
	out = appendString(out, body)
	if !utf8.Valid(body) {
		out = append(append(append(out, `,"`...), name...), `_base64":"`...)
		out = append(base64.StdEncoding.AppendEncode(out, body), '"')
	}
	return out
}

func embeddable(body []byte, isJSON bool) bool {
	const maxDepth = 10_000 // of the decoder, for which the line itself is one more level
	return bytes.HasPrefix(body, []byte("{")) && bytes.HasSuffix(body, []byte("}")) &&
		bytes.IndexByte(body, '\n') < 0 && bytes.IndexByte(body, '\r') < 0 &&
		bytes.Count(body, []byte("{"))+bytes.Count(body, []byte("[")) < maxDepth &&
		(isJSON && utf8.Valid(body) || jsontext.Value(body).IsValid(jsontext.AllowDuplicateNames(true)))
}

func appendString[Text string | []byte](out []byte, text Text) []byte {
	out, _ = jsontext.AppendQuote(out, text) // invalid UTF-8 becomes U+FFFD
	return out
}

func readBody(value jsontext.Value, exact []byte) []byte {
	if exact != nil {
		return exact
	}
	if value.Kind() != '"' {
		return value
	}
	text, _ := jsontext.AppendUnquote(nil, value) // the decoder has checked it
	return text
}

// Wire reads a trial's requests and responses, byte for byte as they were recorded.
func (r *Run) Wire(t *Trial) ([]provider.Exchange, error) {
	if t.Wire.Length == 0 {
		return nil, nil
	}
	file, err := openFile(r.Dir, wireFile, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	damaged := func(why any) error {
		return fmt.Errorf("%s is damaged at byte %d: %v", file.Name(), t.Wire.Offset, why)
	}
	if t.Wire.Offset < 0 || t.Wire.Length < 0 || t.Wire.Length > info.Size()-t.Wire.Offset {
		return nil, damaged("the trial's requests lie outside the file")
	}

	var exchanges []provider.Exchange
	for line, err := range readLines(file, t.Wire) {
		var w wireLine
		if err == nil {
			err = json.Unmarshal(line.text, &w, lenient())
		}
		if err != nil {
			return nil, damaged(err)
		}
		if w.Slot != t.Slot {
			return nil, damaged("the requests there belong to another trial")
		}
		exchanges = append(exchanges, provider.Exchange{
			Role: w.Role, At: w.At, URL: w.URL, Status: w.Status, Elapsed: w.Elapsed, Error: w.Error,
			Request: readBody(w.Request, w.RequestBase64), Response: readBody(w.Response, w.ResponseBase64),
		})
	}
	return exchanges, nil
}
