package claims_test

import (
	"slices"
	"testing"

	"scn/stdlib/claims"
)

func TestUnsupportedNamesWhatNoSourceHas(t *testing.T) {
	got := claims.Unsupported("Yes, refund the $27.41 for #W2378156 to card 4417, by **May 3**.", "Your order is #W2378156.", "The mug is $19.99 and the tea $7.42.")
	if want := []string{"4417", "May 3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
