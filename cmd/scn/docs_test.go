package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```$")
	commandLine = regexp.MustCompile("(?m)(?:^|run: |`)(?:go run \\./cmd/)?scn ([a-z][^`#|>\n]*)")
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

// TestManual follows each page as a reader would (see reader_test.go), and checks the commands and links in its text.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(pages, "../../README.md", "../../CONTRIBUTING.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkCommands(t, string(page))
			checkLinks(t, path, string(page))
			newReader(t).follow(string(page))
		})
	}
}

// checkCommands holds that every command and flag on a page exists, also in the lines that need a model.
func checkCommands(t *testing.T, page string) {
	for _, found := range commandLine.FindAllStringSubmatch(page, -1) {
		root := (&app{}).rootCommand()
		root.InitDefaultCompletionCmd()
		root.InitDefaultHelpCmd()
		command, args, err := root.Find(strings.Fields(found[1]))
		if err == nil {
			command.InitDefaultHelpFlag()
			err = command.ParseFlags(args)
		}
		_, noValue := errors.AsType[*pflag.ValueRequiredError](err)
		if _, placeholder := errors.AsType[*pflag.InvalidValueError](err); err != nil && !noValue && !placeholder {
			t.Errorf("scn %s: %v", found[1], err)
		}
	}
}

func checkLinks(t *testing.T, path, page string) {
	for _, found := range link.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		target := path
		if found[1] != "" {
			target = filepath.Join(filepath.Dir(path), found[1])
		}
		if _, err := os.Stat(target); err != nil || found[2] != "" && !slices.Contains(anchors(target), found[2]) {
			t.Errorf("the link to %s#%s leads nowhere", found[1], found[2])
		}
	}
}

func anchors(path string) (names []string) {
	text, _ := os.ReadFile(path)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(string(text), -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}
