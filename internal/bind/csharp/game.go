package csharp

import (
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/internal/bind/model"
)

const readOnlyRecord = "global::System.ReadOnlySpan<byte> record"

// game writes all that is in the game's namespace.
func (g *generator) game(w *writer) {
	g.client(w)
	g.entities(w)
	g.events(w)
	g.requests(w)
	for i, class := range g.Records.Classes {
		g.entity(w, g.entityNames[i], class)
	}
	g.itemReaders(w)
	for _, s := range g.declared {
		g.structure(w, s)
	}
	g.messages(w, true)
}

func (g *generator) client(w *writer) {
	w.doc("A player of this game.")
	w.block("public sealed class GameClient : "+sdkSpace+"Client", func() {
		w.doc("What every tick takes, from the next Update on. Hold a press until Frame.Ticks says that one has.")
		w.line("public GameInput Input;")
		w.doc("Starts the helper process, or throws a TickhallException that says why it cannot.")
		w.block("public GameClient("+sdkSpace+"ClientOptions? options = null) : base(options)", func() {
			w.line("Requests = new GameRequests(this);")
			w.line("byte[] record = new byte[%d]; // reading it gives the input its arrays and strings", g.Records.Input.Size)
			g.read(w, g.Records.Input, place{value: "Input"})
		})
		w.gap()
		w.line("public GameEntities Entities { get; } = new GameEntities();")
		w.line("public GameEvents Events { get; } = new GameEvents();")
		w.line("public GameRequests Requests { get; }")
		w.line("public override %sIReadOnlyList<%sEntityList> Classes => Entities.all;", collections, sdkSpace)
		w.gap()
		w.block("private protected override void WriteInput(global::System.Span<byte> record)", func() {
			w.line("record.Clear();")
			g.write(w, g.Records.Input, place{value: "Input"})
		})
		w.gap()
		w.line("private protected override void Fire(uint kind, uint source, %s) => Events.fire(kind, source, record);", readOnlyRecord)
	})
}

// entities and events start their own members with a small letter, which none of the game's has.
func (g *generator) entities(w *writer) {
	w.doc("What is shown, by class. Player is the roster.")
	w.block("public sealed class GameEntities", func() {
		scope := members("GameEntities Player")
		var names []string
		for i, class := range g.Records.Classes {
			name := "Player"
			if class.Name != layout.PlayerClass {
				name = scope.Claim(model.Pascal(class.Name))
			}
			names = append(names, name)
			w.line("public readonly %sEntityList<%s> %s = new(%s, %d, () => new %[2]s());",
				sdkSpace, gameSpace+g.entityNames[i], name, quote(class.Name), class.Size)
		}
		w.line("internal readonly %sEntityList[] all;", sdkSpace)
		w.gap()
		w.line("internal GameEntities() => all = new %sEntityList[] { %s };", sdkSpace, strings.Join(names, ", "))
	})
}

func (g *generator) events(w *writer) {
	w.doc("Each event comes with the id of its source, or 0. The next of its kind reuses its arrays and lists.")
	w.block("public sealed class GameEvents", func() {
		scope := members("GameEvents")
		var names []string
		for i, event := range g.Records.Events {
			names = append(names, scope.Claim(model.Pascal(event.Name)))
			w.line("public event global::System.Action<uint, %s>? %s;", g.recordType(event.Shape), names[i])
			w.line("%s last%d = new();", g.recordType(event.Shape), i)
		}
		w.gap()
		w.block("internal void fire(uint kind, uint source, "+readOnlyRecord+")", func() {
			for i, event := range g.Records.Events {
				w.block(fmt.Sprintf("if (kind == %d)", i), func() {
					last := fmt.Sprint("last", i)
					g.read(w, event.Shape, place{value: last})
					w.line("%s?.Invoke(source, %s);", names[i], last)
				})
			}
		})
	})
}

func (g *generator) entity(w *writer, name string, class layout.Class) {
	w.gap()
	w.block("public sealed class "+name+" : "+sdkSpace+"Entity", func() {
		head, parts := class.Fields[0], class.Fields[1:]
		for _, part := range parts {
			w.line("public %s %s;", g.recordType(part.Shape), model.Pascal(part.Name))
		}
		g.pose(w, class)
		w.gap()
		w.block("internal override void Read("+readOnlyRecord+", "+sdkSpace+"Contents contents)", func() {
			for _, field := range head.Fields {
				g.read(w, field.Shape, place{value: model.Pascal(field.Name), offset: field.Offset})
			}
			for _, part := range parts {
				g.read(w, part.Shape, place{value: model.Pascal(part.Name), offset: part.Offset})
			}
		})
	})
}

func (g *generator) pose(w *writer, class layout.Class) {
	position, rotation := class.Pose()
	if position != nil {
		value := g.valueAt(position)
		if len(position[len(position)-1].Fields) == 2 {
			value = fmt.Sprintf("new %sVec3(%s.X, 0, %[2]s.Y)", sdkSpace, value)
		}
		w.line("public override %sVec3? Position => %s;", sdkSpace, value)
	}
	if rotation != nil {
		w.line("public override %sQuat? Rotation => %s;", sdkSpace, g.valueAt(rotation))
	}
}

// valueAt returns an entity's member at a path of fields.
func (g *generator) valueAt(path []layout.Field) string {
	value := model.Pascal(path[0].Name)
	for i, field := range path[1:] {
		for j, name := range g.fieldNames(path[i].Shape) {
			if path[i].Fields[j].Name == field.Name {
				value += "." + name
			}
		}
	}
	return value
}
