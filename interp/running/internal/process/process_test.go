package process

import (
	"strings"
	"testing"
)

func TestAPipeThatIsHeldOpenIsGivenUp(t *testing.T) {
	var kept strings.Builder
	p, err := newPipe(&kept)
	if err != nil {
		t.Fatal(err)
	}
	holder := p.writer // as a process that has left the group would hold it
	defer holder.Close()
	p.writer = nil
	if _, err := holder.WriteString("so far"); err != nil {
		t.Fatal(err)
	}
	p.drain()
	if kept.String() != "so far" {
		t.Errorf("kept %q", kept.String())
	}
}
