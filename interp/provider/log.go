package provider

import (
	"slices"
	"time"

	"scn/stdlib/jsonv"
	"scn/stdlib/role"
	"scn/stdlib/trace"
)

// Log collects what a provider did for one role in one trial, failed requests included.
type Log struct {
	Exchanges []Exchange
	// Params holds the settings that were really sent with the trial's first
	// request, under the protocol's names: the body without model, prompts and tools.
	Params jsonv.Value
	Notes  []string
	// PromptTokens is the input count of the latest reply. One that stops
	// growing betrays a server that cuts prompts.
	PromptTokens int64
	// Resent counts the requests that were sent again after the model had begun to answer. Each is a second draw.
	Resent int
}

// Note records, once, a deviation of the server or a hint for the user.
func (l *Log) Note(text string) {
	if !slices.Contains(l.Notes, text) {
		l.Notes = append(l.Notes, text)
	}
}

// Exchange is one HTTP request and its response, as they were on the wire.
type Exchange struct {
	Role     role.Role
	At       time.Time
	URL      string // without credentials and configured query values
	Request  []byte
	Status   int // 0 when no response came
	Response []byte
	// RequestIsJSON and ResponseIsJSON are set where that is known, to spare the record a second look.
	RequestIsJSON, ResponseIsJSON bool
	Elapsed                       trace.Millis
	Error                         string // why the exchange gave no reply, if it did not
}
