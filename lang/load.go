package lang

import (
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"scn/lang/diag"
	"scn/lang/predicate"
	"scn/lang/spec"
	"scn/stdlib/hclfn"
	"scn/stdlib/suggest"
)

// Options adjust a Load. The zero Options are usable.
type Options struct {
	Vars   map[string]string // values for variable blocks
	Varied Varied            // values for the variables that are axes of the run, which each plan carries
	Config string            // the configuration file, if it has another name than scn.hcl; scenarios may not read it
	// Readable lists the files and folders that a scenario may read, beside its own folder.
	Readable []string
	// Unsaved gives the text of files, by the path that names them, in place of what is on disk.
	Unsaved map[string]string
}

// Program is the result of compiling some files.
type Program struct {
	Plans       []*Plan // empty if there is any error
	Diagnostics []diag.Diagnostic
	Files       []string          // the scenario files that the paths named
	Sources     map[string]string // the text of every scenario file and import, by its path
	Data        map[string]string // the text of every other file that was read, by its path
}

// Err returns the first diagnostic that is an error, or nil.
func (p *Program) Err() error {
	for i := range p.Diagnostics {
		if p.Diagnostics[i].Severity == diag.Error {
			return &p.Diagnostics[i]
		}
	}
	return nil
}

// loader is what the modules of one Load share. Nothing in it is modified.
type loader struct {
	Options
	spec      *spec.Block
	functions hclfn.Library
	cel       *predicate.Compiler
}

func newLoader(options Options) *loader {
	return &loader{options, spec.ScenarioFile(), hclfn.New(), predicate.NewCompiler()}
}

// Load compiles the files that paths name, as Find reads them. Mistakes inside
// the files are the Program's Diagnostics; the error is for the paths and the variables.
func Load(paths []string, options Options) (*Program, error) {
	files, err := Find(paths, options)
	if err != nil {
		return nil, err
	}
	vars := options.Varied.Values()
	maps.Copy(vars, options.Vars)
	options.Vars = vars
	l := newLoader(options)
	modules := make([]*module, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		if len(files) == 1 { // on the caller's goroutine, where an editor can survive a panic
			modules[i] = l.compile(file)
			break
		}
		group.Go(func() error {
			modules[i] = l.compile(file)
			return nil
		})
	}
	_ = group.Wait() // a module keeps its own errors

	program := &Program{Files: files, Sources: map[string]string{}, Data: map[string]string{}}
	var diags diag.List
	var declared []string
	for _, m := range modules {
		program.Plans = append(program.Plans, m.plans...)
		for path, text := range m.sources {
			if m.files[path] != nil {
				program.Sources[path] = text
			} else {
				program.Data[path] = text
			}
		}
		declared = append(declared, m.variables...)
		for _, d := range m.diags.Sorted() {
			diags.Add(&d)
		}
	}
	program.Diagnostics = diags.Sorted()
	if diags.Errors() > 0 {
		program.Plans = nil
		return program, nil
	}
	for _, plan := range program.Plans {
		plan.Varied = options.Varied
	}
	slices.Sort(declared)
	for _, name := range slices.Sorted(maps.Keys(options.Vars)) {
		if !slices.Contains(declared, name) {
			return nil, fmt.Errorf("no file declares the variable %q.%s", name, suggest.Hint(name, slices.Compact(declared)))
		}
	}
	return program, nil
}
