package record

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"scn/interp/verdict"
	"scn/stdlib/checks"
)

const (
	blockSize = 64 << 10
	maxLine   = 1 << 30 // bytes in a line, or in the manifest
)

// Run is a record that is open for reading. It may still be growing.
type Run struct {
	Dir      string
	Manifest *Manifest
	slots    int // of all shards together
}

// Open reads the manifest of the run in dir.
func Open(dir string) (*Run, error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no run in %s: the folder does not exist", dir)
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name the folder of a run", dir)
	}
	file, err := openFile(dir, manifestFile, os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no run in %s: it has no %s", dir, manifestFile)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxLine))
	if err != nil {
		return nil, err
	}
	text = bytes.TrimPrefix(text, []byte(byteOrderMark))
	run := &Run{Dir: dir, Manifest: &Manifest{Plans: make([]Plan, 0, gjson.GetBytes(text, "plans.#").Int())}} // a large list is costly to grow
	err = decode(text, run.Manifest)
	if err == nil {
		run.slots, err = run.Manifest.size()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	run.Manifest.shareWithVariants()
	run.Manifest.shareCheckNames()
	return run, nil
}

// ByStart returns runs in the order in which they began.
func ByStart(runs []*Run) []*Run {
	return slices.SortedStableFunc(slices.Values(runs), func(a, b *Run) int { return a.Manifest.StartedAt.Compare(b.Manifest.StartedAt) })
}

// An editor may have put this at the start of a file.
const byteOrderMark = "\ufeff"

// decode looks at the format first, since a newer one need not fit our types.
func decode(text []byte, into any) error {
	format := gjson.GetBytes(text, "format")
	if format.Int() > Format {
		return fmt.Errorf("this is record format %d, and this scn reads only up to format %d; upgrade scn", format.Int(), Format)
	}
	if err := json.Unmarshal(text, into, lenient()); err != nil {
		return fmt.Errorf("the record is damaged: %w", err)
	}
	if format.Int() < 1 {
		return errors.New("this is not a record of scn: it has no format version")
	}
	return nil
}

// History yields every trial in the order written, with those that a resumed
// run has since replaced. A torn last line is passed over. An error ends it.
func (r *Run) History() iter.Seq2[*Trial, error] {
	return r.read(func(file *os.File) iter.Seq2[line, error] { return readLines(file, Span{Length: math.MaxInt64}) })
}

// Trials yields the current trial of each slot, in the order of the slots. It
// holds one at a time. A torn last line is passed over. An error ends it.
func (r *Run) Trials() iter.Seq2[*Trial, error] {
	return r.read(func(file *os.File) iter.Seq2[line, error] { return linesBySlot(file, false) })
}

// Draws is Trials, with the errors that each trial replaced before it. A draw appears
// once: a Rescored line takes the place of the one that it repeats, and loses that mark.
func (r *Run) Draws() iter.Seq2[[]*Trial, error] {
	return func(yield func([]*Trial, error) bool) {
		var draws []*Trial
		for trial, err := range r.read(func(file *os.File) iter.Seq2[line, error] { return linesBySlot(file, true) }) {
			if err != nil {
				yield(nil, err)
				return
			}
			if len(draws) > 0 && draws[0].Slot != trial.Slot {
				if !yield(draws, nil) {
					return
				}
				draws = nil
			}
			if trial.Rescored {
				draws = slices.DeleteFunc(draws, func(earlier *Trial) bool { return earlier.StartedAt.Equal(trial.StartedAt) })
				trial.Rescored = false
			}
			draws = append(draws, trial)
		}
		if len(draws) > 0 {
			yield(draws, nil)
		}
	}
}

func (r *Run) read(lines func(*os.File) iter.Seq2[line, error]) iter.Seq2[*Trial, error] {
	return func(yield func(*Trial, error) bool) {
		file, err := openFile(r.Dir, trialsFile, os.O_RDONLY)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) { // the run died before it made the file
				yield(nil, err)
			}
			return
		}
		defer file.Close()
		for line, err := range lines(file) {
			var trial *Trial
			if err == nil {
				trial, err = r.parse(line.text)
			}
			if err != nil {
				yield(nil, fmt.Errorf("%s:%d: %w", file.Name(), line.number, err))
				return
			}
			if !yield(trial, nil) {
				return
			}
		}
	}
}

func (r *Run) parse(text []byte) (*Trial, error) {
	t := &Trial{Slot: -1}
	if err := decode(text, t); err != nil {
		return nil, err
	}
	switch {
	case t.Slot < 0 || t.Slot >= r.slots || !r.Manifest.Shard.holds(t.Slot):
		return nil, fmt.Errorf("the record is damaged: the run has no slot %d", t.Slot)
	case t.Outcome != verdict.Pass && t.Outcome != verdict.Fail && t.Outcome != verdict.Error:
		return nil, fmt.Errorf("the record is damaged: %q is not an outcome", t.Outcome)
	case (t.Outcome == verdict.Error) != (t.Error != nil):
		return nil, errors.New("the record is damaged: the outcome and the error disagree")
	}
	for _, check := range t.Checks {
		if check.Status != checks.Pass && check.Status != checks.Fail && check.Status != checks.Blocked {
			return nil, fmt.Errorf("the record is damaged: %q is not the status of a check", check.Status)
		}
	}
	return t, nil
}

// line is a line of a file. Its text is valid until the next one is read.
type line struct {
	number int
	span   Span
	text   []byte
}

// torn reports whether a crash cut this last line short. One that lacks only its
// newline is whole. One with a carriage return is not ours, and must not be dropped.
func torn(text []byte) bool {
	return !bytes.ContainsRune(text, '\r') && !jsontext.Value(bytes.TrimPrefix(text, []byte(byteOrderMark))).IsValid(lenient())
}

// readLines yields the lines in a part of file that are whole and not blank.
func readLines(file *os.File, part Span) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		scanner := bufio.NewScanner(io.NewSectionReader(file, part.Offset, part.Length))
		scanner.Buffer(make([]byte, min(part.Length, blockSize)), maxLine)
		scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
			if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
				return end, data[:end], nil
			}
			if atEOF && !torn(data) {
				return len(data), data, nil
			}
			return 0, nil, nil
		})
		number, end := 1, part.Offset
		for ; scanner.Scan(); number++ {
			end += int64(len(scanner.Bytes()))
			text := bytes.TrimPrefix(scanner.Bytes(), []byte(byteOrderMark))
			span := Span{end - int64(len(text)), int64(len(text))}
			if len(bytes.TrimSpace(text)) > 0 && !yield(line{number, span, text}, nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(line{number: number}, err)
		}
	}
}

// linesBySlot finds the last line of each slot, or all its lines, and then reads them in the order of the slots.
func linesBySlot(file *os.File, withReplaced bool) iter.Seq2[line, error] {
	type place struct {
		slot   int64
		number int
		span   Span
	}
	return func(yield func(line, error) bool) {
		var places []place
		for l, err := range readLines(file, Span{Length: math.MaxInt64}) {
			slot := gjson.GetBytes(l.text, "slot")
			if err != nil || slot.Type != gjson.Number {
				yield(l, err) // parsing it says what is wrong
				return
			}
			places = append(places, place{slot.Int(), l.number, l.span})
		}
		slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(a.slot, b.slot) })
		var buffer []byte
		for i, at := range places {
			if isReplaced := i+1 < len(places) && places[i+1].slot == at.slot; isReplaced && !withReplaced {
				continue
			}
			buffer = slices.Grow(buffer[:0], int(at.span.Length))
			l := line{at.number, at.span, buffer[:at.span.Length]}
			if _, err := file.ReadAt(l.text, l.span.Offset); !yield(l, err) {
				return
			}
		}
	}
}
