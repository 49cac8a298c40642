package hclfn

import (
	"errors"
	"fmt"
	"strings"

	"scn/stdlib/jsonv"
)

func encodings() []Function {
	return []Function{
		{Name: "jsonencode", Params: []Param{anything("value")},
			Doc: "A value as compact JSON, in the order written.",
			run: total(func(args []jsonv.Value) jsonv.Value { return jsonv.String(args[0].String()) })},
		{Name: "jsondecode", Params: []Param{aString("text")},
			Doc: "The value that a JSON text holds.",
			run: func(args []jsonv.Value) (jsonv.Value, error) { return jsonv.Parse(args[0].Text()) }},
		{Name: "jsonlinesdecode", Params: []Param{aString("text")},
			Doc: "A list of the values in a JSON Lines text. Empty lines are passed over.",
			run: func(args []jsonv.Value) (jsonv.Value, error) { return ParseJSONLines(args[0].Text()) }},
		{Name: "csvdecode", Params: []Param{aString("text"), aString("separator").selecting().optional()}, run: csvDecode,
			Doc: "A list with an object of strings for each row under the header. It finds the separator: a comma, semicolon or tab."},
	}
}

// ParseJSONLines returns a list of the values on the lines that are not empty.
func ParseJSONLines(text string) (jsonv.Value, error) {
	var items []jsonv.Value
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		item, err := jsonv.Parse(line)
		if syntax, ok := errors.AsType[*jsonv.SyntaxError](err); ok {
			return item, fmt.Errorf("line %d, column %d: %s", i+1, syntax.Column, syntax.Reason)
		}
		items = append(items, item)
	}
	return jsonv.Array(items...), nil
}
