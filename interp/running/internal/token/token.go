// Package token runs a provider's api_key_command.
package token

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"scn/interp/internal/secret"
	"scn/interp/running/internal/process"
)

const longestOutput = 64 << 10

var (
	oneToken = regexp.MustCompile(`^[!-~]+$`)
	longWord = regexp.MustCompile(`[\w.~+=-]{24,}`)
)

// Command is a program that prints a token.
type Command struct {
	Words   []string // the program and its arguments
	Dir     string   // where it runs
	Timeout time.Duration
}

// Run returns what the program prints. An error quotes neither that nor an
// argument, but it may quote the standard error, so it must still be scrubbed.
func (c Command) Run(ctx context.Context) (string, error) {
	path, err := process.Find(c.Words[0], c.Dir)
	if err != nil {
		return "", fmt.Errorf("api_key_command: %w", err)
	}
	limited, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	command := exec.Command(path, c.Words[1:]...)
	command.Dir = c.Dir
	var stdout, stderr output
	err = process.Run(limited, command, &stdout, &stderr)

	token := strings.TrimSpace(stdout.String())
	var problem string
	switch {
	case err != nil && ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && limited.Err() != nil:
		problem = fmt.Sprintf("had not ended after %s. It cannot ask for input, so sign in first", c.Timeout)
	case err != nil:
		problem = fmt.Sprintf("failed (%v)", err)
	case token == "" && !stdout.tooLong:
		problem = "printed no token on its standard output"
	case !oneToken.MatchString(token) || stdout.tooLong:
		problem = "printed more than a token. It must print the token alone, with no spaces or JSON around it"
	default:
		return token, nil
	}
	message := fmt.Sprintf("api_key_command: %s %s", c.Words[0], problem)
	if said := withoutTokens(stderr.String(), token); said != "" && !stderr.tooLong {
		message += ". It said: " + said
	}
	return "", errors.New(message)
}

// withoutTokens masks what a failed program also wrote to its standard output, and any word that looks like a token.
func withoutTokens(stderr, stdout string) string {
	stderr = secret.New(strings.Fields(stdout)...).Content(strings.TrimSpace(stderr))
	return longWord.ReplaceAllStringFunc(stderr, func(word string) string {
		if strings.ContainsAny(word, "0123456789") {
			return secret.Mask
		}
		return word
	})
}

// output keeps what a program prints, up to a limit.
type output struct {
	kept    []byte
	tooLong bool
}

func (o *output) Write(p []byte) (int, error) {
	if len(o.kept)+len(p) > longestOutput {
		o.tooLong = true
	} else {
		o.kept = append(o.kept, p...)
	}
	return len(p), nil
}

func (o *output) String() string { return string(o.kept) }
