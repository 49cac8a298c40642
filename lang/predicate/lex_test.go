package predicate

import (
	"math/rand/v2"
	"testing"
)

func TestTokensAddUpToTheSource(t *testing.T) {
	pieces := []string{"'", `"`, "'''", "`", `\`, "r", "b", "var", ".", "?", "//", " ", "\n", "==", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var source, joined string
		for range random.IntN(12) {
			source += pieces[random.IntN(len(pieces))]
		}
		for _, token := range lex(source) {
			joined += token.text
		}
		if joined != source || reveal(disguise(source)) != source {
			t.Fatalf("%q is read as %q", source, joined)
		}
	}
}

func TestOnlyTheVariableIsDisguised(t *testing.T) {
	for source, want := range map[string]string{
		"var.a + x. var + x.?var + vary": "_v_.a + x. var + x.?var + vary",
		`r'\' + var.a + '\' var'`:        `r'\' + _v_.a + '\' var'`,
		"x.`var` // var\n+ var.a":        "x.`var` // var\n+ _v_.a",
		`br"\" + var.a + """ " var """`:  `br"\" + _v_.a + """ " var """`,
	} {
		if got := disguise(source); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
