package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestReleasedRecord holds today's hashes to those of the first release, which wrote testdata/released/run.
// That folder and the files that it was made from must never be edited.
func TestReleasedRecord(t *testing.T) {
	params := scriptParams("")
	params.Files = []string{"testdata/released.txtar"}
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return os.CopyFS(env.WorkDir, os.DirFS("testdata/released"))
	}
	testscript.Run(t, params)
}
