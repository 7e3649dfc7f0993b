package csharp

import (
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/internal/bind/model"
)

// plain has, for each kind that has no parts: its type, Json's method that reads it, and its zero if that is not C#'s.
var plain = map[model.Kind]struct{ typ, read, zero string }{
	model.Bool:      {"bool", "AsBool", ""},
	model.Int32:     {"int", "AsInt32", ""},
	model.Uint32:    {"uint", "AsUInt32", ""},
	model.Int64:     {"long", "AsInt64", ""},
	model.Uint64:    {"ulong", "AsUInt64", ""},
	model.Float:     {"double", "AsDouble", ""},
	model.String:    {"string", "AsString", `""`},
	model.Bytes:     {"byte[]", "AsBytes", "global::System.Array.Empty<byte>()"},
	model.Duration:  {"global::System.TimeSpan", "AsDuration", ""},
	model.Timestamp: {"global::System.DateTimeOffset", "AsTimestamp", ""},
	model.Any:       {sdkSpace + "Json", "", sdkSpace + "Json.Null"},
}

// choice is the kind of a string that is one of a few words, which C# has as an enum.
const choice model.Kind = "choice"

func kindOf(form model.Form) model.Kind {
	if form.Kind == model.String && form.Type != "" {
		return choice
	}
	return form.Kind
}

func (g *generator) typeOf(form model.Form) string {
	switch kindOf(form) {
	case model.List:
		return collections + "List<" + g.typeOf(*form.Item) + ">"
	case model.Map:
		return collections + "Dictionary<string, " + g.typeOf(*form.Item) + ">"
	case model.Object, model.Enum, choice:
		if g.TypeOf(form).Game {
			return gameSpace + g.typeNames[form.Type]
		}
		return sdkSpace + g.typeNames[form.Type]
	}
	return plain[form.Kind].typ
}

// decoder names the method that reads an object or an enum.
func (g *generator) decoder(t *model.Type) string {
	if t.Game {
		return "DecodeGame_" + g.typeNames[t.ID]
	}
	return "Decode" + g.typeNames[t.ID]
}

// decode returns an expression that reads a form from an expression of JSON.
func (g *generator) decode(form model.Form, json string) string {
	switch kindOf(form) {
	case model.List:
		return json + ".AsList(item => " + g.decode(*form.Item, "item") + ")"
	case model.Map:
		return json + ".AsMap(entry => " + g.decode(*form.Item, "entry") + ")"
	case model.Object, model.Enum, choice:
		return sdkSpace + "Codec." + g.decoder(g.TypeOf(form)) + "(" + json + ")"
	case model.Any:
		return json
	}
	return json + "." + plain[form.Kind].read + "()"
}

// encode is the reverse of decode.
func (g *generator) encode(form model.Form, value string) string {
	switch kindOf(form) {
	case model.List, model.Map:
		return sdkSpace + "Json.Of(" + value + ", item => " + g.encode(*form.Item, "item") + ")"
	case model.Object, choice:
		return sdkSpace + "Codec.Encode(" + value + ")"
	case model.Enum:
		return sdkSpace + "Json.Of((long)" + value + ")"
	case model.Any:
		return value
	}
	return sdkSpace + "Json.Of(" + value + ")"
}

// namesOf returns the C# names of an object's fields or of an enum's values. Those lose the enum's name in front.
func (g *generator) namesOf(t *model.Type) (names []string) {
	scope := members(g.typeNames[t.ID])
	for _, field := range t.Fields {
		names = append(names, scope.Claim(model.Pascal(field.Name)))
	}
	for _, value := range t.Values {
		short := strings.TrimPrefix(value.Name, strings.ToUpper(model.Snake(t.Name))+"_")
		names = append(names, scope.Claim(model.Pascal(short)))
	}
	return names
}

// messages declares the SDK's types, or the game's.
func (g *generator) messages(w *writer, game bool) {
	for _, t := range g.Types {
		if t.Game != game || t.ID == "bridge.FailureKind" { // Types.cs has that, with a comment on each value
			continue
		}
		w.gap()
		switch {
		case t.Values != nil:
			g.enum(w, t)
		case t.Words != nil:
			g.choice(w, t)
		default:
			g.object(w, t)
		}
	}
}

func (g *generator) choice(w *writer, t *model.Type) {
	w.block("public enum "+g.typeNames[t.ID], func() {
		w.line("Unspecified = 0,")
		for i, word := range t.Words {
			w.line("%s = %d,", model.Pascal(word), i+1)
		}
	})
}

func (g *generator) enum(w *writer, t *model.Type) {
	w.block("public enum "+g.typeNames[t.ID], func() {
		for i, name := range g.namesOf(t) {
			w.line("%s = %d,", name, t.Values[i].Number)
		}
	})
}

func (g *generator) object(w *writer, t *model.Type) {
	w.block("public sealed class "+g.typeNames[t.ID], func() {
		for i, name := range g.namesOf(t) {
			field := t.Fields[i]
			typ, zero := g.typeOf(field.Form), plain[kindOf(field.Form)].zero
			if field.Kind == model.List || field.Kind == model.Map || field.Kind == model.Object {
				zero = "new()"
			}
			w.doc(field.Doc)
			switch {
			case field.Optional:
				w.line("public %s? %s { get; set; }", typ, name)
			case zero == "":
				w.line("public %s %s { get; set; }", typ, name)
			default:
				w.line("public %s %s { get; set; } = %s;", typ, name, zero)
			}
		}
	})
}

// codec converts every type to and from JSON. It is apart from the types, whose members then need avoid no name.
func (g *generator) codec(w *writer) {
	w.block("static class Codec", func() {
		for _, t := range g.Types {
			w.gap()
			switch {
			case t.Values != nil:
				g.enumCodec(w, t)
			case t.Words != nil:
				g.choiceCodec(w, t)
			default:
				g.objectCodec(w, t)
			}
		}
	})
}

func (g *generator) choiceCodec(w *writer, t *model.Type) {
	typ := g.typeOf(model.Form{Kind: model.String, Type: t.ID})
	w.block(fmt.Sprintf("public static %s %s(Json json)", typ, g.decoder(t)), func() {
		w.block("switch (json.AsString())", func() {
			for _, word := range t.Words {
				w.line("case %s: return %s.%s;", quote(word), typ, model.Pascal(word))
			}
			w.line("default: return default;")
		})
	})
	w.gap()
	w.block("public static Json Encode("+typ+" value)", func() {
		w.block("switch (value)", func() {
			for _, word := range t.Words {
				w.line("case %s.%s: return Json.Of(%s);", typ, model.Pascal(word), quote(word))
			}
			w.line("default: return Json.Null;")
		})
	})
}

func (g *generator) enumCodec(w *writer, t *model.Type) {
	typ := g.typeOf(model.Form{Kind: model.Enum, Type: t.ID})
	w.block(fmt.Sprintf("public static %s %s(Json json)", typ, g.decoder(t)), func() {
		w.block("switch (json.AsString())", func() {
			for i, name := range g.namesOf(t) {
				w.line("case %s: return %s.%s;", quote(t.Values[i].Name), typ, name)
			}
			w.line("default: return (%s)json.AsInt32();", typ)
		})
	})
}

func (g *generator) objectCodec(w *writer, t *model.Type) {
	typ, names := g.typeOf(model.Form{Kind: model.Object, Type: t.ID}), g.namesOf(t)
	w.block(fmt.Sprintf("public static %s %s(Json json)", typ, g.decoder(t)), func() {
		w.line("var value = new %s();", typ)
		for i, field := range t.Fields {
			json := "json[" + quote(field.Name) + "]"
			if field.Optional {
				w.line("if (!%s.IsNull) value.%s = %s;", json, names[i], g.decode(field.Form, json))
			} else {
				w.line("value.%s = %s;", names[i], g.decode(field.Form, json))
			}
		}
		w.line("return value;")
	})
	w.gap()
	w.block("public static Json Encode("+typ+" value)", func() {
		w.line("Json json = Json.NewObject();")
		for i, field := range t.Fields {
			if field.Optional {
				set := fmt.Sprint("set", i)
				w.line("if (value.%s is { } %s) json.With(%s, %s);", names[i], set, quote(field.Name), g.encode(field.Form, set))
			} else {
				w.line("json.With(%s, %s);", quote(field.Name), g.encode(field.Form, "value."+names[i]))
			}
		}
		w.line("return json;")
	})
}
