package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"scn/lang/syntax"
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
	dirs, _ := runsIn(runsFolder(project))
	for _, dir := range dirs {
		if info := firstFile(dir); info != nil && !info.ModTime().Before(began) {
			latest, began = dir, info.ModTime()
		}
	}
	if latest == "" {
		return "", fmt.Errorf("there is no run in %s yet; make one with `scn run`, or name a run's folder", runsFolder(project))
	}
	return latest, nil
}

// OpenAll opens each of dirs, which is a run or a folder of runs, such as the
// shards of one. A run in such a folder that cannot be opened is an error.
func OpenAll(dirs ...string) ([]*Run, error) {
	var runs []*Run
	var links []string
	for _, dir := range dirs {
		found, linked := runsIn(dir)
		if holdsTrials(dir) || len(found)+len(linked) == 0 {
			found, linked = []string{dir}, nil
		}
		for _, dir := range found {
			run, err := Open(dir)
			if err != nil {
				return nil, err
			}
			runs = append(runs, run)
		}
		links = append(links, linked...)
	}
	// A link is not followed, since a stranger's could lead to a run of the user's own.
	for _, link := range links {
		if !slices.ContainsFunc(runs, func(run *Run) bool { return SameFile(link, run.Dir) }) {
			return nil, fmt.Errorf("%s is a link to a run, which is followed only if you name it too", link)
		}
	}
	return runs, nil
}

// runsIn lists the folders in folder that hold any file of a run, and apart from them the links to such folders.
func runsIn(folder string) (dirs, links []string) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read holds no runs
	for _, entry := range entries {
		switch dir := filepath.Join(folder, entry.Name()); {
		case firstFile(dir) == nil:
		case entry.IsDir():
			dirs = append(dirs, dir)
		default:
			links = append(links, dir)
		}
	}
	return dirs, links
}

func fileNames() []string { return []string{manifestFile, trialsFile, wireFile} }

// firstFile describes the manifest in dir or, if that is lost, another file of the run. It is nil if there is none.
func firstFile(dir string) fs.FileInfo {
	for _, name := range fileNames() {
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return info
		}
	}
	return nil
}

func isRun(dir string) bool { return exists(filepath.Join(dir, manifestFile)) }

// holdsTrials tells a run's folder from one in which some other file, such as a report, is named like a manifest.
func holdsTrials(dir string) bool { return exists(filepath.Join(dir, trialsFile)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// SameFile reports whether two paths lead to one file or folder that exists.
func SameFile(path, otherPath string) bool {
	info, err := os.Stat(path)
	other, otherErr := os.Stat(otherPath)
	return err == nil && otherErr == nil && os.SameFile(info, other)
}

// IsIn reports whether dir is the run's folder, by whatever name.
func (r *Run) IsIn(dir string) bool { return SameFile(r.Dir, dir) }

// IsPart reports whether path is the place of one of the files of any run.
func IsPart(path string) bool {
	return holdsTrials(filepath.Dir(path)) && slices.Contains(fileNames(), strings.ToLower(filepath.Base(path)))
}

// WasMadeFrom reports whether path is one of the run's scenario or data files.
// Their recorded paths start from the folder in which scn ran, which is not
// recorded, so a file is also known by its name and content.
func (r *Run) WasMadeFrom(path string) bool {
	return slices.ContainsFunc(r.Manifest.Sources, func(source Source) bool {
		return SameFile(path, source.Path) || filepath.Base(path) == filepath.Base(source.Path) && hashOf(path) == source.SHA256
	})
}

// hashOf is empty for what is not a readable text file.
func hashOf(path string) string {
	text, err := syntax.ReadText(path, syntax.MaxDataSize)
	if err != nil {
		return ""
	}
	return SourceHash(text)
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
