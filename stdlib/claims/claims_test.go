package claims_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scn/stdlib/claims"
	"scn/stdlib/jsonv"
)

// example is a reply from testdata, and what came before it.
type example struct {
	place   string
	earlier []message
	reply   string
	want    []string
}

// message is one step of a conversation. Its kind is data, fault, user or said.
type message struct{ kind, text string }

func examples(t testing.TB) (all []example) {
	marked := regexp.MustCompile(`«(.*?)»`)
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var earlier []message
		for i, line := range strings.Split(string(content), "\n") {
			switch kind, text, _ := strings.Cut(strings.ReplaceAll(line, `\n`, "\n"), " "); kind {
			case "", "#":
			case "==":
				earlier = nil
			case "data", "fault", "user", "said":
				earlier = append(earlier, message{kind, text})
			default:
				e := example{place: fmt.Sprintf("%s:%d", path, i+1), earlier: earlier, reply: marked.ReplaceAllString(text, "$1")}
				for _, found := range marked.FindAllStringSubmatch(text, -1) {
					e.want = append(e.want, found[1])
				}
				if kind != "pass" && kind != "fail" || (kind == "fail") != (e.want != nil) {
					t.Fatalf("%s is neither a pass with no marks nor a fail with some", e.place)
				}
				all = append(all, e)
			}
		}
	}
	return all
}

// follow takes in a conversation, and returns the findings in its replies.
func follow(known *claims.Knowledge, messages ...message) (written []string) {
	for _, m := range messages {
		switch m.kind {
		case "data":
			known.Learn(jsonv.String(m.text))
		case "fault":
			known.Overhear(jsonv.String(m.text))
		case "user":
			known.Hear(jsonv.String(m.text))
		case "said":
			for _, finding := range known.Check(m.text) {
				written = append(written, finding.Written)
			}
		}
	}
	return written
}

// findings returns those of a reply that follows some messages.
func findings(earlier []message, reply string) []string {
	var known claims.Knowledge
	follow(&known, earlier...)
	return follow(&known, message{"said", reply})
}

func TestExamples(t *testing.T) {
	for _, e := range examples(t) {
		if got := findings(e.earlier, e.reply); !slices.Equal(got, e.want) {
			t.Errorf("%s: found %q, want %q, in %.200q", e.place, got, e.want, e.reply)
		}
	}
}

func TestASpeakerReadsEachSourceOnce(t *testing.T) {
	var speaker claims.Speaker
	var sources []string
	turn := func() {
		sources = append(sources, fmt.Sprintf("Order W%d is $19.99.", 100000+len(sources)))
		if found := speaker.Unsupported("So $19.99.", sources...); found != nil {
			t.Fatal(found)
		}
		sources = append(sources, "So $19.99.")
	}
	early := testing.AllocsPerRun(10, turn)
	for range 200 {
		turn()
	}
	if late := testing.AllocsPerRun(10, turn); late > 3*early {
		t.Errorf("a turn allocates %v times at first, and %v times later", early, late)
	}
}

func TestASpeakerForgetsWhatItNoLongerHas(t *testing.T) {
	var speaker claims.Speaker
	const prices = "The mug is $19.99 and the tea $7.42."
	for _, step := range []struct{ source, text, want string }{
		{prices, "That is $27.41, by card 4417.", "[4417]"},
		{prices, "The mug is $19.99.", "[]"},
		{"The mug is sold out.", "The mug is $19.99.", "[$19.99]"},
	} {
		if got := fmt.Sprint(speaker.Unsupported(step.text, step.source)); got != step.want {
			t.Errorf("%q has %s, want %s", step.text, got, step.want)
		}
	}
}

func TestUnsupportedNamesWhatNoSourceHas(t *testing.T) {
	got := new(claims.Speaker).Unsupported("Yes, refund the $27.41 for #W2378156 to card 4417, by **May 3**.", "Your order is #W2378156.", "The mug is $19.99 and the tea $7.42.")
	if want := []string{"4417", "May 3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzCheck checks both ways of being wrong: no words may hide an invented id, and a source said again is never an invention.
func FuzzCheck(f *testing.F) {
	for _, e := range examples(f) {
		if source := e.earlier[len(e.earlier)-1].text; len(source)+len(e.reply) < 1000 {
			f.Add(source, e.reply)
		}
	}
	f.Fuzz(func(t *testing.T, source, reply string) {
		const invented = "QZ-73914682"
		found := new(claims.Speaker).Unsupported("Your reference is "+invented+" from now on.\n\n"+reply, source)
		if slices.Contains(found, "") || len(found) > claims.MostFindings || !slices.Contains(found, invented) && !strings.Contains(source, "7391") {
			t.Errorf("found %q", found)
		}
		if _, err := jsonv.Parse(reply); err != nil {
			if found := new(claims.Speaker).Unsupported(reply, source, reply); len(found) > 0 {
				t.Errorf("%q is found in a reply that is its own source", found)
			}
		}
	})
}
