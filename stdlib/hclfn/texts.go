package hclfn

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"scn/stdlib/jsonv"
)

const ctySetup = 1000

// hugeWidth finds a format verb that pads to a thousand characters or more, or reuses an argument.
var hugeWidth = regexp.MustCompile(`%[-+# 0-9.]*([0-9]{4}|\[)`)

func texts() []Function {
	return []Function{
		{Name: "tostring", Params: []Param{aString("text")},
			Doc: "A number or bool as a string.", Instant: true,
			run: total(func(args []jsonv.Value) jsonv.Value { return args[0] })},
		{Name: "upper", Params: []Param{aString("text")},
			Doc: "A string in capitals.", run: mapping(strings.ToUpper)},
		{Name: "lower", Params: []Param{aString("text")},
			Doc: "A string in small letters.", run: mapping(strings.ToLower)},
		{Name: "trimspace", Params: []Param{aString("text")},
			Doc: "A string without white space at its ends.", run: mapping(strings.TrimSpace)},
		{Name: "startswith", Flow: Computes, Params: []Param{aString("text"), aString("part")},
			Doc: "Whether a string starts with another.", run: testing(strings.HasPrefix)},
		{Name: "endswith", Flow: Computes, Params: []Param{aString("text"), aString("part")},
			Doc: "Whether a string ends with another.", run: testing(strings.HasSuffix)},
		{Name: "strcontains", Flow: Computes, Params: []Param{aString("text"), aString("part")},
			Doc: "Whether a string has another inside it.", run: testing(strings.Contains)},
		{Name: "substr", Params: []Param{aString("text"), aNumber("start").selecting(), aNumber("count").selecting()},
			Doc: "`count` characters of a string, from the index `start`. A `count` of -1 takes the rest.", run: total(substr)},
		{Name: "split", Params: []Param{aString("separator").selecting(), aString("text")},
			Doc: "The pieces of a string between separators.", run: split},
		{Name: "join", Params: []Param{aString("separator"), aList()},
			Doc: "A list's items in one string.", run: join},
		{Name: "replace", Params: []Param{aString("text"), aString("old").selecting(), aString("new")},
			Doc: "A string with every `old` replaced by `new`.", run: replace},
		{Name: "format", Params: []Param{aString("layout"), anything("value").repeated()},
			Doc: "A string made of the values by a layout like `printf`'s, such as `%05d` or `%.2f`.", Setup: ctySetup, run: format},
		{Name: "formatdate", Params: []Param{aString("layout"), aString("time")},
			Doc: "An RFC 3339 time in a layout such as `YYYY-MM-DD`.", Setup: ctySetup, run: fromCty(stdlib.FormatDateFunc)},
		{Name: "timeadd", Flow: Computes, Params: []Param{aString("time"), aString("duration")},
			Doc: "An RFC 3339 time moved by a duration such as `24h`.", Setup: ctySetup, run: fromCty(stdlib.TimeAddFunc)},
	}
}

func mapping(apply func(string) string) func([]jsonv.Value) (jsonv.Value, error) {
	return total(func(args []jsonv.Value) jsonv.Value { return jsonv.String(apply(args[0].Text())) })
}

func testing(holds func(text, part string) bool) func([]jsonv.Value) (jsonv.Value, error) {
	return total(func(args []jsonv.Value) jsonv.Value { return jsonv.Bool(holds(args[0].Text(), args[1].Text())) })
}

func substr(args []jsonv.Value) jsonv.Value {
	runes := []rune(args[0].Text())
	start := clamp(args[1], -len(runes), len(runes))
	if start < 0 {
		start += len(runes)
	}
	runes = runes[start:]
	if args[2].Float() >= 0 {
		runes = runes[:clamp(args[2], 0, len(runes))]
	}
	return jsonv.String(string(runes))
}

func split(args []jsonv.Value) (jsonv.Value, error) {
	separator, text := args[0].Text(), args[1].Text()
	if strings.Count(text, separator) > MaxValueSize/16 {
		return jsonv.Value{}, errTooLarge
	}
	return jsonv.Strings(strings.Split(text, separator)...), nil
}

func join(args []jsonv.Value) (jsonv.Value, error) {
	if args[0].Size()*args[1].Len() > MaxValueSize {
		return jsonv.Value{}, errTooLarge
	}
	pieces := make([]string, args[1].Len())
	for i, item := range args[1].Items() {
		if !item.IsScalar() {
			return item, fmt.Errorf("item %d is %s, not a string", i, item.Kind())
		}
		pieces[i] = item.Text()
	}
	return jsonv.String(strings.Join(pieces, args[0].Text())), nil
}

func replace(args []jsonv.Value) (jsonv.Value, error) {
	text, old, replacement := args[0].Text(), args[1].Text(), args[2].Text()
	if strings.Count(text, old)*len(replacement) > MaxValueSize {
		return jsonv.Value{}, errTooLarge
	}
	return jsonv.String(strings.ReplaceAll(text, old, replacement)), nil
}

func format(args []jsonv.Value) (jsonv.Value, error) {
	if hugeWidth.MatchString(args[0].Text()) {
		return jsonv.Value{}, errors.New("a verb may not have an index, or a width over 999")
	}
	return fromCty(stdlib.FormatFunc)(args)
}

// fromCty borrows a function of scalars that gives a string. cty normalises that string to NFC.
func fromCty(borrowed function.Function) func([]jsonv.Value) (jsonv.Value, error) {
	return func(args []jsonv.Value) (jsonv.Value, error) {
		converted := make([]cty.Value, len(args))
		for i, arg := range args {
			converted[i] = cty.StringVal(arg.Plain())
			if arg.Kind() == jsonv.KindNumber {
				converted[i] = cty.MustParseNumberVal(arg.Text())
			}
		}
		result, err := borrowed.Call(converted)
		if err != nil {
			return jsonv.Value{}, err
		}
		return jsonv.String(result.AsString()), nil
	}
}
