package wire

// Unusable is why a response that reported no error still gave no turn.
type Unusable struct {
	Reason    string
	Hint      string
	Transient bool // another try may well succeed
	Cut       bool // the stream ended before the reply did
}

// Cut is a stream that ended before the protocol's last event.
func Cut() *Unusable {
	return &Unusable{Reason: "the stream ended before the reply did", Transient: true, Cut: true}
}

// Foreign is a response that lacks the field which every reply of the protocol has.
func Foreign(field string) *Unusable {
	return &Unusable{Reason: "the response has no " + field, Hint: checkProtocol}
}

const checkProtocol = "check that the base URL serves this protocol"

// Blank is a reply with no sign that a model ever ran.
func Blank() *Unusable {
	return &Unusable{Reason: "the reply has neither content nor a known finish reason", Transient: true}
}

// Aborted is a reply that the server gave up on, for the reason that it names.
func Aborted(reason string) *Unusable {
	return &Unusable{Reason: "the server ended the reply with " + reason, Transient: true}
}
