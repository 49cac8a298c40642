package record

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"scn/interp/provider"
)

// Writer adds trials to a run, which it keeps locked until Close.
type Writer struct {
	lock         *flock.Flock
	trials, wire journal
	buffers      sync.Pool // of *[]byte, for wire lines
}

// Create starts a run in dir, which must be empty or absent. It fills in the
// manifest's Format, and its ID and StartedAt where they are unset.
func Create(dir string, m *Manifest) (*Writer, error) {
	m.stamp()
	if _, err := m.size(); err != nil {
		return nil, err
	}
	manifest, err := json.Marshal(m, lenient(), json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	// Once so that a folder of other things gains no lock file, and once more under the lock.
	if err := refuseOccupied(dir); err != nil {
		return nil, err
	}
	return startWriting(dir, func() error {
		if err := refuseOccupied(dir); err != nil {
			return err
		}
		return writeManifest(dir, append(manifest, '\n'))
	})
}

func (m *Manifest) stamp() {
	m.Format = Format
	if m.ID == "" {
		m.ID = rand.Text()
	}
	if m.StartedAt.IsZero() {
		m.StartedAt = time.Now().UTC()
	}
}

// draftFile holds the manifest until it is whole.
const draftFile = "." + manifestFile

func refuseOccupied(dir string) error {
	if isRun(dir) {
		return fmt.Errorf("%s already holds a run; choose another folder, or continue it with --resume", dir)
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != lockFile && entry.Name() != draftFile {
			return fmt.Errorf("%s is not empty; a run needs a folder of its own", dir)
		}
	}
	return err
}

func writeManifest(dir string, manifest []byte) error {
	draft, err := openFile(dir, draftFile, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = draft.Write(manifest)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), filepath.Join(dir, manifestFile))
}

// startWriting locks dir, calls prepare, and opens the run's files.
func startWriting(dir string, prepare func() error) (*Writer, error) {
	if err := refuseIrregular(dir, lockFile); err != nil {
		return nil, err
	}
	w := &Writer{lock: flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o666))}
	w.buffers.New = func() any { return new([]byte) }
	if locked, err := w.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another scn is writing the run in %s", dir)
	}
	err := prepare()
	if err == nil {
		err = errors.Join(w.trials.open(dir, trialsFile), w.wire.open(dir, wireFile))
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Append records a trial and its exchanges, and sets t.Wire. It is safe for
// many goroutines. When it returns, killing the process loses nothing.
//
// The trial's line is returned even when it could not be written. The record
// then stays readable, and holds the trial if only the exchanges found no room.
func (w *Writer) Append(t *Trial, wire []provider.Exchange) (line []byte, err error) {
	buffer := w.buffers.Get().(*[]byte)
	*buffer = appendWire((*buffer)[:0], t.Slot, wire)
	span, wireErr := w.wire.append(*buffer)
	w.buffers.Put(buffer)

	t.Format, t.Wire = Format, span
	line, err = t.Line()
	if err != nil {
		return nil, err
	}
	_, err = w.trials.append(line)
	if err != nil {
		return line, err
	}
	return line, wireErr
}

// Close closes the run's files and unlocks it.
func (w *Writer) Close() error {
	return errors.Join(w.trials.close(), w.wire.close(), w.lock.Close())
}

// journal is a file that grows by whole lines only.
type journal struct {
	mu   sync.Mutex
	file *os.File
	size int64
}

// open finds the end of the last whole line. What a crash left after it is cut off.
func (j *journal) open(dir, name string) (err error) {
	j.file, err = openFile(dir, name, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return err
	}
	for line, err := range readLines(j.file, Span{Length: math.MaxInt64}) {
		if err != nil {
			return err
		}
		j.size = line.span.Offset + line.span.Length
		if !bytes.HasSuffix(line.text, []byte("\n")) {
			_, err := j.append([]byte("\n"))
			return err
		}
	}
	return j.file.Truncate(j.size)
}

func (j *journal) append(lines []byte) (Span, error) {
	if len(lines) == 0 {
		return Span{}, nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if _, err := j.file.WriteAt(lines, j.size); err != nil {
		_ = j.file.Truncate(j.size) // if this fails too, what is left reads as a torn line
		return Span{}, err
	}
	span := Span{j.size, int64(len(lines))}
	j.size += span.Length
	return span, nil
}

func (j *journal) close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file == nil {
		return nil
	}
	err := j.file.Close()
	j.file = nil
	return err
}
