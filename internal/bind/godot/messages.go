package godot

import (
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/internal/bind/model"
)

var scalars = map[model.Kind]string{
	model.Bool: "bool", model.Int32: "int", model.Uint32: "int", model.Int64: "int", model.Uint64: "int", model.Enum: "int",
	model.Float: "float", model.Duration: "float", model.String: "String", model.Timestamp: "String", model.Bytes: "PackedByteArray",
	model.List: "Array", model.Map: "Dictionary", model.Any: "Variant",
}

// valueType returns the type of a variable that holds a form.
func (g *generator) valueType(form model.Form) string {
	if form.Kind == model.Object {
		return g.messages[form.Type]
	}
	return scalars[form.Kind]
}

// describe says what valueType cannot.
func (g *generator) describe(form model.Form) string {
	switch form.Kind {
	case model.Enum:
		return g.messages[form.Type]
	case model.String:
		if form.Type != "" {
			return "One of " + g.messages[form.Type]
		}
	case model.Duration:
		return "float, in seconds"
	case model.Timestamp:
		return "String, in RFC 3339"
	case model.List, model.Map:
		return g.valueType(form) + " of " + g.describe(*form.Item)
	}
	return g.valueType(form)
}

// form returns a form as json.gd takes it.
func (g *generator) form(form model.Form) string {
	switch form.Kind {
	case model.Object:
		return fmt.Sprintf(`["object", %s]`, g.messages[form.Type])
	case model.List, model.Map:
		return fmt.Sprintf(`[%q, %s]`, form.Kind, g.form(*form.Item))
	case model.Enum:
		var numbers []string
		for _, value := range g.model.TypeOf(form).Values {
			numbers = append(numbers, fmt.Sprintf("%s: %d", quote(value.Name), value.Number))
		}
		return `["enum", {` + strings.Join(numbers, ", ") + "}]"
	}
	return fmt.Sprintf("[%q]", form.Kind)
}

// resultForm is form, or an empty one for a value that says nothing.
func (g *generator) resultForm(form model.Form) string {
	if g.model.IsEmpty(form) {
		return "[]"
	}
	return g.form(form)
}

// declareMessages declares the types of the calls, the notices and the game's methods.
func (g *generator) declareMessages() {
	for _, t := range g.model.Types {
		g.messages[t.ID] = sdkPrefix + model.Pascal(t.Name)
		if t.Game {
			g.messages[t.ID] = g.claimType(t.Name)
		}
	}
	for _, t := range g.model.Types {
		switch {
		case t.Values != nil:
			g.declareEnum(t)
		case t.Words != nil:
			g.declareWords(t)
		default:
			g.declareObject(t)
		}
	}
}

// declareWords makes a class of constants, as an enum cannot hold strings.
func (g *generator) declareWords(t *model.Type) {
	g.classes.define("", "class "+g.messages[t.ID]+" extends RefCounted", func() {
		for _, word := range t.Words {
			g.classes.line("const %s := %s", strings.ToUpper(model.Snake(word)), quote(word))
		}
	})
}

// declareEnum leaves out the words that all of the values start with, as in TICKET_STATE_.
func (g *generator) declareEnum(t *model.Type) {
	prefix := t.Values[0].Name[:strings.LastIndex(t.Values[0].Name, "_")+1]
	for _, value := range t.Values {
		if !strings.HasPrefix(value.Name, prefix) {
			prefix = ""
		}
	}
	scope := model.NewScope("PI TAU INF NAN AABB RID")
	var values []string
	for _, value := range t.Values {
		name := strings.ToUpper(model.Snake(strings.TrimPrefix(value.Name, prefix)))
		values = append(values, fmt.Sprintf("%s = %d", scope.Claim(name), value.Number))
	}
	g.classes.blank()
	g.classes.blank()
	g.classes.line("enum %s { %s }", g.messages[t.ID], strings.Join(values, ", "))
}

func (g *generator) declareObject(t *model.Type) {
	s, scope := &g.classes, model.NewScope(reserved)
	s.define("", "class "+g.messages[t.ID]+" extends RefCounted", func() {
		var fields []string
		for _, f := range t.Fields {
			member := scope.Claim(model.Snake(f.Name))
			g.declareField(member, f)
			fields = append(fields, fmt.Sprintf("[%s, %q, %s],", quote(f.Name), member, g.form(f.Form)))
		}
		s.define("", "func _fields() -> Array", func() {
			s.line("return [")
			for _, field := range fields {
				s.line("\t%s", field)
			}
			s.line("]")
		})
	})
}

func (g *generator) declareField(member string, f model.Field) {
	name, doc := g.valueType(f.Form), f.Doc
	initial := zeros[name]
	switch {
	case f.Kind == model.Object && !f.Optional:
		initial = name + ".new()"
	case f.Kind == model.Object || f.Kind == model.Any:
		initial = "null"
	case f.Optional:
		name, initial, doc = "Variant", "null", g.describe(f.Form)+", or null if it is not set. "+doc
	case g.describe(f.Form) != name:
		doc = g.describe(f.Form) + ". " + doc
	}
	g.classes.doc(strings.TrimSpace(doc))
	g.classes.line("var %s: %s = %s", member, name, initial)
}

// callType returns the class of a call with a result, and declares it the first time.
func (g *generator) callType(result model.Form) string {
	if g.model.IsEmpty(result) {
		return "ThCall"
	}
	value := g.valueType(result)
	if g.calls[value] == "" {
		g.calls[value] = sdkPrefix + strings.TrimPrefix(value, sdkPrefix) + "Call"
		g.declareCall(g.calls[value], value)
	}
	return g.calls[value]
}

// requestType is callType for one of the game's methods, whose class is the game's whatever its result.
func (g *generator) requestType(response model.Form) string {
	if g.model.IsEmpty(response) {
		return "ThCall"
	}
	value := g.valueType(response)
	if g.requests[value] == "" {
		stem := value
		if response.Kind == model.Object {
			stem = g.model.TypeOf(response).Name
		}
		g.requests[value] = g.claimType(stem + "_call")
		g.declareCall(g.requests[value], value)
	}
	return g.requests[value]
}

func (g *generator) declareCall(class, value string) {
	g.classes.define("", "class "+class+" extends ThCall", func() {
		g.classes.doc("It is set once the call has completed with no error.")
		g.classes.line("var value: %s", value)
	})
}
