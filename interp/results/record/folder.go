package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The files of a run.
const (
	manifestFile = "run.json"
	trialsFile   = "trials.jsonl"
	wireFile     = "wire.jsonl"
	lockFile     = ".lock"
)

func runsFolder(project string) string { return filepath.Join(project, ".scn", "runs") }

// NewDir makes an empty folder for a run under PROJECT/.scn/runs, named for its start.
func NewDir(project string, m *Manifest) (string, error) {
	runs := runsFolder(project)
	if err := os.MkdirAll(runs, 0o777); err != nil {
		return "", err
	}
	ignore := filepath.Join(runs, ".gitignore")
	if _, err := os.Lstat(ignore); err != nil {
		if err := os.WriteFile(ignore, []byte("*\n"), 0o666); err != nil {
			return "", err
		}
	}
	m.stamp()
	base := filepath.Join(runs, m.StartedAt.UTC().Format("20060102-150405"))
	for dir, n := base, 2; ; dir, n = fmt.Sprintf("%s-%03d", base, n), n+1 {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

// Latest returns the run under PROJECT/.scn/runs that began last.
func Latest(project string) (string, error) {
	var latest string
	var began time.Time
	for _, dir := range runsIn(runsFolder(project)) {
		if info, err := os.Stat(filepath.Join(dir, manifestFile)); err == nil && !info.ModTime().Before(began) {
			latest, began = dir, info.ModTime()
		}
	}
	if latest == "" {
		return "", fmt.Errorf("there is no run in %s yet; make one with `scn run`, or name a run's folder", runsFolder(project))
	}
	return latest, nil
}

// OpenAll opens each of dirs, which is a run or a folder of runs, such as the shards of one.
func OpenAll(dirs ...string) ([]*Run, error) {
	var runs []*Run
	for _, dir := range dirs {
		found := []string{dir}
		if !isRun(dir) {
			if inside := runsIn(dir); len(inside) > 0 {
				found = inside
			}
		}
		for _, dir := range found {
			run, err := Open(dir)
			if err != nil {
				return nil, err
			}
			runs = append(runs, run)
		}
	}
	return runs, nil
}

func runsIn(folder string) []string {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read holds no runs
	var dirs []string
	for _, entry := range entries {
		if dir := filepath.Join(folder, entry.Name()); entry.IsDir() && isRun(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func isRun(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, manifestFile))
	return err == nil
}

// Owns reports whether path is one of the run's own files.
func (r *Run) Owns(path string) bool {
	other, err := os.Stat(path)
	return err == nil && slices.ContainsFunc([]string{manifestFile, trialsFile, wireFile}, func(name string) bool {
		own, err := os.Stat(filepath.Join(r.Dir, name))
		return err == nil && os.SameFile(own, other)
	})
}

// openFile opens a file of a run. It refuses links, pipes and devices, by
// which a stranger's record could reach outside its folder or never end.
func openFile(dir, name string, flag int) (*os.File, error) {
	if err := refuseIrregular(dir, name); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(dir, name), flag, 0o666)
}

func refuseIrregular(dir, name string) error {
	path := filepath.Join(dir, name)
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	return nil
}
