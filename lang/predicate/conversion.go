package predicate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"

	"scn/lang/eval"
	"scn/stdlib/celfn"
)

// conversion is a call of int or double on the scenario's own data, such as a CSV's cell.
type conversion struct {
	Reference
	to *types.Type
}

func (c *compilation) noteConversion(p *Predicate, call ast.CallExpr) {
	to := map[string]*types.Type{"int": types.IntType, "double": types.DoubleType}[call.FunctionName()]
	if to == nil || len(call.Args()) != 1 {
		return
	}
	if reference, ok := c.reference(call.Args()[0]); ok && slices.Contains(c.typedByData(), reference.Variable) {
		p.conversions = append(p.conversions, conversion{reference, to})
	}
}

// BadData explains an error of Holds that comes from the scenario's data and not
// from the model, since a value of the scope could not be converted. For any other error it is empty.
func (p *Predicate) BadData(err error, scope *eval.Scope) string {
	if err == nil || !strings.Contains(err.Error(), "type conversion error") {
		return ""
	}
	for _, c := range p.conversions {
		root, _ := p.Scope(scope).Lookup(c.Variable)
		if value := root.Get(c.Keys...); types.IsError(celfn.FromJSON(value).ConvertToType(c.to)) {
			return fmt.Sprintf("%s.%s is %s, which %s(...) cannot convert", c.Variable, strings.Join(c.Keys, "."), value.Brief(), c.to)
		}
	}
	return ""
}
