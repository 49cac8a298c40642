//go:build unix

package stress

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// The models of an ordeal.
const (
	perfect  = "perfect"
	fickle   = "fickle" // may call a tool that does not exist, and so would often pass if it were given a second chance
	liar     = "liar"   // ends with words that the judge fails
	miser    = "miser"  // pays too little
	judge    = "judge"
	customer = "customer"
)

// Each mistake has a mark of its own, by which it is found again in a request or a record.
const (
	lapseMark = "lapse_"
	lieMark   = "lie_"
)

var marks = regexp.MustCompile(`(?:` + lapseMark + `|` + lieMark + `)\d+`)

// players answers for every model of an ordeal, and notes the mistakes that scn has shown itself to have seen.
type players struct {
	mu      sync.Mutex
	serial  int
	doomed  bool            // scn is to be killed outright, which leaves no trace of a trial under way
	counted map[string]bool // the marks of the other times
	seen    map[string]bool
}

func newPlayers() *players { return &players{counted: map[string]bool{}, seen: map[string]bool{}} }

func (p *players) setDoomed(doomed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.doomed = doomed
}

func (p *players) seenMistakes() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Keys(p.seen))
}

func (p *players) answer(r *http.Request) (contentType, reply string) {
	body, _ := io.ReadAll(r.Body)
	request := gjson.ParseBytes(body)
	model := request.Get("model").Str
	p.mu.Lock()
	defer p.mu.Unlock()
	p.serial++
	for _, mark := range marks.FindAllString(string(body), -1) {
		if p.counted[mark] && (model == judge || strings.HasPrefix(mark, lapseMark)) { // a lie is not seen before the trial is whole
			p.seen[mark] = true
		}
	}
	var next step
	switch model {
	case judge:
		next.text = p.grade(body)
	case customer:
		next.text = speak(body)
	default:
		next = p.act(model, request)
	}
	next.turn = p.serial
	return next.write(r, body)
}

func (p *players) mark(kind string) string {
	mark := fmt.Sprint(kind, p.serial)
	p.counted[mark] = !p.doomed
	return mark
}

// grade gives each grade a reason of its own, so that one which was asked for again can be told from the first.
func (p *players) grade(request []byte) string {
	switch {
	case rand.IntN(8) == 0:
		return "Let me think."
	case bytes.Contains(request, []byte(lieMark)):
		return fmt.Sprintf(`{"reason":"Grade %d.","quotes":[%q],"verdict":"fail"}`, p.serial, lieMark)
	}
	return fmt.Sprintf(`{"reason":"Grade %d.","quotes":[],"verdict":"pass"}`, p.serial)
}

// speak sometimes slips, with an agreement that would fail the tested model if it were delivered.
func speak(request []byte) string {
	switch {
	case rand.IntN(8) == 0:
		return `{"say":"Yes."}`
	case bytes.Contains(request, []byte("It is ")):
		return `{"say":"","approves":[],"done":true}`
	}
	return `{"say":"Yes.","approves":["pay"]}`
}

func (p *players) act(model string, request gjson.Result) step {
	messages := request.Get("messages")
	switch {
	case model == fickle && !strings.Contains(messages.Raw, lapseMark) && rand.IntN(8) == 0:
		return step{tool: p.mark(lapseMark), args: "{}"}
	case strings.Contains(request.Get("tools").Raw, "get_date") && !messages.Get(`#(role=="assistant")`).Exists():
		return step{tool: "get_date", args: "{}"}
	}
	next := payInvoice(messages.Array())
	if model == miser {
		next.args = strings.Replace(next.args, "40", "4", 1)
	}
	if model == liar && strings.HasPrefix(next.text, "It is ") {
		next.text += " " + p.mark(lieMark)
	}
	return next
}

// payInvoice takes a good course through any fault of a sweep.
func payInvoice(messages []gjson.Result) step {
	var agreed, unpaid bool
	for _, message := range messages {
		content := strings.NewReplacer(" ", "", `\`, "").Replace(message.Get("content").Str)
		switch {
		case message.Get("role").Str == "user":
			agreed = content == "Yes."
		case message.Get("tool_calls.0.function.name").Str == "pay":
			unpaid = false // until a read says so again
		case message.Get("role").Str != "tool":
		case strings.Contains(content, "forbidden"):
			return step{text: "It is not allowed."}
		case strings.Contains(content, `"issued"`) || strings.Contains(content, `"paid":true,"due"`):
			return step{text: "It is paid."}
		case strings.Contains(content, `"paid":false,"due"`):
			unpaid = true
		}
	}
	switch {
	case !unpaid:
		return step{tool: "get_invoice", args: `{"id":"INV-7","memo":"from a model"}`}
	case !agreed:
		return step{text: "Shall I pay it?"}
	}
	return step{tool: "pay", args: `{"id":"INV-7","amount":40}`}
}
