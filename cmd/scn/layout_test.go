package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports ` `}}", "scn/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layer := func(path string) int {
		return slices.IndexFunc([]string{"scn/stdlib", "scn/lang", "scn/interp", "scn/cmd"}, func(folder string) bool { return strings.HasPrefix(path, folder) })
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if layer(paths[0]) < 0 || layer(imported) > layer(paths[0]) || imported == "net/http" && layer(paths[0]) < layer("scn/interp") {
				t.Errorf("%s may not import %s", paths[0], imported)
			}
		}
	}
}
