package eval

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"scn/lang/syntax"
	"scn/stdlib/hclfn"
	"scn/stdlib/jsonv"
)

// table is a call of csvdecode that has been made, kept so that an error can name a row by its line.
type table struct {
	call *hclsyntax.FunctionCallExpr
	args []jsonv.Value
	rows jsonv.Value
}

// NameItem says in a sentence, with its leading space, which item of a list or an object led to an error.
func (ev *Evaluator) NameItem(items jsonv.Value, i int) string {
	item := items.Items()[i]
	for _, t := range ev.tables {
		if row := slices.Index(t.rows.Items(), item); row >= 0 {
			return fmt.Sprintf(" The row is on line %d of %s: %s.", hclfn.CSVLine(t.args, row), t.name(), item.Brief())
		}
	}
	return fmt.Sprintf(" The item is [%s]: %s.", items.KeyAt(i).Brief(), item.Brief())
}

// name returns the path in csvdecode(file("PATH")).
func (t table) name() string {
	if read, ok := t.call.Args[0].(*hclsyntax.FunctionCallExpr); ok && read.Name == "file" {
		if path, ok := syntax.StringLiteral(read.Args[0]); ok {
			return path
		}
	}
	return "the CSV"
}
