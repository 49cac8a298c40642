// Package config reads scn.hcl, and turns the models that a user names into
// the routes on which they are tried.
package config

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/interp/provider/protocols"
	"scn/interp/provider/transport"
	"scn/lang/decode"
	"scn/lang/diag"
	"scn/lang/eval"
	"scn/lang/sandbox"
	"scn/lang/spec"
	"scn/lang/syntax"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
	"scn/stdlib/role"
	"scn/stdlib/suggest"
)

// defaultProtocol is what a provider speaks unless it says otherwise.
const defaultProtocol = "openai-chat"

// The bounds of the settings that flags and scn.hcl share.
const (
	MaxJobs    = 10_000
	MaxRetries = 100
)

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// Config is the built-in providers, and what scn.hcl adds.
type Config struct {
	Path        string
	Diagnostics []diag.Diagnostic // all errors; with any, the Config must not be used
	Readable    []string          // what scenarios may read beside their own folders
	// APIKeyEnv is the variable that --api-key-env names. Its key is scrubbed even where no target holds it, as offline.
	APIKeyEnv string

	defaults   []string
	supporting map[role.Role]string // the default model of each other role
	providers  map[string]*Provider
	models     map[string]*model
	declared   []string // the model blocks, in order
	agents     map[string]*Agent
	servers    map[string]*Server
	getenv     func(string) string
}

// Provider is an endpoint and the protocol that it speaks.
type Provider struct {
	transport.Endpoint
	Protocol string

	keyEnv     []string // the first that is set holds the key; with none, no key is sent
	keyCommand []string // prints the key, in place of keyEnv
	timeout    *time.Duration
	retries    *int
	failover   []string
}

// Address tells providers apart. The name is not enough, since a gateway is named after its host.
type Address struct{ name, baseURL, keySource string }

// Address returns the provider's.
func (p *Provider) Address() Address { return Address{p.Name, p.BaseURL, p.KeySource} }

type model struct {
	provider, id string
	price        *Price
	params       jsonv.Value
}

// Load reads the file at path. An empty path means scn.hcl in the working directory, if there is one.
func Load(path string, getenv func(string) string) *Config {
	name := cmp.Or(path, sandbox.ConfigName)
	text, err := syntax.ReadText(name, syntax.MaxSourceSize)
	c := Parse(name, text, getenv)
	if err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
		c.Diagnostics = []diag.Diagnostic{*diag.Errorf(diag.Start(name), "Cannot read this file: %v.", err)}
	}
	return c
}

// Parse is Load for a file's text.
func Parse(path, text string, getenv func(string) string) *Config {
	c := &Config{Path: path, providers: vendors(getenv), models: map[string]*model{}, agents: map[string]*Agent{}, servers: map[string]*Server{}, getenv: getenv}
	var diags diag.List
	file, ok := syntax.Parse(path, text, &diags)
	if ok {
		decode.Structure(file.Body, spec.ConfigFile(), &diags)
		evaluator := &eval.Evaluator{Functions: hclfn.New(), ReadFile: func(_, name string) (string, error) {
			return syntax.ReadText(filepath.Join(filepath.Dir(path), name), syntax.MaxDataSize)
		}}
		c.read(decode.Reader{Body: file.Body, Evaluator: evaluator, Diags: &diags})
	}
	c.Diagnostics = diags.Sorted()
	if ok {
		c.unquoteSecrets(file)
	}
	return c
}

// unquoteSecrets takes out of the diagnostics what they quote from attributes
// that may hold a key, such as one that was pasted without quotation marks.
func (c *Config) unquoteSecrets(file *syntax.File) {
	for _, block := range file.Body.Blocks {
		for _, name := range []string{"base_url", "api_key_env", "api_key_command", "auth_header", "headers", "query", "command", "env"} {
			attribute := block.Body.Attributes[name]
			for i, d := range c.Diagnostics {
				if attribute != nil && d.Range.Overlaps(attribute.Expr.Range()) {
					c.Diagnostics[i].Summary = strings.ReplaceAll(d.Summary, strconv.Quote(string(d.Range.SliceBytes(file.Src))), `"…"`)
				}
			}
		}
	}
}

func (c *Config) read(r decode.Reader) {
	blocks := func(kind string) []*hclsyntax.Block { return decode.Unique(decode.Blocks(r.Body, kind), r.Diags) }
	providers := blocks("provider")
	for _, block := range providers {
		c.providers[block.Labels[0]] = c.provider(r.In(block), block)
	}
	names := slices.Sorted(maps.Keys(c.providers))
	for _, block := range providers {
		others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == block.Labels[0] })
		c.providers[block.Labels[0]].failover = r.In(block).Names("failover", "other provider", others)
	}
	for _, block := range blocks("model") {
		inner := r.In(block)
		c.declared = append(c.declared, block.Labels[0])
		c.models[block.Labels[0]] = &model{inner.Choice("provider", names...), inner.String("id"), price(inner), inner.Of("params", jsonv.KindObject)}
	}
	for _, block := range blocks("agent") {
		c.agents[block.Labels[0]] = c.agent(r.In(block), block)
	}
	for _, block := range blocks("server") {
		c.servers[block.Labels[0]] = c.server(r.In(block), block)
	}
	c.Readable = readable(r, filepath.Dir(c.Path))
	c.defaults = r.Strings("models")
	for _, name := range c.defaults {
		if _, err := c.target(name); err != nil {
			r.Errorf("models", "This list is wrong: %v", err)
		}
	}
	c.readSupporting(r)
}

func (c *Config) provider(r decode.Reader, block *hclsyntax.Block) *Provider {
	name := block.Labels[0]
	p := &Provider{Endpoint: transport.Endpoint{Name: name, BaseURL: r.String("base_url")}, Protocol: defaultProtocol}
	switch builtIn := c.providers[name]; {
	case name == scriptPrefix || name == agentPrefix || strings.Contains(name, "/"):
		r.Diags.Errorf(block.LabelRanges[0], "A provider cannot be named %q, since --model would read that another way.", name)
	case r.Has("base_url"): // even under a built-in provider's name, which must not bring that vendor's key to another host
		if _, err := transport.NewClient(p.Endpoint, nil); err != nil {
			r.Errorf("base_url", "This is not usable: %v.", err)
		}
	case builtIn != nil:
		p = builtIn
	default:
		r.Diags.Errorf(block.DefRange(), `This provider needs the attribute "base_url".`)
	}
	p.Protocol = cmp.Or(r.Choice("protocol", protocols.Names()...), p.Protocol)
	p.AuthHeader = cmp.Or(r.String("auth_header"), p.AuthHeader)
	p.TokenLimitField = cmp.Or(r.Choice("token_limit_field", "max_tokens", "max_completion_tokens"), p.TokenLimitField)
	p.Headers, p.Query = texts(r, "headers", p.Headers), texts(r, "query", p.Query)
	p.Jobs = r.Int("jobs", 0, 1, MaxJobs)
	p.readKeySource(r, block.DefRange())
	if rate := r.Float("requests_per_minute", 0.001, 1e9); rate != nil {
		p.RequestsPerMinute = *rate
	}
	if r.Has("retries") {
		p.retries = new(r.Int("retries", 0, 0, MaxRetries))
	}
	if r.Has("timeout") {
		timeout, err := time.ParseDuration(r.String("timeout"))
		p.timeout = &timeout
		if err != nil || timeout <= 0 {
			r.Errorf("timeout", `timeout must be a duration such as "90s" or "2m".`)
		}
	}
	return p
}

// texts adds the members of an attribute, which must be an object of strings, to a map that may be nil.
func texts(r decode.Reader, name string, texts map[string]string) map[string]string {
	for key, value := range r.Of(name, jsonv.KindObject).Members() {
		if !value.IsScalar() {
			r.Errorf(name, "%s must hold strings, but %q is %s.", name, key, value.Kind())
		}
		if texts == nil {
			texts = map[string]string{}
		}
		texts[key] = value.Text()
	}
	return texts
}

func price(r decode.Reader) *Price {
	rates := r.Of("price", jsonv.KindObject)
	if rates.IsNull() {
		return nil
	}
	names := []string{"input", "cached", "cache_write", "output"}
	for name, rate := range rates.Members() {
		if !slices.Contains(names, name) {
			r.Errorf("price", "There is no price named %q.%s", name, suggest.Hint(name, names))
		} else if rate.Kind() != jsonv.KindNumber || rate.Float() < 0 || rate.Float() > 1e12 {
			r.Errorf("price", "The price %s must be a number from 0 up, not %s.", name, rate.Brief())
		}
	}
	if !rates.Has("input") || !rates.Has("output") {
		r.Errorf("price", "A price needs both input and output.")
	}
	orInput := func(name string) float64 { return cmp.Or(rates.Get(name), rates.Get("input")).Float() }
	return &Price{Input: orInput("input"), Cached: orInput("cached"), CacheWrite: orInput("cache_write"), Output: rates.Get("output").Float()}
}
