package csharp

import (
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
)

// calls writes the part of the client that is the bridge's.
func (g *generator) calls(w *writer) {
	w.block("static class Build", func() {
		w.line("public const string Game = %s;", quote(g.Game))
		w.line("public const string Schema = %s;", quote(g.Schema))
		w.line("public const string Library = %s;", quote(model.Stem(g.Game)))
		w.line("public const int InputSize = %d;", g.Records.Input.Size)
		w.line("public const int EventSize = %d;", g.Records.EventSize)
		w.line("public const int DespawnSize = %d;", g.Despawn.Size)
		w.line("public static readonly bool HasCollections = %t;", g.Records.Collections)
	})
	g.frame(w)
	w.gap()
	w.block("public abstract partial class Client", func() {
		for _, call := range g.Calls {
			g.call(w, call)
		}
		g.notices(w)
	})
}

func (g *generator) frame(w *writer) {
	w.doc("All of a frame but its entities and events.")
	w.block("public struct Frame", func() {
		w.line("internal const int Size = %d;", g.Head.Size)
		typeOf := func(field layout.Field) string {
			if field.Name == "State" {
				return "State"
			}
			return scalar(field.Shape)
		}
		for _, field := range g.Head.Fields {
			access := "public"
			if field.Name == "Rearranged" { // it is about records, which a game never sees
				access = "internal"
			}
			w.doc(g.HeadDoc(field))
			w.line("%s %s %s;", access, typeOf(field), model.Pascal(field.Name))
		}
		w.gap()
		w.block("internal static Frame Read(ReadOnlySpan<byte> record)", func() {
			w.line("Frame frame;")
			for _, field := range g.Head.Fields {
				w.line("frame.%s = Bytes.Read<%s>(record, %d);", model.Pascal(field.Name), typeOf(field), field.Offset)
			}
			w.line("return frame;")
		})
	})
}

func (g *generator) call(w *writer, call model.Call) {
	var params []string
	args := "Json.NewObject()"
	if !g.IsEmpty(call.Args) {
		params, args = []string{g.typeOf(call.Args) + " options"}, g.encode(call.Args, "options")
	}
	name, empty := model.Pascal(call.Name), g.IsEmpty(call.Result)
	w.doc(call.Doc)
	switch {
	case call.Waits:
		task, value := tasks+"Task", "json"
		if !empty {
			task, value = tasks+"Task<"+g.typeOf(call.Result)+">", g.decode(call.Result, "json")
		}
		w.line("public %s %sAsync(%s) =>", task, name, strings.Join(append(params, cancelParam), ", "))
		w.line("    CallAsync(%q, %s, json => %s, cancellationToken);", call.Name, args, value)
	case empty:
		w.line("public void %s(%s) => Call(%q, %s);", name, strings.Join(params, ""), call.Name, args)
	default:
		answer := fmt.Sprintf(`Call(%q, %s)["value"]`, call.Name, args)
		w.line("public %s %s(%s) => %s;", g.typeOf(call.Result), name, strings.Join(params, ""), g.decode(call.Result, answer))
	}
}

func (g *generator) notices(w *writer) {
	for _, notice := range g.Notices {
		w.doc(notice.Doc)
		if g.IsEmpty(notice.Value) {
			w.line("public event Action? On%s;", model.Pascal(notice.Name))
		} else {
			w.line("public event Action<%s>? On%s;", g.typeOf(notice.Value), model.Pascal(notice.Name))
		}
	}
	w.gap()
	w.block("void Notify(string notice, Json value)", func() {
		w.block("switch (notice)", func() {
			for _, notice := range g.Notices {
				var value string
				if !g.IsEmpty(notice.Value) {
					value = g.decode(notice.Value, "value")
				}
				w.line("case %q: On%s?.Invoke(%s); break;", notice.Name, model.Pascal(notice.Name), value)
			}
		})
	})
}

// requests writes a method for each of the game's.
func (g *generator) requests(w *writer) {
	w.doc("The game's methods. Each takes effect once, and a refusal is a TickhallException.")
	w.block("public sealed class GameRequests", func() {
		w.line("readonly %sClient client;", sdkSpace)
		w.gap()
		w.line("internal GameRequests(%sClient client) => this.client = client;", sdkSpace)
		scope := members("GameRequests")
		for _, method := range g.Methods {
			w.gap()
			w.line("public %sTask<%s> %s(%s request, %s) =>",
				tasks, g.typeOf(method.Response), scope.Claim(identifier(method.Short)+"Async"), g.typeOf(method.Request), cancelParam)
			w.line(`    client.CallAsync("request", %sJson.NewObject().With("method", %s).With("message", %s),`,
				sdkSpace, quote(method.Name), g.encode(method.Request, "request"))
			w.line("        json => %s, cancellationToken);", g.decode(method.Response, "json"))
		}
	})
}
