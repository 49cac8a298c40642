package strict

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scn/stdlib/jsonv"
)

// followedRef is all that the vendors resolve: the root, and its own definitions.
var followedRef = regexp.MustCompile(`^#(/(\$defs|definitions)/[^/]+)?$`)

// reference returns the member that stands for a $ref.
func (r *rewriter) reference(ref string, hasSiblings bool) (string, jsonv.Value) {
	if !followedRef.MatchString(ref) {
		if !slices.Contains(r.hoisted, ref) {
			r.hoisted = append(r.hoisted, ref)
		}
		ref = "#/$defs/" + hoistedName(slices.Index(r.hoisted, ref))
	}
	if r.dialect == OpenAI && hasSiblings { // which may stand beside anyOf, but not beside $ref
		return "anyOf", jsonv.Array(jsonv.Object(jsonv.Pair("$ref", jsonv.String(ref))))
	}
	return "$ref", jsonv.String(ref)
}

func hoistedName(i int) string { return "scn_shared_" + strconv.Itoa(i+1) }

// withHoisted adds a definition for each reference that pointed elsewhere, as zod's do.
func (r *rewriter) withHoisted(form jsonv.Value) jsonv.Value {
	var definitions []jsonv.Member
	for len(definitions) < len(r.hoisted) { // rewriting a target may hoist more
		next := len(definitions)
		target := Resolve(r.source, r.hoisted[next])
		if target.Kind() != jsonv.KindObject {
			r.err = errors.New("a reference that is no path")
		}
		definitions = append(definitions, jsonv.Pair(hoistedName(next), r.schema(target)))
	}
	if definitions == nil {
		return form
	}
	return form.With("$defs", jsonv.Merge(form.Get("$defs"), jsonv.Object(definitions...)))
}

// Resolve returns what a reference's JSON Pointer leads to, or null. A schema's
// shape follows references by it too, so that the nulls which a form invites are read as absent.
func Resolve(root jsonv.Value, ref string) jsonv.Value {
	pointer, err := url.PathUnescape(ref)
	steps := strings.Split(pointer, "/")
	if err != nil || steps[0] != "#" {
		return jsonv.Value{}
	}
	for _, step := range steps[1:] {
		if i, err := strconv.Atoi(step); err == nil && root.Kind() == jsonv.KindArray && i >= 0 && i < root.Len() {
			root = root.Items()[i]
		} else {
			root = root.Get(strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
		}
	}
	return root
}

// recurs reports whether a reference below value leads back to itself. The
// map holds true for references being followed, and false for those found sound.
func recurs(root, value jsonv.Value, following map[string]bool) bool {
	if ref := value.Get("$ref").Text(); ref != "" {
		open, seen := following[ref]
		if open {
			return true
		}
		if !seen {
			following[ref] = true
			if recurs(root, Resolve(root, ref), following) {
				return true
			}
			following[ref] = false
		}
	}
	return slices.ContainsFunc(value.Items(), func(item jsonv.Value) bool { return recurs(root, item, following) })
}
