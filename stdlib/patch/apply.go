package patch

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scn/stdlib/jsonv"
)

// Apply returns what the patch makes of a value. The result shares with it whatever did not change.
func (p Patch) Apply(value jsonv.Value) (jsonv.Value, error) {
	root := &draft{value: jsonv.Object(jsonv.Pair("", value))} // so that the whole value has a parent too
	for i, o := range p {
		if err := root.apply(o); err != nil {
			return jsonv.Value{}, fmt.Errorf("operation %d of the patch, %q at %q: %w", i+1, jsonv.Abridge(string(o.Op)), jsonv.Abridge(o.Path), err)
		}
	}
	return root.close().Get(""), nil
}

// draft is a value that is being changed. Only the lists and objects on the way
// to a change are opened, each once, however many operations pass through them.
type draft struct {
	value   jsonv.Value
	opened  bool
	items   []*draft       // of an object, nil where a key was removed
	keys    []string       // of an object
	indexes map[string]int // of an object's present keys
}

func (d *draft) apply(o Operation) error {
	item := &draft{value: o.Value}
	switch o.Op {
	case Add:
		return d.put(o.Path, item)
	case Remove:
		_, err := d.take(o.Path)
		return err
	case Replace:
		parent, i, err := d.find(o.Path)
		if err == nil {
			parent.items[i] = item
		}
		return err
	case Move:
		moved, err := d.take(o.From)
		if err != nil {
			return err
		}
		return d.put(o.Path, moved)
	}
	return errors.New("the operation must be add, remove, replace or move")
}

func (d *draft) put(pointer string, item *draft) error {
	parent, key, err := d.parent(pointer)
	if err != nil {
		return err
	}
	i, exists := parent.index(key)
	switch isObject := parent.value.Kind() == jsonv.KindObject; {
	case isObject && exists:
		parent.items[i] = item
	case isObject:
		parent.indexes[key] = len(parent.items)
		parent.keys, parent.items = append(parent.keys, key), append(parent.items, item)
	case exists:
		parent.items = slices.Insert(parent.items, i, item)
	case key == "-" || key == strconv.Itoa(len(parent.items)):
		parent.items = append(parent.items, item)
	default:
		return missing(key)
	}
	return nil
}

func (d *draft) take(pointer string) (*draft, error) {
	parent, i, err := d.find(pointer)
	if err != nil {
		return nil, err
	}
	item := parent.items[i]
	if parent.value.Kind() == jsonv.KindObject {
		delete(parent.indexes, parent.keys[i])
		parent.items[i] = nil
	} else {
		parent.items = slices.Delete(parent.items, i, i+1)
	}
	return item, nil
}

// find returns the list or object that holds what a pointer names, and its index there.
func (d *draft) find(pointer string) (*draft, int, error) {
	parent, key, err := d.parent(pointer)
	if err != nil {
		return nil, 0, err
	}
	i, exists := parent.index(key)
	if !exists {
		return nil, 0, missing(key)
	}
	return parent, i, nil
}

// parent opens the way along a pointer, and returns the last list or object with the key that is left.
func (d *draft) parent(pointer string) (*draft, string, error) {
	tokens := strings.Split(pointer, "/")
	if tokens[0] != "" {
		return nil, "", errors.New("a path must start with /")
	}
	last := len(tokens) - 1
	d.open()
	for _, token := range tokens[:last] {
		i, exists := d.index(unescape(token))
		if !exists {
			return nil, "", missing(unescape(token))
		}
		if d = d.items[i]; d.value.Depth() == 0 {
			return nil, "", fmt.Errorf("the path leads through %s", d.value.Kind())
		}
		d.open()
	}
	return d, unescape(tokens[last]), nil
}

func (d *draft) index(key string) (int, bool) {
	if d.value.Kind() == jsonv.KindObject {
		i, exists := d.indexes[key]
		return i, exists
	}
	i, _ := strconv.Atoi(key)
	return i, key == strconv.Itoa(i) && 0 <= i && i < len(d.items)
}

func missing(key string) error { return fmt.Errorf("there is no %s", jsonv.String(key).Brief()) }

func (d *draft) open() {
	if d.opened {
		return
	}
	d.opened, d.keys, d.indexes = true, slices.Clone(d.value.Keys()), make(map[string]int, len(d.value.Keys()))
	for i, key := range d.keys {
		d.indexes[key] = i
	}
	for _, item := range d.value.Items() {
		d.items = append(d.items, &draft{value: item})
	}
}

func (d *draft) close() jsonv.Value {
	if !d.opened {
		return d.value
	}
	if d.value.Kind() == jsonv.KindArray {
		items := make([]jsonv.Value, len(d.items))
		for i, item := range d.items {
			items[i] = item.close()
		}
		return jsonv.Array(items...)
	}
	var members []jsonv.Member
	for i, item := range d.items {
		if item != nil {
			members = append(members, jsonv.Pair(d.keys[i], item.close()))
		}
	}
	return jsonv.Object(members...)
}
