package importer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"scn/lang/tooldefs"
	"scn/stdlib/bfcl"
	"scn/stdlib/jsonv"
)

// record is one BFCL case, with its functions as BFCL sends them to an API.
type record struct {
	id, category string
	system       string
	messages     []message // the last is the user's
	tools        []tooldefs.Definition
	expected     []bfcl.Expected
}

type message struct{ step, text string }

var (
	recordNumber  = regexp.MustCompile(`_[0-9-]+$`)
	otherLanguage = regexp.MustCompile(`(^|_)(java|javascript|sql|rest|exec)(_|$)`)
)

func (r *record) wantsNoCall() bool { return strings.Contains(r.category, "irrelevance") }

func (r *record) wantsAnyCall() bool {
	return strings.Contains(r.category, "relevance") && !r.wantsNoCall()
}

func readRecords(questions, answers Source) (records []*record, err error) {
	truths := map[string]jsonv.Value{}
	err = eachLine(answers.Text, func(answer jsonv.Value) error {
		truths[answer.Get("id").Text()] = answer.Get("ground_truth")
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", answers.Path, err)
	}
	seen := map[string]bool{}
	err = eachLine(questions.Text, func(question jsonv.Value) error {
		r, err := readRecord(question)
		switch {
		case err != nil:
			return err
		case seen[r.id]:
			return fmt.Errorf("the id %s is repeated", r.id)
		}
		records, seen[r.id] = append(records, r), true
		switch {
		case r.wantsNoCall() || r.wantsAnyCall():
			return nil
		case truths[r.id].Len() == 0:
			return fmt.Errorf("%s needs its answer in %s", r.id, answers.Path)
		}
		return r.readAnswer(truths[r.id], question.Get("function"))
	})
	if err == nil && len(records) == 0 {
		err = errors.New("it has no records")
	}
	return records, err
}

func eachLine(text string, read func(jsonv.Value) error) error {
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		value, err := jsonv.Parse(line)
		if syntax, ok := errors.AsType[*jsonv.SyntaxError](err); ok {
			return fmt.Errorf("line %d, column %d: %s; a BFCL file has one JSON record on each line", i+1, syntax.Column, syntax.Reason)
		}
		if err := read(value); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return nil
}

func readRecord(question jsonv.Value) (*record, error) {
	r := &record{id: question.Get("id").Text()}
	r.category = recordNumber.ReplaceAllString(r.id, "")
	turns := question.Get("question")
	switch {
	case r.id == "" || turns.Len() == 0:
		return nil, errors.New("this is not a BFCL question, which has an id, a question and a function list")
	case turns.Len() > 1 || question.Get("function").Kind() != jsonv.KindArray:
		return nil, fmt.Errorf("%s is not a single-turn case, and only those can be imported", r.id)
	case otherLanguage.MatchString(r.category):
		return nil, fmt.Errorf("%s is not judged by BFCL's Python rules, and only those are built in", r.id)
	}
	for i, m := range turns.Items()[0].Items() {
		switch role, text := m.Get("role").Text(), m.Get("content").Text(); {
		case role == "system" && i == 0:
			r.system = text
		case role == "user":
			r.messages = append(r.messages, message{"user", text})
		case role == "assistant":
			r.messages = append(r.messages, message{"reply", text})
		default:
			return nil, fmt.Errorf("message %d of %s cannot have the role %q", i+1, r.id, role)
		}
	}
	if len(r.messages) == 0 || r.messages[len(r.messages)-1].step != "user" {
		return nil, fmt.Errorf("%s does not end on a message of the user", r.id)
	}
	for _, function := range question.Get("function").Items() {
		r.tools = append(r.tools, tooldefs.Definition{
			Name:        apiName(function.Get("name").Text()),
			Description: function.Get("description").Text() + " Note that the provided function is in Python 3 syntax.",
			Schema:      apiSchema(function.Get("parameters").With("type", jsonv.String("dict"))),
		})
	}
	return r, nil
}

func (r *record) readAnswer(truth, functions jsonv.Value) error {
	declared := map[string]jsonv.Value{}
	for _, function := range functions.Items() {
		declared[function.Get("name").Text()] = function.Get("parameters")
	}
	for _, call := range truth.Items() {
		if len(call.Keys()) != 1 || call.Items()[0].Kind() != jsonv.KindObject {
			return fmt.Errorf("the answer to %s is not a list of calls", r.id)
		}
		name := call.Keys()[0]
		parameters, offered := declared[name]
		if !offered {
			return fmt.Errorf("the answer to %s calls %s, which is not among its functions", r.id, name)
		}
		expected := bfcl.Expected{Name: apiName(name), Accepts: call.Get(name)}
		for _, required := range parameters.Get("required").Items() {
			expected.Required = append(expected.Required, required.Text())
		}
		var types []jsonv.Member
		for _, parameter := range expected.Accepts.Keys() {
			if property, ok := parameters.Get("properties").Lookup(parameter); ok {
				types = append(types, jsonv.Pair(parameter, jsonv.String(checkerType(property))))
			}
		}
		expected.Types = jsonv.Object(types...)
		r.expected = append(r.expected, expected)
	}
	return nil
}

func checkerType(property jsonv.Value) string {
	kind, items := cmp.Or(property.Get("type").Text(), "any"), property.Get("items", "type").Text()
	if items != "" && (kind == "array" || kind == "tuple") {
		return kind + "(" + items + ")"
	}
	return kind
}

func apiName(name string) string { return strings.ReplaceAll(name, ".", "_") }

// apiSchema rewrites BFCL's types as JSON Schema's.
func apiSchema(node jsonv.Value) jsonv.Value {
	kind := "string"
	switch declared := node.Get("type").Text(); declared {
	case "boolean", "integer", "number", "array", "object":
		kind = declared
	case "float":
		kind = "number"
	case "tuple":
		kind = "array"
	case "dict":
		kind = "object"
	}
	return node.With("type", jsonv.String(kind)).Map(func(keyword string, value jsonv.Value) jsonv.Value {
		switch keyword {
		case "items":
			return apiSchema(value)
		case "properties":
			return value.Map(apiProperty)
		}
		return value
	})
}

// apiProperty adds the words that are part of the prompt behind published scores.
func apiProperty(_ string, node jsonv.Value) jsonv.Value {
	if node.Get("type").Text() == "float" {
		node = node.With("format", jsonv.String("float")).With("description", jsonv.String(node.Get("description").Text()+" This is a float type value."))
	}
	return apiSchema(node)
}
