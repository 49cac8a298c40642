package schema

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"scn/lang/schema/strict"
	"scn/stdlib/jsonv"
	"scn/stdlib/suggest"
)

// The keywords of JSON Schema, by what their values hold.
const (
	schemaKeywords    = " items additionalItems additionalProperties unevaluatedItems unevaluatedProperties contains propertyNames not if then else contentSchema allOf anyOf oneOf prefixItems "
	schemaMapKeywords = " properties patternProperties dependentSchemas $defs definitions "
	plainKeywords     = ` type enum const required dependentRequired dependencies pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minContains maxContains minProperties maxProperties title description default examples deprecated readOnly writeOnly contentEncoding contentMediaType $schema $id $ref $anchor $comment $dynamicRef $dynamicAnchor $vocabulary `
	// vendorKeywords come from OpenAPI and Gemini, and constrain nothing.
	vendorKeywords = " nullable example discriminator propertyOrdering "
)

var (
	unicodeEscape = regexp.MustCompile(`\\\\|\\u([0-9a-fA-F]{4})`)
	// foreignSyntax is what JavaScript's patterns have and Go's lack: lookaround, backreferences, long repeats and property classes.
	foreignSyntax = regexp.MustCompile(`\(\?<?[=!]|\\[1-9]|\\k<\w+>|\{[0-9]*,?[0-9]{4,},?\}|\\[pP]\{\w+=\w+\}|\[\^\]`)
)

func isKeyword(set, name string) bool {
	return !strings.Contains(name, " ") && strings.Contains(set, " "+name+" ")
}

// linter finds the mistakes that a validator would pass over in silence.
type linter struct {
	problems   []Problem
	refers     bool // the schema has a reference
	borrowed   bool // the schema is another program's, so an unknown keyword may be its own
	unenforced int  // how many patterns have been left out
}

func (l *linter) report(path []string, warning bool, format string, args ...any) {
	l.problems = append(l.problems, Problem{slices.Clone(path), fmt.Sprintf(format, args...), warning})
}

// check returns the copy of a schema that is enforced: the same, less what Go cannot run.
func (l *linter) check(node jsonv.Value, path []string) jsonv.Value {
	if node.Kind() == jsonv.KindArray {
		i := -1
		return node.Map(func(_ string, item jsonv.Value) jsonv.Value {
			i++
			return l.check(item, append(path, strconv.Itoa(i)))
		})
	}
	if node.Kind() != jsonv.KindObject {
		return node
	}
	l.checkValues(node, path)
	l.refers = l.refers || node.Has("$ref") || node.Has("$dynamicRef")
	var unsound []string // a pattern that matches anything would make these refuse valid values
	enforced := node.Map(func(keyword string, value jsonv.Value) jsonv.Value {
		before := l.unenforced
		value = l.keyword(keyword, value, append(path, keyword))
		if l.unenforced > before && isKeyword(" not if oneOf ", keyword) {
			unsound = append(unsound, keyword)
		}
		return value
	})
	if slices.Contains(unsound, "oneOf") && !node.Has("anyOf") {
		enforced = enforced.With("anyOf", enforced.Get("oneOf"))
	}
	if unsound != nil {
		enforced = enforced.Without(unsound...)
	}
	if kind := node.Get("type"); node.Get("nullable").IsTrue() && kind.Kind() == jsonv.KindString && kind.Text() != "null" {
		enforced = enforced.With("type", jsonv.Strings(kind.Text(), "null"))
	}
	return enforced
}

func (l *linter) keyword(keyword string, value jsonv.Value, path []string) jsonv.Value {
	switch {
	case isKeyword(schemaKeywords, keyword):
		return l.check(value, path)
	case isKeyword(schemaMapKeywords, keyword):
		return value.Map(func(name string, item jsonv.Value) jsonv.Value { return l.check(item, append(path, name)) })
	case keyword == "pattern" && value.Kind() == jsonv.KindString:
		return jsonv.String(l.pattern(value.Text(), path))
	case keyword == "format" && jsonschema.Formats[value.Text()] == nil && !isKeyword(" int32 int64 float double enum byte binary password ", value.Text()):
		l.report(path, true, "The format %s is sent, but scn cannot check it.%s", value, suggest.Hint(value.Text(), slices.Sorted(maps.Keys(jsonschema.Formats))))
	case keyword == "$ref" && !strings.HasPrefix(value.Text(), "#"):
		l.report(path, false, "A $ref must stay inside its schema, and so start with #.")
	case keyword == "type":
		types := []string{"string", "integer", "number", "boolean", "array", "object", "null"}
		for name := range value.Scalars() {
			if !slices.Contains(types, name.Text()) {
				l.report(path, false, "JSON Schema has no type %s.%s", name, suggest.Hint(name.Text(), types))
			}
		}
	case !isKeyword(plainKeywords+vendorKeywords, keyword) && !strings.HasPrefix(keyword, "x-"):
		hint := suggest.Hint(keyword, strings.Fields(schemaKeywords+schemaMapKeywords+plainKeywords))
		l.report(path, hint == "" || l.borrowed, "JSON Schema has no keyword %q, so it would check nothing.%s", keyword, hint)
	}
	return value
}

// pattern returns a pattern in Go's syntax, or one that matches anything if it has no such form.
func (l *linter) pattern(pattern string, path []string) string {
	pattern = unicodeEscape.ReplaceAllStringFunc(pattern, func(escape string) string {
		if code, ok := strings.CutPrefix(escape, `\u`); ok {
			return `\x{` + code + `}`
		}
		return escape
	})
	if _, err := regexp.Compile(pattern); err == nil {
		return pattern
	}
	_, err := regexp.Compile(foreignSyntax.ReplaceAllStringFunc(pattern, func(construct string) string {
		if construct[0] == '(' {
			return "("
		}
		return "x"
	}))
	if malformed, ok := errors.AsType[*syntax.Error](err); ok && malformed.Code != syntax.ErrInvalidEscape && malformed.Code != syntax.ErrInvalidRepeatSize {
		l.report(path, false, "This pattern is malformed: %s.", malformed.Code)
	} else {
		l.report(path, true, "This pattern is sent to the model but not enforced, because scn cannot run lookaround, backreferences and the like.")
	}
	l.unenforced++
	return ""
}

// checkValues looks for keywords that contradict their neighbours.
func (l *linter) checkValues(node jsonv.Value, path []string) {
	if properties := node.Get("properties"); properties.Len() > 0 && !node.Has("patternProperties") {
		for _, name := range node.Get("required").Items() {
			if !properties.Has(name.Text()) {
				open := node.Get("additionalProperties").Text() != "false"
				l.report(append(path, "required"), open, "%s is required, but is not one of the properties.%s", name, suggest.Hint(name.Text(), properties.Keys()))
			}
		}
	}
	types := typesOf(node)
	for _, value := range node.Get("enum").Items() {
		if !hasType(value, types) && !value.IsNull() {
			l.report(append(path, "enum"), false, "%s is %s, so it can never be valid for the type %s.", value.Brief(), value.Kind(), node.Get("type"))
		}
	}
	if value := node.Get("default"); !value.IsNull() && !hasType(value, types) {
		l.report(append(path, "default"), true, "The default is %s, but the type is %s.", value.Kind(), node.Get("type"))
	}
	for _, bounds := range [][2]string{{"minimum", "maximum"}, {"minLength", "maxLength"}, {"minItems", "maxItems"}} {
		if node.Has(bounds[0]) && node.Has(bounds[1]) && node.Get(bounds[0]).Float() > node.Get(bounds[1]).Float() {
			l.report(append(path, bounds[0]), false, "%s is above %s, so no value is valid.", bounds[0], bounds[1])
		}
	}
}

func hasType(value jsonv.Value, types []string) bool {
	name := [...]string{"null", "boolean", "number", "string", "array", "object"}[value.Kind()]
	return len(types) == 0 || slices.Contains(types, name) || name == "number" && value.Rat().IsInt() && slices.Contains(types, "integer")
}

// StrictProblems reports what no provider's strict mode can express.
func (s *Schema) StrictProblems() []Problem {
	l := linter{}
	for _, obstacle := range strict.Obstacles(s.JSON) {
		l.report(obstacle.Path, false, "Strict mode cannot express %s. Change the schema, or do not ask for strict or native output.", obstacle.What)
	}
	return l.problems
}
