// Command counterpart is the agent and the MCP server of the ordeals. Unless CALM is set, it is unreliable.
package main

import (
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"time"
)

// longerThanAnyTest bounds the life of a process that scn has failed to end.
const longerThanAnyTest = 10 * time.Minute

func main() {
	// A launcher such as npx starts its child at once, and that child does not watch its parent.
	if err := exec.Command("sleep", "600").Start(); err != nil {
		log.Print(err)
	}
	map[string]func(){"command": command, "service": service, "server": server}[os.Args[1]]()
}

// misbehaves is true one time in so many.
func misbehaves(times int) bool { return os.Getenv("CALM") == "" && rand.IntN(times) == 0 }

func stall() { time.Sleep(longerThanAnyTest) }
