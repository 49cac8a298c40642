package celfn

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// ListCosts replaces the cost trackers of sort, sortBy and distinct. CEL's own
// panic on an operand that is an error, which would turn a blocked check into a failed one.
func ListCosts() cel.ProgramOption {
	quadratic := func(args []ref.Val, _ ref.Val) *uint64 {
		var size types.Int
		if list, ok := args[0].(traits.Lister); ok {
			size, _ = list.Size().(types.Int)
		}
		return new(uint64(1 + size*size))
	}
	trackers := []interpreter.CostTrackerOption{interpreter.OverloadCostTracker("list_distinct", quadratic)}
	for _, item := range []*cel.Type{cel.IntType, cel.UintType, cel.DoubleType, cel.BoolType, cel.DurationType, cel.TimestampType, cel.StringType, cel.BytesType} {
		for _, function := range []string{"_sort", "_sortByAssociatedKeys"} {
			trackers = append(trackers, interpreter.OverloadCostTracker("list_"+item.TypeName()+function, quadratic))
		}
	}
	return cel.CostTrackerOptions(trackers...)
}
