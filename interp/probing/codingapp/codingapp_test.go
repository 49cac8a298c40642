package codingapp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
)

// TestRead runs testdata. An archive is a home folder, and its comment holds
// cases: "$ [NAME=VALUE...] APP [MODEL...]", then what is read. Nothing is sent.
// After a base URL that the user set, [+VERSION] is what the app adds to it.
func TestRead(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no archives")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for form, save := range savings() {
			t.Run(filepath.Base(path)+"/"+form, func(t *testing.T) {
				home := t.TempDir()
				for _, file := range archive.Files {
					path := filepath.Join(home, file.Name)
					_ = os.MkdirAll(filepath.Dir(path), 0o700) // the next line tells
					if err := os.WriteFile(path, []byte(save(string(file.Data))), 0o600); err != nil {
						t.Fatal(err)
					}
				}
				for _, c := range strings.Split("\n"+string(archive.Comment), "\n$ ")[1:] {
					command, want, _ := strings.Cut(c, "\n")
					if got := describe(home, strings.Fields(command)); got != strings.TrimSpace(want) {
						t.Errorf("$ %s\n%s\nwant\n%s", command, got, want)
					}
				}
			})
		}
	}
}

func savings() map[string]func(string) string {
	return map[string]func(string) string{
		"plain":        func(text string) string { return text },
		"no last line": strings.TrimSpace,
		"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
	}
}

func describe(home string, words []string) string {
	env := map[string]string{"HOME": home}
	for ; strings.Contains(words[0], "="); words = words[1:] {
		name, value, _ := strings.Cut(words[0], "=")
		if name == "HOME" {
			value = strings.Replace(value, "~", home, 1)
		}
		env[name] = value
	}
	subjects, lines, err := Read(words[0], words[1:], func(name string) string { return env[name] })
	if err != nil {
		lines = append(lines, "error: "+err.Error())
	}
	for _, s := range subjects {
		p := s.Provider
		address := p.BaseURL
		if s.Addressing != nil {
			address += "[+" + s.Addressing.Version + "]"
		}
		line := fmt.Sprintln(p.Protocol, address, p.AuthHeader, "key="+p.Key, p.Headers, p.Query)
		if s.Unusable != nil {
			line = s.Unusable.Error()
		}
		lines = append(lines, p.Name+"/"+s.Model.ID+": "+strings.Join(strings.Fields(strings.ReplaceAll(line, "map[]", "")), " "))
	}
	return filepath.ToSlash(strings.ReplaceAll(strings.Join(lines, "\n"), home, "~"))
}
