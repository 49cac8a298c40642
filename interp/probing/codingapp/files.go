package codingapp

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"github.com/pelletier/go-toml/v2"
	"github.com/titanous/json5"

	"scn/lang/syntax"
	"scn/stdlib/jsonv"
)

// reader reads one app's files. A file that is not there is empty; the first
// other failure is kept. No error quotes a file, since any part may be a key.
type reader struct {
	getenv  func(string) string
	profile string // of Codex
	tried   []string
	notices []string
	err     error
}

func (r *reader) notice(format string, args ...any) {
	if notice := fmt.Sprintf(format, args...); !slices.Contains(r.notices, notice) {
		r.notices = append(r.notices, notice)
	}
}

// folder is the value of a variable or, without one, a path below the home folder.
func (r *reader) folder(variable string, below ...string) string {
	if path := r.getenv(variable); path != "" {
		return r.expandHome(path)
	}
	home := cmp.Or(r.getenv("HOME"), r.getenv("USERPROFILE"))
	if home == "" {
		r.err = cmp.Or(r.err, errors.New("the app's files cannot be found, since HOME is not set"))
	}
	return filepath.Join(home, filepath.Join(below...))
}

func (r *reader) expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return r.folder("", rest)
	}
	return path
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func (r *reader) text(path string) string {
	if r.err != nil {
		return ""
	}
	r.tried = append(r.tried, path)
	text, err := syntax.ReadText(path, syntax.MaxSourceSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.err = fmt.Errorf("cannot read %s: %w", path, err)
	}
	return text
}

// json reads JSON5, of which JSON with or without comments is a part.
func (r *reader) json(path string) jsonv.Value { return r.parseJSON(path, r.text(path)) }

func (r *reader) parseJSON(source, text string) jsonv.Value {
	var object map[string]any
	if strings.TrimSpace(text) == "" {
		return convert(object)
	}
	if err := json5.Unmarshal([]byte(text+"\n"), &object); err != nil {
		if mistake, ok := errors.AsType[*json5.SyntaxError](err); ok {
			source += fmt.Sprint(":", strings.Count(text[:min(max(int(mistake.Offset)-1, 0), len(text))], "\n")+1)
		}
		r.err = cmp.Or(r.err, fmt.Errorf("%s: this is not a valid JSON object", source))
	}
	return convert(object)
}

func (r *reader) toml(path string) jsonv.Value {
	var table map[string]any
	if err := toml.Unmarshal([]byte(r.text(path)), &table); err != nil {
		if mistake, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := mistake.Position()
			path += fmt.Sprint(":", line)
		}
		r.err = fmt.Errorf("%s: this is not valid TOML", path)
	}
	return convert(table)
}

func (r *reader) dotenv(path string) map[string]string {
	variables, err := godotenv.Unmarshal(r.text(path))
	if err != nil {
		r.err = fmt.Errorf("%s: a line is not NAME=value, or a quote is not closed", path)
	}
	return variables
}

// convert turns what a parser gave into a value. A number becomes a string, since no setting is read as a number.
func convert(parsed any) jsonv.Value {
	switch parsed := parsed.(type) {
	case nil:
		return jsonv.Value{}
	case bool:
		return jsonv.Bool(parsed)
	case []any:
		items := make([]jsonv.Value, len(parsed))
		for i, item := range parsed {
			items[i] = convert(item)
		}
		return jsonv.Array(items...)
	case map[string]any:
		var members []jsonv.Member
		for _, key := range slices.Sorted(maps.Keys(parsed)) {
			members = append(members, jsonv.Pair(key, convert(parsed[key])))
		}
		return jsonv.Object(members...)
	}
	return jsonv.String(fmt.Sprint(parsed))
}

// setting is the text at a path, or "" if there is none.
func setting(value jsonv.Value, path ...string) string {
	value = value.Get(path...)
	if !value.IsScalar() {
		return ""
	}
	return strings.TrimSpace(value.Plain())
}

// settings is an object of texts.
func settings(object jsonv.Value) map[string]string {
	texts := map[string]string{}
	for name := range object.Members() {
		if text := setting(object, name); text != "" {
			texts[name] = text
		}
	}
	return texts
}

// over returns a lookup that tries a file's variables, and then the environment.
func (r *reader) over(variables map[string]string) func(string) string {
	return func(name string) string { return strings.TrimSpace(cmp.Or(variables[name], r.getenv(name))) }
}

// findKey gives the service its key from the first of the variables that is set, and returns that
// variable's name. Any that the file at path sets, as given in own, comes before the environment's.
func (r *reader) findKey(s *service, own map[string]string, path string, variables ...string) string {
	for _, name := range variables {
		if key := strings.TrimSpace(own[name]); key != "" {
			s.Key, s.KeySource = key, name+" of "+path
			return name
		}
	}
	for _, name := range variables {
		if key := strings.TrimSpace(r.getenv(name)); key != "" {
			s.Key, s.KeySource = key, name
			return name
		}
	}
	return ""
}

// parseHeaders reads lines of the form "NAME: value", and passes over any other.
func parseHeaders(lines []string) map[string]string {
	headers := map[string]string{}
	for _, line := range lines {
		if name, value, ok := strings.Cut(line, ":"); ok {
			headers[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	return headers
}

func isOn(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value))
}
