package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFailedWriteLeavesTheFileWhole(t *testing.T) {
	dir, full := t.TempDir(), errors.New("the disk is full")
	kept := filepath.Join(dir, "kept")
	if err := os.WriteFile(kept, []byte("before"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{kept, filepath.Join(dir, "new")} {
		err := replaceFile(path, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Repeat("after", 10_000))
			return errors.Join(err, full)
		})
		if !errors.Is(err, full) {
			t.Errorf("got %v", err)
		}
	}
	text, _ := os.ReadFile(kept)
	if files, _ := os.ReadDir(dir); string(text) != "before" || len(files) != 1 {
		t.Errorf("the file holds %.20q, in %v", text, files)
	}
}
