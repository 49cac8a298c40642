package main

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// replaceFile makes or replaces the file at path, with what write gives. A
// failure, such as a full disk, leaves the file as it was. A device or a pipe is simply written to.
func replaceFile(path string, write func(io.Writer) error) error {
	var err error
	if target, ok := renameTarget(path); ok {
		err = writeAndRename(target, write)
	} else {
		err = writeInPlace(path, write)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// renameTarget follows links to the regular file that path names or will name, if there is one.
func renameTarget(path string) (target string, ok bool) {
	if strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/") { // whoever holds the descriptor would not see a new file
		return "", false
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return path, true
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", false
	}
	info, err := os.Stat(target)
	return target, err == nil && info.Mode().IsRegular()
}

func writeAndRename(path string, write func(io.Writer) error) error {
	draft := filepath.Join(filepath.Dir(path), ".scn-"+rand.Text())
	defer os.Remove(draft)
	err := writeDraft(draft, path, write)
	if trouble, ok := errors.AsType[*fs.PathError](err); ok && trouble.Path == draft {
		return trouble.Err // the draft's name would mean nothing to the user
	} else if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// writeDraft gives the draft the permissions of the original, if that exists, before it holds anything.
func writeDraft(draft, original string, write func(io.Writer) error) error {
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if info, err := os.Stat(original); err == nil {
		if err := file.Chmod(info.Mode().Perm()); err != nil {
			return errors.Join(err, file.Close())
		}
	}
	return writeAndClose(file, write)
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	return writeAndClose(file, write)
}

func writeAndClose(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	return cmp.Or(write(buffered), buffered.Flush(), file.Close())
}

// writeNewFile never replaces a file, and leaves none half written.
func writeNewFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
