// Package sandbox reads the files that a scenario names, and only those that
// it may: a stranger's scenario must not be able to send private files to a model.
package sandbox

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"scn/lang/syntax"
)

// ConfigName is the one trusted file, which scenarios may not read.
const ConfigName = "scn.hcl"

// ErrNoFile is the error for a path that leads nowhere.
var ErrNoFile = errors.New("there is no such file")

// Sandbox allows the files below some folders.
type Sandbox struct {
	roots  []string
	config string
}

// New allows what lies below the given folders, except dot-files and the
// configuration: any file named ConfigName, and config if it is named otherwise.
func New(config string, folders ...string) *Sandbox {
	s := &Sandbox{}
	s.config, _ = Identity(config) // one that is not there needs no guarding
	for _, folder := range folders {
		if root, err := Identity(folder); err == nil {
			s.roots = append(s.roots, root)
		}
	}
	return s
}

// Identity returns the one name of a file: absolute, and with no symlinks.
func Identity(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Read returns the text of an allowed file. Errors do not name the file.
func (s *Sandbox) Read(path string, limit int) (string, error) {
	resolved, err := Identity(path)
	if err != nil {
		return "", ErrNoFile
	}
	if s.isConfig(resolved) {
		return "", fmt.Errorf("a scenario may not read %s", filepath.Base(resolved))
	}
	refusal := errors.New("it is outside the scenario's folder. To allow it, list its folder in scn.hcl, as in readable = [\"data\"]")
	for _, root := range s.roots {
		inside, ok := below(root, resolved)
		if !ok {
			continue
		}
		if !slices.ContainsFunc(strings.Split(inside, string(filepath.Separator)), isHidden) {
			return syntax.ReadText(resolved, limit)
		}
		refusal = errors.New("a scenario may not read dot-files or dot-folders")
	}
	return "", refusal
}

// CheckLink refuses a link that leads to anything but a scenario
// file in an allowed folder. A syntax error would print a line of what it leads to.
func (s *Sandbox) CheckLink(path string) error {
	resolved, _ := Identity(path)
	allowed := slices.ContainsFunc(s.roots, func(root string) bool {
		_, ok := below(root, resolved)
		return ok
	})
	if !allowed || s.isConfig(resolved) || isHidden(filepath.Base(resolved)) || !strings.EqualFold(filepath.Ext(resolved), ".hcl") {
		return fmt.Errorf("%s is a link that does not lead to a scenario file in the same folder; name the file itself, or list its folder in readable in %s", path, ConfigName)
	}
	return nil
}

// below returns the way from root to a path, and whether it stays inside root.
func below(root, path string) (inside string, ok bool) {
	inside, err := filepath.Rel(root, path)
	return inside, err == nil && filepath.IsLocal(inside)
}

func (s *Sandbox) isConfig(resolved string) bool {
	return strings.EqualFold(filepath.Base(resolved), ConfigName) || resolved == s.config
}

func isHidden(name string) bool { return len(name) > 1 && name[0] == '.' }
