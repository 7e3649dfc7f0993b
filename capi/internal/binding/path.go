package binding

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/bind/model"
)

// C has no JSON, so it names the parts of a call's arguments and of a message's value by paths with dots.

// arguments makes the JSON of a call from pairs of a path and a text.
func arguments(m *model.Model, name string, pairs [][2]string) (any, error) {
	i := slices.IndexFunc(m.Calls, func(call model.Call) bool { return call.Name == name })
	if i < 0 {
		return nil, Fail(Invalid, "there is no call %.40q; use a TH_CALL constant", name)
	}
	args := map[string]any{}
	for _, pair := range pairs {
		if !set(m, args, m.Calls[i].Args, pair[0], pair[1]) {
			return nil, Fail(Invalid, "%s has no argument %.80q; see tickhall.h", name, pair[0])
		}
	}
	return args, nil
}

// set reports whether an object of some form has the path.
func set(m *model.Model, object map[string]any, form model.Form, path, text string) bool {
	if form.Kind == model.Map {
		object[path] = leaf(*form.Item, text)
		return true
	}
	key, rest, deeper := strings.Cut(path, ".")
	fields := m.TypeOf(form).Fields
	i := slices.IndexFunc(fields, func(f model.Field) bool { return f.Name == key })
	if i < 0 {
		return false
	}
	switch field := fields[i]; field.Kind {
	case model.Object, model.Map:
		if object[key] == nil {
			object[key] = map[string]any{}
		}
		return deeper && set(m, object[key].(map[string]any), field.Form, rest, text)
	case model.List:
		items, _ := object[key].([]any)
		object[key] = append(items, leaf(*field.Item, text))
	default:
		object[key] = leaf(field.Form, text)
	}
	return !deeper
}

// leaf leaves a text that is no number or bool for the bridge to refuse, which names the argument.
func leaf(form model.Form, text string) any {
	if form.Kind == model.String || form.Kind == model.Bytes || !json.Valid([]byte(text)) {
		return text
	}
	return json.RawMessage(text)
}

// ValueAt is th_read_value.
func ValueAt(value json.RawMessage, path string) string {
	for path != "" {
		var object map[string]json.RawMessage
		var items []json.RawMessage
		key, rest, _ := strings.Cut(path, ".")
		index, err := strconv.Atoi(key)
		switch {
		case json.Unmarshal(value, &object) == nil && object[path] != nil: // a map's key may have dots
			value, rest = object[path], ""
		case object != nil:
			value = object[key]
		case json.Unmarshal(value, &items) == nil && key == "count":
			return strconv.Itoa(len(items))
		case err == nil && index >= 0 && index < len(items):
			value = items[index]
		default:
			return ""
		}
		path = rest
	}
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // a value that is missing stays empty
	return compact.String()
}
