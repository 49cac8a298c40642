package lang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"scn/lang/eval"
	"scn/lang/schema"
	"scn/stdlib/jsonv"
)

// sampleIndex looks into samples, and keeps only one of those that have the same keys and types. So a
// table of many records costs as little as one record, once it has been read. One index serves a whole file.
type sampleIndex map[jsonv.Value][]jsonv.Value // the distinct items of each large list or object

func (x sampleIndex) follow(samples []jsonv.Value, steps hcl.Traversal) []jsonv.Value {
	for _, step := range steps {
		samples = x.member(samples, eval.Key(step))
	}
	return samples
}

// member returns what the samples have under a key, which may be schema.AnyKey. Any item of a list may be at any index.
func (x sampleIndex) member(samples []jsonv.Value, key string) (found []jsonv.Value) {
	for _, sample := range samples {
		if sample.IsNull() {
			found = append(found, sample)
		} else if key == schema.AnyKey || sample.Kind() == jsonv.KindArray {
			found = append(found, x.items(sample)...)
		} else if value, ok := sample.Lookup(key); ok {
			found = append(found, value)
		} else if value, ok := sample.Lookup(schema.AnyKey); ok {
			found = append(found, value)
		}
	}
	return distinctSamples(found)
}

// members is member for any key.
func (x sampleIndex) members(samples []jsonv.Value) []jsonv.Value {
	return x.member(samples, schema.AnyKey)
}

func (x sampleIndex) items(sample jsonv.Value) []jsonv.Value {
	if sample.Size() < largeSample {
		return sample.Items()
	}
	if x[sample] == nil {
		x[sample] = distinctSamples(sample.Items())
	}
	return x[sample]
}

// largeSample is the size in bytes from which a sample is not read through to compare it. It is like another only if it is that very value.
const largeSample = 4 << 10

func distinctSamples(samples []jsonv.Value) (distinct []jsonv.Value) {
	if len(samples) < 2 {
		return samples
	}
	seen := map[jsonv.Value]bool{}
	for _, sample := range samples {
		key := sample
		if sample.Size() < largeSample {
			key = jsonv.String(outline(sample))
		}
		if !seen[key] {
			distinct, seen[key] = append(distinct, sample), true
		}
	}
	return distinct
}

// outline is the same for two values with the same keys and types, whatever the lengths of their lists.
func outline(value jsonv.Value) string {
	parts := make([]string, len(value.Items()))
	for i, item := range value.Items() {
		if parts[i] = outline(item); value.Kind() == jsonv.KindObject {
			parts[i] = strconv.Quote(value.Keys()[i]) + parts[i]
		}
	}
	return strconv.Itoa(int(value.Kind())) + "(" + strings.Join(slices.Compact(parts), "") + ")"
}
