// Package group sorts items into groups, and keeps the order in which they came.
package group

// By splits items by key.
func By[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		place, known := places[k]
		if !known {
			place = len(groups)
			places[k] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// Names names each of items, and drops the repeats.
func Names[T any](items []T, name func(T) string) []string {
	var names []string
	seen := map[string]bool{}
	for _, item := range items {
		if n := name(item); !seen[n] {
			names, seen[n] = append(names, n), true
		}
	}
	return names
}

// Spread picks at most so many items, evenly from the first to the last. most must be 2 or more.
func Spread[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	picked := make([]T, most)
	for i := range picked {
		picked[i] = items[i*(len(items)-1)/(most-1)]
	}
	return picked
}
