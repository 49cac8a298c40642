// Package chatlog finds the conversations in a log, and reads them without the
// headers and keys that were logged with them. It refuses what it cannot read faithfully.
package chatlog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scn/interp/authoring/internal/framework"
	"scn/interp/provider/protocols"
	"scn/interp/provider/transcript"
	"scn/stdlib/trace"
)

// Conversation has at least one turn. The last has no text and no calls if the log stops before that reply.
type Conversation struct {
	*transcript.Transcript
	Place   string // of its last request, as in "line 4"; empty if the log has no other
	History int    // how many of the turns were given to the model, and not played

	traces []string // those of its requests, if they came as telemetry
}

// Parse reads the conversations of a log, in the order of their last requests; there is at least one.
// A line other than 0 takes only the requests that stand on it, and forgives what is wrong elsewhere.
func Parse(text string, line int) ([]*Conversation, error) {
	log := gather(split(text))
	keys := keysAround(log.surroundings)
	conversations, err := log.conversations(line, keys)
	if err != nil {
		return nil, errors.New(keys.mask(err.Error()))
	}
	for _, c := range conversations {
		c.close(keys)
	}
	return conversations, nil
}

func (l *log) conversations(line int, keys masker) ([]*Conversation, error) {
	chosen, err := l.choose(line)
	if err != nil {
		return nil, err
	}
	var all []request
	for _, e := range withoutContinued(chosen) {
		c, err := e.read(keys)
		if err != nil {
			return nil, l.refusal(e, err, line)
		}
		all = append(all, request{c, e.batchID != ""})
	}
	conversations := thread(all)
	if line == 0 && l.unrecorded > 0 {
		conversations[0].notef("The log has traces that asked a model and recorded no messages (%d), which are left out.", l.unrecorded)
	}
	return conversations, l.applyToolRuns(conversations, line, keys)
}

// refusal says where an exchange is, and how to get round it if the log has others.
func (l *log) refusal(e *exchange, err error, line int) error {
	switch {
	case e.place == "":
		return err
	case line == 0 && l.hasRequestApartFrom(e):
		return fmt.Errorf("%s: %w; --line N imports another line", e.place, err)
	}
	return fmt.Errorf("%s: %w", e.place, err)
}

// read reads an exchange, after those that it continues.
func (e *exchange) read(keys masker) (*Conversation, error) {
	messages, err := e.prompt()
	if err != nil {
		return nil, err
	}
	c, err := e.readMessages(messages, keys)
	if err != nil {
		return nil, cmp.Or(e.unread, err)
	}
	last := c.Turns[len(c.Turns)-1]
	ended := transcript.Replied(last) && !slices.ContainsFunc(last.Calls, hasResult)
	switch {
	case ended:
		c, err = e.afterLastReply(c, messages, keys)
	case e.unread != nil:
		err = e.unread
	case e.wordless:
		c.notef("The logged response holds no reply, so the scenario ends before it.")
	case len(e.reply) > 0:
		c, err = e.readMessages(slices.Concat(messages, e.reply), keys)
	}
	if err != nil {
		return nil, err
	}
	return c, e.checkAsides(c, ended, keys)
}

// afterLastReply reads the response to messages that already end with a reply. Mostly the application added the
// reply to its list before logging it, and the response repeats that reply or is something else, such as a grade.
// Only a different reply, in a form that scn knows, is taken to continue a prefilled one.
func (e *exchange) afterLastReply(c *Conversation, messages []transcript.Message, keys masker) (*Conversation, error) {
	text := strings.TrimSpace(keys.mask(e.response.Text()))
	if e.response.IsNull() || text != "" && text == strings.TrimSpace(c.Turns[len(c.Turns)-1].Text) {
		return c, nil
	}
	err := e.unread
	if err == nil && len(e.reply) > 0 {
		if hasReply(c, e.reply, keys) {
			return c, nil
		}
		var longer *Conversation
		if longer, err = e.readMessages(slices.Concat(messages, e.reply), keys); err == nil && holdsReply("response", e.response) {
			return longer, nil
		}
	}
	if err != nil && c.lacksCallIn(keys.maskValue(e.response), true, true) {
		return nil, err
	}
	c.notef("The logged response is left out: the messages already end with a reply.")
	return c, nil
}

func (e *exchange) readMessages(messages []transcript.Message, keys masker) (*Conversation, error) {
	log, masked := keys.maskLog(transcript.Log{Body: e.body, Messages: messages, Frameworks: framework.Readers()})
	read, err := log.Read(readers()...)
	switch {
	case err != nil:
		return nil, err
	case len(read.Gaps) > 0:
		return nil, errors.New(read.Gaps[0])
	case len(read.Turns) == 0:
		return nil, errors.New(`it has no text with the role "user"`)
	}
	read.Notes = slices.Concat(masked, read.Notes, e.notes)
	return &Conversation{Transcript: read, Place: e.place, traces: e.traces}, nil
}

func hasReply(c *Conversation, reply []transcript.Message, keys masker) bool {
	alone, err := new(exchange).readMessages(slices.Concat([]transcript.Message{{Value: said("user", "?")}}, reply), keys)
	return err == nil && slices.ContainsFunc(c.Turns, func(turn trace.Turn) bool {
		sameIDs := slices.EqualFunc(turn.Calls, alone.Turns[0].Calls, func(a, b trace.Call) bool { return a.ID == b.ID || !hasResult(a) })
		return sameIDs && replyKey(turn) == replyKey(alone.Turns[0])
	})
}

func hasResult(call trace.Call) bool { return call.Rejected != trace.NotRun }

func (c *Conversation) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// close adds an empty turn after any last calls, for the model to play. It also masks the notes, which may quote a log's field names.
func (c *Conversation) close(keys masker) {
	if len(c.Turns[len(c.Turns)-1].Calls) > 0 {
		c.Turns = append(c.Turns, trace.Turn{})
	}
	for i, note := range c.Notes {
		c.Notes[i] = keys.mask(note)
	}
}

func readers() (all []transcript.Reader) {
	for _, protocol := range protocols.All() {
		all = append(all, protocol)
	}
	return all
}
