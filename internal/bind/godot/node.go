package godot

import (
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
)

// generator writes tickhall.gd: the node, and inside it a class for each of the game's and the bridge's types.
type generator struct {
	model *model.Model

	// The parts of the file, in order. setup is the body of _init.
	signals, variables, setup, functions, classes script

	types, members model.Scope
	// The names of the classes so far: by the ID of a model's type, by the type of a call's or a request's value, and by shape.
	messages, calls, requests map[string]string
	records                   map[recordKey]string
}

func generate(m *model.Model) []byte {
	g := &generator{
		// A call has its own cancel, and the game's methods are generated.
		model: m.Without("cancel", "requestEncoded"),
		types: model.Scope{}, members: model.NewScope(reserved + nodeMembers),
		messages: map[string]string{}, calls: map[string]string{}, requests: map[string]string{}, records: map[recordKey]string{},
	}
	g.setup.depth = 1
	g.setup.line("_game = %s", quote(m.Game))
	g.setup.line("_schema = %s", quote(m.Schema))
	// The bridge claims its names first, so that they are the same in every game.
	g.declareMessages()
	g.addCalls()
	g.addNotices()
	g.addHead()
	g.addMethods()
	g.addInput()
	g.addClasses()
	g.addEvents()
	g.setup.line("_show_nothing(ThState.IDLE)")

	const top = "## One player's client. The game's command sdk wrote this file; run that again after a change to the game.\n" +
		"extends \"client.gd\"\nclass_name Tickhall\n\n"
	return slices.Concat([]byte(top), g.signals.Bytes(), []byte("\n"), g.variables.Bytes(),
		[]byte("\n\nfunc _init() -> void:\n"), g.setup.Bytes(), g.functions.Bytes(), g.classes.Bytes())
}

func (g *generator) addCalls() {
	lost := slices.IndexFunc(g.model.Notices, func(n model.Notice) bool { return n.Name == "lost" })
	failure := g.model.Notices[lost].Value
	g.setup.line("_failure_form = %s", g.form(failure))
	g.classes.define("", `class ThCall extends "call.gd"`, func() {
		g.classes.doc("It is null unless the call has failed.")
		g.classes.line("var error: %s", g.valueType(failure))
	})
	for _, call := range g.model.Calls {
		parameter, arguments := g.parameter("options", call.Args)
		g.defineCall(call.Doc, Member(call.Name), parameter, call.Name, arguments, call.Result, g.callType(call.Result))
	}
}

func (g *generator) addMethods() {
	for _, method := range g.model.Methods {
		parameter, message := g.parameter("message", method.Request)
		arguments := fmt.Sprintf(`"{\"method\":%%s,\"message\":%%s}" %% [_ThJson.quote(%s), %s]`, quote(method.Name), message)
		const doc = "Calls one of the game's methods. It takes effect once, also across a reconnect."
		g.defineCall(doc, "request_"+model.Snake(method.Short), parameter, "request", arguments, method.Response, g.requestType(method.Response))
	}
}

// parameter returns the declaration of a function's one parameter, if it needs one, and an expression for its JSON.
func (g *generator) parameter(name string, form model.Form) (declaration, json string) {
	if g.model.IsEmpty(form) {
		return "", `"{}"`
	}
	declaration = name + ": " + g.valueType(form)
	if form.Kind == model.Object {
		declaration += " = null"
	}
	return declaration, fmt.Sprintf("_ThJson.encode(%s, %s)", g.form(form), name)
}

func (g *generator) defineCall(doc, function, parameter, call, arguments string, result model.Form, class string) {
	s := &g.functions
	s.define(doc, fmt.Sprintf("func %s(%s) -> %s", g.members.Claim(function), parameter, class), func() {
		s.line("var pending := %s.new()", class)
		s.line("_begin(pending, %q, %s, %s)", call, arguments, g.resultForm(result))
		s.line("return pending")
	})
}

func (g *generator) addNotices() {
	for _, notice := range g.model.Notices {
		signal := g.members.Claim(Member(notice.Name))
		g.signals.doc(notice.Doc)
		if g.model.IsEmpty(notice.Value) {
			g.signals.line("signal %s", signal)
		} else {
			g.signals.line("signal %s(value: %s)", signal, g.valueType(notice.Value))
		}
		g.setup.line("_notices[%q] = [%q, %s]", notice.Name, signal, g.resultForm(notice.Value))
	}
}

func (g *generator) addHead() {
	g.setup.line("_head_size = %d", g.model.Head.Size)
	g.setup.line("_despawn_size = %d", g.model.Despawn.Size)
	var properties []property
	for _, f := range g.model.Head.Fields {
		if f.Name != "Rearranged" { // it is about records, which a game never sees
			properties = append(properties, property{g.members.Claim(Member(f.Name)), g.model.HeadDoc(f), fmt.Sprint(f.Offset), f.Shape})
		}
		if f.Name == "State" || f.Name == "Rearranged" {
			g.setup.line("_%s_at = %d", model.Snake(f.Name), f.Offset)
		}
	}
	g.declareProperties(&g.variables, "", properties)
	g.defineGetters(&g.functions, properties)
}

func (g *generator) addInput() {
	shape := g.model.Records.Input
	if shape.Size == 0 {
		return
	}
	name := g.typeOf(shape, "input")
	g.variables.doc("What each tick takes, until it is changed.")
	g.variables.line("var input: %s = %s", name, g.zero(shape))
	g.setup.line("_input_size = %d", shape.Size)
	g.functions.define("", "func _write_input(_buffer: StreamPeerBuffer, _at: int) -> void", func() {
		g.write(&g.functions, shape, "_at", "input")
	})
}

func (g *generator) addClasses() {
	if g.model.Records.Collections {
		g.setup.line("_has_collections = true")
	}
	for _, c := range g.model.Records.Classes {
		stem, list, class := "roster_entry", "roster", "ThRosterEntry"
		if c.Name != layout.PlayerClass {
			stem = model.Snake(c.Name)
			list, class = g.members.Claim(stem+"_entities"), g.claimType(stem)
		}
		g.declareEntity(class, stem, c.Shape)
		spawned, despawned := g.members.Claim(stem+"_spawned"), g.members.Claim(stem+"_despawned")
		g.signals.line("signal %s(entity: %s)", spawned, class)
		g.signals.doc("The reason is one of ThDespawn.")
		g.signals.line("signal %s(entity: %s, reason: int)", despawned, class)
		g.variables.doc(fmt.Sprintf("Each %s that is shown, by ascending id. Do not change the array.", class))
		g.variables.line("var %s: Array[%s] = []", list, class)
		g.setup.line("_lists.append(_ThEntityList.new(%s, %d, %s, %q, %q))", class, c.Size, list, spawned, despawned)
	}
}

func (g *generator) addEvents() {
	g.setup.line("_event_size = %d", g.model.Records.EventSize)
	s := &g.functions
	s.define("", "func _announce_event(_kind: int, _source: int, _at: int) -> void", func() {
		for kind, event := range g.model.Records.Events {
			signal := g.members.Claim(model.Snake(event.Name) + "_event")
			g.signals.doc("The source is an entity's id, or 0.")
			s.block(fmt.Sprint("if _kind == ", kind), func() {
				if event.Size == 0 {
					g.signals.line("signal %s(source: int)", signal)
					s.line("emit_signal(%q, _source)", signal)
					return
				}
				g.signals.line("signal %s(source: int, value: %s)", signal, g.typeOf(event.Shape, event.Name))
				value := g.read(s, event.Shape, "_records", "_at")
				s.line("emit_signal(%q, _source, %s)", signal, value)
			})
		}
	})
}
