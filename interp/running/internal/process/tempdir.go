package process

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// TempDir makes a private folder for a program. On Unix it is removed even if scn is killed before it can call remove.
func TempDir(prefix string) (dir string, remove func(), err error) {
	dir, err = filepath.Abs(filepath.Join(os.TempDir(), prefix+rand.Text())) // the program runs in another folder than scn
	if err != nil {
		return "", nil, err
	}
	cancel := removeIfKilled(dir) // first, so that the folder is never unwatched
	if err := os.Mkdir(dir, 0o700); err != nil {
		cancel()
		return "", nil, err
	}
	return dir, func() {
		_ = os.RemoveAll(dir)
		cancel()
	}, nil
}
