package celfn

import (
	"math"
	"strconv"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"scn/stdlib/jsonv"
)

// exactInDouble is where a double stops telling neighbouring integers apart. CEL compares an int with a double as two doubles.
const exactInDouble = 1 << 53

// fromNumber gives an int for a number written without a fraction, and for any
// whole one that is too large for a double to keep. Others are doubles.
func fromNumber(v jsonv.Value) ref.Val {
	if n, err := strconv.ParseInt(v.Text(), 10, 64); err == nil {
		return types.Int(n)
	}
	f := v.Float()
	if math.Abs(f) < exactInDouble {
		return types.Double(f)
	}
	switch exact := v.Rat(); {
	case !exact.IsInt():
		return types.Double(f)
	case exact.Num().IsInt64():
		return types.Int(exact.Num().Int64())
	case exact.Num().IsUint64():
		return types.Uint(exact.Num().Uint64())
	case jsonv.Float(f).Equal(v): // such as 1e30
		return types.Double(f)
	}
	return hugeInt{types.Double(f), v}
}

// hugeInt is an integer beyond 64 bits. It is exact in equality and as a string, and otherwise a double.
type hugeInt struct {
	types.Double
	exact jsonv.Value
}

// Equal implements ref.Val.
func (h hugeInt) Equal(other ref.Val) ref.Val {
	theirs, ok := other.(hugeInt)
	return types.Bool(ok && h.exact.Equal(theirs.exact))
}

// ConvertToType implements ref.Val.
func (h hugeInt) ConvertToType(to ref.Type) ref.Val {
	if to == types.StringType {
		return types.String(h.exact.Text())
	}
	return h.Double.ConvertToType(to)
}

// inexact gives the double for a hugeInt, which CEL's own numbers do not know.
func inexact(v ref.Val) ref.Val {
	if h, ok := v.(hugeInt); ok {
		return h.Double
	}
	return v
}
