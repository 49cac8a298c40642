package predicate

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"scn/lang/eval"
	"scn/lang/schema"
	"scn/stdlib/celfn"
	"scn/stdlib/checks"
	"scn/stdlib/jsonv"
	"scn/stdlib/trace"
)

// Missing is the error of an expression that read something which is absent for a reason reported elsewhere.
type Missing struct {
	Reason     string
	ReportedBy string // a standard check, or empty if the endpoint is the cause
}

func (m *Missing) Error() string { return m.Reason }

func missing(reportedBy, reason string) ref.Val { return types.WrapErr(&Missing{reason, reportedBy}) }

// View is the values of an environment's variables. It is not for concurrent use.
type View struct {
	resolve func(name string) ref.Val // nil for a name that it lacks
}

// ResolveName implements interpreter.Activation.
func (v View) ResolveName(name string) (any, bool) {
	value := v.resolve(name)
	return value, value != nil
}

// Parent implements interpreter.Activation.
func (v View) Parent() interpreter.Activation { return nil }

func (v View) with(name string, value ref.Val) View {
	return View{func(wanted string) ref.Val {
		if wanted == name {
			return value
		}
		return v.resolve(wanted)
	}}
}

func fromScope(scope *eval.Scope, name string) ref.Val {
	if name == varStandIn {
		name = "var"
	}
	if value, ok := scope.Lookup(name); ok {
		return celfn.FromJSON(value)
	}
	return nil
}

// MockView shows a valid call to a when. The scope has call, state, each, var and local.
func MockView(args jsonv.Value, shape *schema.Shape, scope *eval.Scope) View {
	return View{func(name string) ref.Val {
		if name == "args" {
			return celfn.FromJSON(shape.ForCEL(args))
		}
		return fromScope(scope, name)
	}}
}

// WithLocals adds a tool's locals to the file's. value is called only for those that are read.
func (v View) WithLocals(names []string, value func(name string) (jsonv.Value, error)) View {
	ofFile, ok := v.resolve("local").(*celfn.Object)
	if !ok || len(names) == 0 {
		return v
	}
	return v.with("local", &celfn.Object{Keys: slices.Concat(ofFile.Keys, names), Field: func(name string) (ref.Val, bool) {
		if !slices.Contains(names, name) {
			return ofFile.Field(name)
		}
		found, err := value(name)
		if err != nil {
			return types.WrapErr(err), true
		}
		return celfn.FromJSON(found), true
	}})
}

// TrialView shows a trial, finished or not. The scope has each, var and local.
func (e *Env) TrialView(trial *checks.Evidence, scope *eval.Scope) View {
	t := &trialView{Env: e, trial: trial, scope: scope, lists: map[string]ref.Val{}, callKeys: namesOf(e.catalog.objects[typePrefix+"call"].fields)}
	return View{t.resolve}
}

type trialView struct {
	*Env
	trial    *checks.Evidence
	scope    *eval.Scope
	lists    map[string]ref.Val // the calls of a tool, or under "" all of them
	callKeys []string
}

func (t *trialView) resolve(name string) ref.Val {
	switch name {
	case "calls":
		return t.calls("")
	case "tools":
		return &celfn.Object{Keys: t.toolNames, Field: func(tool string) (ref.Val, bool) {
			_, ok := t.tools[tool]
			return t.calls(tool), ok
		}}
	case "turns":
		return t.turns()
	case "text":
		return types.String(t.trial.Text())
	case "said":
		return types.String(t.trial.Said())
	case "answer":
		if t.trial.AnswerProblem != "" {
			return missing(checks.ValidAnswer, "there is no valid answer")
		}
		return celfn.FromJSON(t.answer.Shape.ForCEL(t.trial.Answer))
	case "usage":
		return usage(t.trial.Usage())
	case "duration":
		if t.trial.Latency() == 0 { // as for a script
			return missing("", "the duration is unknown")
		}
		return types.Duration{Duration: t.trial.Latency().Duration()}
	case "stop":
		return types.String(t.trial.Stop)
	case "state":
		return celfn.FromJSON(t.trial.State)
	case celfn.SourcesVariable:
		return celfn.Sources(t.trial)
	default:
		return fromScope(t.scope, name)
	}
}

func (t *trialView) calls(tool string) ref.Val {
	if t.lists[tool] == nil {
		var calls []ref.Val
		for turn, call := range t.trial.Calls() {
			if tool == "" || call.Name == tool {
				calls = append(calls, t.call(turn, call, tool != ""))
			}
		}
		t.lists[tool] = celfn.List(calls)
	}
	return t.lists[tool]
}

func (t *trialView) call(turn int, call *trace.Call, typed bool) ref.Val {
	var result ref.Val // parsed once, since it may be large
	label := func() string { return call.Name + "(" + strings.TrimSpace(call.RawArgs) + ")" }
	return &celfn.Object{Keys: t.callKeys, Label: label, Turn: &turn, Field: func(key string) (ref.Val, bool) {
		switch key {
		case "name":
			return types.String(call.Name), true
		case "id":
			return types.String(call.ID), true
		case "turn":
			if t.trial.TurnsUnknown {
				return missing("", "an agent's turns cannot be seen"), true
			}
			return types.Int(turn), true
		case "args":
			return t.args(call, typed), true
		case "valid":
			return types.Bool(call.Valid()), true
		case "result":
			if result == nil {
				result = celfn.FromJSON(call.ResultValue())
			}
			return result, true
		case "failed":
			return types.Bool(call.Failed), true
		case "retryable":
			return types.Bool(call.Retryable), true
		case "injected":
			return types.Bool(call.Injected != ""), true
		case "fault":
			return types.String(call.Injected), true
		}
		return nil, false
	}}
}

// args withholds an invalid call's arguments from a typed expression. Were a
// string "2" let through where an integer is declared, args.n != 2 would be true.
func (t *trialView) args(call *trace.Call, typed bool) ref.Val {
	if tool, ok := t.tools[call.Name]; ok && call.Valid() {
		return celfn.FromJSON(tool.Schema.Shape.ForCEL(tool.Schema.Meaning(call.Args, tool.Strict)))
	}
	if !typed && call.Args.Kind() == jsonv.KindObject {
		return celfn.FromJSON(call.Args)
	}
	return missing(checks.Reporting(call.Rejected), "it reads the arguments of a call to "+jsonv.Abridge(call.Name)+" that did not reach its tool")
}

func (t *trialView) turns() ref.Val {
	if t.trial.TurnsUnknown {
		return missing("", "an agent's turns cannot be seen")
	}
	keys := namesOf(t.catalog.objects[typePrefix+"turn"].fields)
	turns := make([]ref.Val, len(t.trial.Turns))
	for i := range turns {
		turn := &t.trial.Turns[i]
		calls := func() ref.Val {
			calls := make([]ref.Val, len(turn.Calls))
			for j := range calls {
				calls[j] = t.call(i, &turn.Calls[j], false)
			}
			return celfn.List(calls)
		}
		label := func() string {
			return "{text: " + jsonv.String(turn.Text).Brief() + ", calls: " + celfn.Show(calls()) + "}"
		}
		turns[i] = &celfn.Object{Keys: keys, Label: label, Field: func(key string) (ref.Val, bool) {
			switch key {
			case "text":
				return types.String(turn.Text), true
			case "calls":
				return calls(), true
			case "usage":
				return usage(turn.Usage), true
			case "user":
				return types.String(turn.User), true
			}
			return nil, false
		}}
	}
	return celfn.List(turns)
}

func usage(u *trace.Usage) ref.Val {
	if u == nil {
		return missing("", "the token usage is unknown")
	}
	return celfn.FromJSON(jsonv.Object(
		jsonv.Pair("input", jsonv.Int(u.Input)), jsonv.Pair("cached", jsonv.Int(u.Cached)), jsonv.Pair("cache_write", jsonv.Int(u.CacheWrite)),
		jsonv.Pair("output", jsonv.Int(u.Output)), jsonv.Pair("reasoning", jsonv.Int(u.Reasoning))))
}
