// Package suite embeds the bundled scenarios, which users name as std:NAME or std:all.
package suite

import (
	"embed"
	"strings"
)

// Prefix marks the name of a bundled scenario where a path is expected.
const Prefix = "std:"

//go:embed *.hcl
var files embed.FS

// Names lists the bundled scenarios, each with its Prefix.
func Names() (names []string) {
	entries, _ := files.ReadDir(".") // the root of an embedded folder is always there
	for _, entry := range entries {
		names = append(names, Prefix+strings.TrimSuffix(entry.Name(), ".hcl"))
	}
	return names
}

// Source returns the file of a scenario that Names lists.
func Source(name string) (text string, ok bool) {
	name, bundled := strings.CutPrefix(name, Prefix)
	data, err := files.ReadFile(name + ".hcl")
	return string(data), bundled && err == nil
}
