package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// group is a part of the tree, with its folders and the other groups that it may import.
type group struct{ name, folders, imports string }

func groups() []group {
	return []group{
		{"stdlib", "stdlib", ""},
		{"lang", "lang", "stdlib"},
		{"leaves", "interp/internal interp/term", "stdlib"},
		{"core", "interp/loop interp/dispatch interp/mock interp/reference interp/verdict interp/judge interp/simulate interp/provider", "stdlib lang leaves"},
		{"authoring", "interp/authoring", "stdlib lang leaves core"},
		{"results", "interp/results", "stdlib lang leaves core"},
		{"running", "interp/running", "stdlib lang leaves core results"},
		{"probing", "interp/probing", "stdlib lang leaves core running"},
		{"cmd", "cmd", "stdlib lang leaves core authoring results running probing"},
	}
}

// groupOf returns the name of a package's group and the groups that it may import, its own among them.
func groupOf(path string) (name string, imports []string) {
	for _, group := range groups() {
		for folder := range strings.FieldsSeq(group.folders) {
			if strings.HasPrefix(path+"/", "scn/"+folder+"/") {
				return group.name, append(strings.Fields(group.imports), group.name)
			}
		}
	}
	return "", nil
}

// listPackages gives, for each package that a pattern names, one of the lists that `go list` knows.
func listPackages(t *testing.T, field string, patterns ...string) map[string][]string {
	t.Helper()
	listing, err := exec.Command("go", append([]string{"list", "-f", "{{.ImportPath}} {{join ." + field + " ` `}}"}, patterns...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		packages[paths[0]] = paths[1:]
	}
	return packages
}

func TestImportsRunOneWay(t *testing.T) {
	for path, imports := range listPackages(t, "Imports", "scn/...") {
		name, allowed := groupOf(path)
		if name == "" {
			t.Errorf("%s is in no group", path)
		}
		for _, imported := range imports {
			if other, _ := groupOf(imported); other != "" && !slices.Contains(allowed, other) {
				t.Errorf("%s may not import %s", path, imported)
			}
		}
	}
}

func TestOfflinePackagesReachNoNetwork(t *testing.T) {
	offline := []string{"scn/stdlib/...", "scn/lang/...", "scn/interp/loop", "scn/interp/results/...", "scn/interp/authoring/..."}
	for path, imports := range listPackages(t, "Imports", offline...) {
		if slices.Contains(imports, "net/http") {
			t.Errorf("%s may not import net/http", path)
		}
	}
	for path, deps := range listPackages(t, "Deps", offline...) {
		if slices.Contains(deps, "scn/interp/provider/transport") {
			t.Errorf("%s may not depend on the transport", path)
		}
	}
}
