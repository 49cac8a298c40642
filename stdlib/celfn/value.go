package celfn

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"scn/stdlib/jsonv"
)

// Object is a CEL map whose values are computed when they are read, and whose
// keys keep their order, so that a verdict never depends on Go's map order.
type Object struct {
	Keys  []string
	Field func(key string) (ref.Val, bool)
	// Label, if set, stands for the object in an explanation.
	Label func() string
	// Turn is set for a call, to the index of the reply that made it.
	Turn *int

	source jsonv.Value // what it was converted from, if anything
}

var _ traits.Mapper = (*Object)(nil)

// Find implements traits.Mapper.
func (o *Object) Find(key ref.Val) (ref.Val, bool) {
	if name, ok := key.(types.String); ok {
		return o.Field(string(name))
	}
	return nil, false
}

// Get implements traits.Indexer.
func (o *Object) Get(key ref.Val) ref.Val {
	if value, ok := o.Find(key); ok {
		return value
	}
	return types.NewErr("no such key: %v", key)
}

// Contains implements traits.Container.
func (o *Object) Contains(key ref.Val) ref.Val {
	_, ok := o.Find(key)
	return types.Bool(ok)
}

// Size implements traits.Sizer.
func (o *Object) Size() ref.Val { return types.Int(len(o.Keys)) }

// Iterator implements traits.Iterable.
func (o *Object) Iterator() traits.Iterator {
	return types.NewStringList(types.DefaultTypeAdapter, o.Keys).Iterator()
}

// Equal implements ref.Val.
func (o *Object) Equal(other ref.Val) ref.Val {
	if theirs, ok := other.(*Object); ok && !o.source.IsNull() && o.source.Identical(theirs.source) {
		return types.True // without reading what the two share
	}
	theirs, ok := other.(traits.Mapper)
	return types.Bool(ok && theirs.Size() == o.Size() && !slices.ContainsFunc(o.Keys, func(key string) bool {
		mine, _ := o.Field(key)
		value, found := theirs.Find(types.String(key))
		return !found || types.Equal(mine, value) != types.True
	}))
}

// Type implements ref.Val.
func (o *Object) Type() ref.Type { return types.MapType }

// Value implements ref.Val.
func (o *Object) Value() any { return o }

// ConvertToType implements ref.Val.
func (o *Object) ConvertToType(to ref.Type) ref.Val {
	if to == types.TypeType {
		return types.MapType
	}
	return types.NewErr("an object cannot be converted to %s", to.TypeName())
}

// ConvertToNative implements ref.Val.
func (o *Object) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New("an object cannot be used here")
}

// FromJSON converts a value.
func FromJSON(v jsonv.Value) ref.Val {
	switch v.Kind() {
	case jsonv.KindBool:
		return types.Bool(v.IsTrue())
	case jsonv.KindString:
		return types.String(v.Text())
	case jsonv.KindNumber:
		return fromNumber(v)
	case jsonv.KindArray:
		return lazyList{types.NewDynamicList(adapter{}, v.Items())}
	case jsonv.KindObject:
		return &Object{source: v, Keys: v.Keys(), Field: func(key string) (ref.Val, bool) {
			value, ok := v.Lookup(key)
			return FromJSON(value), ok
		}}
	default:
		return types.NullValue
	}
}

// lazyList hides its list's Fold, which would give a two-variable comprehension the items unconverted.
type lazyList struct{ traits.Lister }

// IsZeroValue implements traits.Zeroer.
func (l lazyList) IsZeroValue() bool { return l.Size() == types.IntZero }

// adapter converts the items of a list as they are read.
type adapter struct{}

func (adapter) NativeToValue(value any) ref.Val {
	if v, ok := value.(jsonv.Value); ok {
		return FromJSON(v)
	}
	return types.DefaultTypeAdapter.NativeToValue(value)
}

// List makes a CEL list.
func List(items []ref.Val) ref.Val { return types.NewRefValList(types.DefaultTypeAdapter, items) }

// Items returns the items of a list, or the keys of a map.
func Items(v ref.Val) (items []ref.Val) {
	if iterable, ok := v.(traits.Iterable); ok {
		for it := iterable.Iterator(); it.HasNext() == types.True; {
			items = append(items, it.Next())
		}
	}
	return items
}

// ToJSON converts a value back. What JSON lacks, such as a duration, becomes a string.
func ToJSON(v ref.Val) jsonv.Value { return convertBack(v, ToJSON) }

// AsWritten is ToJSON, except that an object which came from JSON is given back as it was, in no time.
func AsWritten(v ref.Val) jsonv.Value {
	if object, ok := v.(*Object); ok && !object.source.IsNull() {
		return object.source
	}
	return convertBack(v, AsWritten)
}

func convertBack(v ref.Val, inner func(ref.Val) jsonv.Value) jsonv.Value {
	switch v := v.(type) {
	case types.Null:
		return jsonv.Value{}
	case types.Bool:
		return jsonv.Bool(bool(v))
	case types.Int:
		return jsonv.Int(int64(v))
	case types.Uint:
		number, _ := jsonv.Number(strconv.FormatUint(uint64(v), 10))
		return number
	case hugeInt:
		return v.exact
	case types.Double:
		return jsonv.Float(float64(v))
	case traits.Lister:
		var items []jsonv.Value
		for _, item := range Items(v) {
			items = append(items, inner(item))
		}
		return jsonv.Array(items...)
	case traits.Mapper:
		var members []jsonv.Member
		for _, key := range Items(v) {
			members = append(members, jsonv.Pair(ToJSON(key).Plain(), inner(v.Get(key))))
		}
		if _, ordered := v.(*Object); !ordered {
			slices.SortFunc(members, func(a, b jsonv.Member) int { return strings.Compare(a.Key, b.Key) })
		}
		return jsonv.Object(members...)
	default:
		return jsonv.String(fmt.Sprint(v.Value()))
	}
}

// Show prints a value briefly, for an explanation.
func Show(v ref.Val) string {
	const mostItems = 40
	if object, ok := v.(*Object); ok && object.Label != nil {
		return jsonv.Abridge(object.Label())
	}
	if optional, ok := v.(*types.Optional); ok && !optional.HasValue() {
		return "absent"
	} else if ok {
		return Show(optional.GetValue())
	}
	if _, ok := v.(traits.Lister); !ok {
		return ToJSON(v).Brief()
	}
	var shown []string
	items := Items(v)
	for _, item := range items[:min(len(items), mostItems)] {
		shown = append(shown, Show(item))
	}
	return jsonv.Abridge("[" + strings.Join(shown, ", ") + "]")
}
