package agent

import (
	"context"
	"net"
	"os"
	"os/exec"
	"sync"
	"testing"
)

// A port that answers is taken for the service, whose first message is then dropped as if it had crashed.
func TestAReservedPortIsSilentWhileProgramsStart(t *testing.T) {
	var starters sync.WaitGroup
	defer starters.Wait()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	for range 4 {
		starters.Go(func() {
			for ctx.Err() == nil {
				_ = exec.Command(os.Args[0], "-test.run=^$").Run()
			}
		})
	}
	var ports Ports
	answered := 0
	for range 3000 {
		port, err := ports.reserve()
		if err != nil {
			t.Fatal(err)
		}
		if connection, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			connection.Close()
			answered++
		}
		ports.release(port)
	}
	if answered > 1 { // another test's server may take one by chance
		t.Errorf("%d ports answered, though no service had started", answered)
	}
}
