package record_test

import (
	"bytes"
	"syscall"
	"testing"

	"scn/interp/provider"
	"scn/interp/results/record"
)

// A limit on the size of files cuts a write short, as a full disk does.
func TestAFullDiskLeavesTheRecordReadable(t *testing.T) {
	m, dir := manifest(3), t.TempDir()
	w := must(record.Create(dir, m))
	defer w.Close()
	size := len(must(w.Append(trialIn(m, 0), nil)))

	var roomy syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size * 5 / 2), Max: roomy.Max}); err != nil {
		t.Skip(err)
	}
	_, wireErr := w.Append(trialIn(m, 1), []provider.Exchange{{Response: make([]byte, size)}})
	line, trialErr := w.Append(trialIn(m, 2), nil)
	_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy)

	if wireErr == nil || trialErr == nil || !bytes.HasSuffix(line, []byte("}\n")) || outcomes(dir) != "0:pass 1:pass" {
		t.Fatalf("got %v, %v, %q and %s", wireErr, trialErr, line, outcomes(dir))
	}
	must(w.Append(trialIn(m, 2), nil))
	if got := outcomes(dir); got != "0:pass 1:pass 2:pass" {
		t.Errorf("with room again: %s", got)
	}
}
