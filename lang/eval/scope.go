package eval

import "scn/stdlib/jsonv"

// Scope is an immutable chain of named values. The nil Scope is empty.
type Scope struct {
	parent   *Scope
	name     string
	value    jsonv.Value
	deferred Deferred // may be nil
}

// Deferred computes a member of an object when it is read. For a key that is not its own it reports false.
type Deferred func(key string) (value jsonv.Value, err *Error, ok bool)

// With returns a scope that also has name.
func (s *Scope) With(name string, value jsonv.Value) *Scope {
	return &Scope{parent: s, name: name, value: value}
}

// WithDeferred returns a scope in which an object has more members. They can be read only as NAME.KEY.
func (s *Scope) WithDeferred(name string, members Deferred) *Scope {
	object, _ := s.Lookup(name)
	return &Scope{s, name, object, members}
}

// Over returns a scope with the names of both, in which those of s hide those of below.
func (s *Scope) Over(below *Scope) *Scope {
	if s == nil {
		return below
	}
	return &Scope{s.parent.Over(below), s.name, s.value, s.deferred}
}

// Lookup returns the innermost value of name.
func (s *Scope) Lookup(name string) (jsonv.Value, bool) {
	if found := s.find(name); found != nil {
		return found.value, true
	}
	return jsonv.Value{}, false
}

func (s *Scope) find(name string) *Scope {
	for s != nil && s.name != name {
		s = s.parent
	}
	return s
}

// Names lists what the scope has.
func (s *Scope) Names() []string {
	if s == nil {
		return nil
	}
	return append(s.parent.Names(), s.name)
}
