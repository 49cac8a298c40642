package importer

import (
	"slices"
	"strconv"
	"strings"

	"scn/lang/schema"
	"scn/stdlib/jsonv"
)

// repair compiles the schema of an object. A keyword that lint rejects gets
// the prefix x-, so that the model still reads it and nothing enforces it.
func repair(source jsonv.Value, owner string, n *notes) *schema.Schema {
	const mostRounds = 100 // the validator reports its complaints one at a time
	object := jsonv.Object(jsonv.Pair("type", jsonv.String("object")))
	current := source
	var changes []string
	if source.Get("type").Text() != "object" {
		current = jsonv.Merge(object, disable(source, "type"))
		changes = append(changes, "In "+owner+", type is now x-type: the arguments must be an object.")
	}
	for range mostRounds {
		compiled, problems := schema.Compile(current)
		if compiled != nil {
			for _, change := range changes {
				n.addf("%s", change)
			}
			return compiled
		}
		before := len(changes)
		for _, problem := range problems {
			if problem.Warning {
				continue
			}
			path := problem.Path
			if len(path) == 0 {
				path = culprit(current, problem.Message)
			}
			current, path = disableAt(current, path)
			if len(path) > 0 {
				place, keyword := strings.Join(slices.Concat([]string{owner}, path[:len(path)-1]), "."), path[len(path)-1]
				changes = append(changes, "In "+place+", "+keyword+" is now x-"+keyword+", and is not enforced. "+problem.Message)
			}
		}
		if len(changes) == before {
			break
		}
	}
	_, problems := schema.Compile(current)
	reason := ""
	if len(problems) > 0 {
		reason = " " + problems[len(problems)-1].Message
	}
	n.addf("The whole schema of %s is now under x-schema, and is not enforced.%s", owner, reason)
	compiled, _ := schema.Compile(object.With("x-schema", source))
	return compiled
}

// culprit finds the cause of a complaint that has no path: a $ref that it quotes, or a $schema that is not known.
func culprit(node jsonv.Value, complaint string) []string {
	for i, item := range node.Items() {
		key := node.KeyAt(i).Text()
		if target := item.Text(); key == "$ref" && len(target) > 1 && strings.Contains(complaint, target) ||
			key == "$schema" && strings.Contains(complaint, "outside") {
			return []string{key}
		}
		if path := culprit(item, complaint); path != nil {
			return append([]string{key}, path...)
		}
	}
	return nil
}

// disableAt disables the innermost keyword on a path, and returns the path to it.
func disableAt(node jsonv.Value, path []string) (changed jsonv.Value, keyword []string) {
	if len(path) == 0 || !node.Has(path[0]) {
		return node, nil
	}
	value, inner := node.Get(path[0]), []string(nil)
	holdsSchemas := value.Kind() == jsonv.KindArray || slices.Contains([]string{"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"}, path[0])
	switch {
	case len(path) == 1:
		return disable(node, path[0]), path
	case !holdsSchemas:
		value, inner = disableAt(value, path[1:])
		if inner != nil {
			return node.With(path[0], value), path[:1+len(inner)]
		}
	case len(path) > 2:
		index := -1
		value = value.Map(func(key string, item jsonv.Value) jsonv.Value {
			index++
			if key == path[1] || value.Kind() == jsonv.KindArray && strconv.Itoa(index) == path[1] {
				item, inner = disableAt(item, path[2:])
			}
			return item
		})
		if inner != nil {
			return node.With(path[0], value), path[:2+len(inner)]
		}
	default:
		return disable(node, path[0]), path[:1]
	}
	return node, nil // an earlier complaint about the same keyword has dealt with it
}

func disable(node jsonv.Value, keyword string) jsonv.Value {
	var members []jsonv.Member
	for key, value := range node.Members() {
		if key == keyword {
			key = "x-" + key
		}
		members = append(members, jsonv.Pair(key, value))
	}
	return jsonv.Object(members...)
}

// fitsStrict reports whether providers can constrain a model to a schema.
func fitsStrict(compiled *schema.Schema, owner string, n *notes) bool {
	problems := compiled.StrictProblems()
	if len(problems) > 0 {
		reason, _, _ := strings.Cut(problems[0].Message, ". ")
		n.addf("%s is not strict here. %s, at %s.", owner, reason, strings.Join(slices.Concat([]string{owner}, problems[0].Path), "."))
	}
	return len(problems) == 0
}
