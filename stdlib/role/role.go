// Package role names those on whose behalf scn sends requests. Every request,
// token, cost and error belongs to one of them.
package role

import (
	"fmt"
	"slices"
)

// Role is a part that a model plays in a trial. The zero Role is the model under test.
type Role uint8

// The roles.
const (
	Model     Role = iota // the model under test
	UserModel             // speaks for the user
	Judge                 // grades what the model said
)

// Count is the number of roles, for an array that a Role indexes.
const Count = 3

// All lists the roles.
func All() []Role { return []Role{Model, UserModel, Judge} }

// Supporting lists the roles other than the tested model's.
func Supporting() []Role { return []Role{UserModel, Judge} }

func names() []string { return []string{"model", "user_model", "judge"} }

// String returns the name that records, flags and scn.hcl use.
func (r Role) String() string { return names()[r] }

// MarshalText implements encoding.TextMarshaler.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Role) UnmarshalText(text []byte) error {
	i := slices.Index(names(), string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a role", text)
	}
	*r = Role(i)
	return nil
}

// Player is the model that played a role. The zero Player is nobody.
type Player struct {
	Name  string `json:"name"`  // as the user gave it
	Setup string `json:"setup"` // a hash of its id and its params
}
