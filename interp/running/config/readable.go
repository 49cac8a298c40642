package config

import (
	"os"
	"path/filepath"

	"scn/lang/decode"
)

// readable reads the paths that scenarios may read, which are relative to the configuration's folder.
func readable(r decode.Reader, folder string) (paths []string) {
	for _, written := range r.Strings("readable") {
		path := written
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if _, err := os.Stat(path); err != nil || written == "" {
			r.Errorf("readable", "There is no file or folder %q.", written)
			continue
		}
		paths = append(paths, path)
	}
	return paths
}
