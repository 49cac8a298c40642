package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The largest files that are read, in bytes.
const (
	MaxSourceSize = 8 << 20
	MaxDataSize   = 32 << 20
)

// ReadText reads a file of at most limit bytes as text: UTF-8, or UTF-16 with
// a byte order mark. The result has no mark and LF line ends, so a file gives
// the same prompts and hashes on every system. Errors do not name the file.
func ReadText(path string, limit int) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return "", err
	}
	return DecodeText(data, limit)
}

// DecodeText is ReadText for bytes that are already in memory.
func DecodeText(data []byte, limit int) (string, error) {
	if len(data) > limit {
		return "", fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // BOMOverride would go on without validating
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if nul := bytes.IndexByte(text, 0); nul >= 0 {
		text, err = text[:nul], encoding.ErrInvalidUTF8
	}
	if err != nil {
		return "", fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", bytes.Count(text, []byte("\n"))+1)
	}
	lineEnd := "\r\n"
	if !bytes.Contains(text, []byte("\n")) {
		lineEnd = "\r" // as in a spreadsheet's "CSV (Macintosh)"
	}
	return string(bytes.ReplaceAll(text, []byte(lineEnd), []byte("\n"))), nil
}
