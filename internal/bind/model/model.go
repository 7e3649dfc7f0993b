// Package model describes a game and the bridge as data, from which each language's types are generated.
package model

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/sessioncore"
)

// Protocol is the version of the packets in docs/contributors/bridge.md. A change that the model does not show must raise it.
const Protocol = 1

// none is the ID of [bridge.None].
var none = reflect.TypeFor[bridge.None]().String()

// Model is all that a binding knows. The command sdk writes it as schema.json.
type Model struct {
	Protocol int    `json:"protocol"`
	Game     string `json:"game"`
	// Schema is the game's version and a digest of all the rest. A binding and its helper must have the same.
	Schema string `json:"schema"`

	// The records of a frame.
	Head    *layout.Shape `json:"head"`
	Despawn *layout.Shape `json:"despawn"`
	Records *layout.Game  `json:"records"`

	Calls   []Call   `json:"calls"`
	Notices []Notice `json:"notices"`
	Methods []Method `json:"methods"`
	// Types are those that these three use.
	Types []*Type `json:"types"`
}

// Call is one of [bridge.Calls]. Its arguments are an object, which may have no fields, and so may its result.
type Call struct {
	Name   string `json:"name"`
	Doc    string `json:"-"`
	Args   Form   `json:"args"`
	Result Form   `json:"result"`
	Waits  bool   `json:"waits"`
}

// Notice is one of [bridge.Notices].
type Notice struct {
	Name  string `json:"name"`
	Doc   string `json:"-"`
	Value Form   `json:"value"`
}

// Method is one of the game's, for the call "request".
type Method struct {
	// Name is gRPC's, and Short is its last part, which two methods may share.
	Name     string `json:"name"`
	Short    string `json:"short"`
	Request  Form   `json:"request"`
	Response Form   `json:"response"`
}

// Of describes a game.
func Of(game *sessioncore.Game) *Model {
	m := &Model{
		Protocol: Protocol, Game: game.Name(), Records: layout.Of(game),
		Head: flat(layout.ShapeOf(reflect.TypeFor[bridge.Head]())), Despawn: layout.ShapeOf(reflect.TypeFor[bridge.Despawn]()),
	}
	for _, call := range bridge.Calls {
		m.Calls = append(m.Calls, Call{call.Name, call.Doc, m.goForm(call.Args), m.goForm(call.Result), call.Waits})
	}
	for _, notice := range bridge.Notices {
		m.Notices = append(m.Notices, Notice{notice.Name, notice.Doc, m.goForm(notice.Value)})
	}
	own := len(m.Types)
	for _, method := range untyped.TypesOf(game).Methods {
		request, response := method.Request.ProtoReflect().Descriptor(), method.Response.ProtoReflect().Descriptor()
		m.Methods = append(m.Methods, Method{method.Name, path.Base(method.Name), m.messageForm(request), m.messageForm(response)})
	}
	for _, t := range m.Types[own:] {
		t.Game = true
	}
	digest := sha256.Sum256(m.JSON())
	m.Schema = fmt.Sprintf("%s/%x", game.Version(), digest[:4])
	return m
}

// Without returns the model for a binding that has no use for some calls. It has only the types that the rest need,
// and so none for arguments or a result that are empty.
func (m *Model) Without(calls ...string) *Model {
	less := *m
	less.Calls = slices.DeleteFunc(slices.Clone(m.Calls), func(call Call) bool { return slices.Contains(calls, call.Name) })
	needed := map[string]bool{}
	for _, call := range less.Calls {
		m.mark(needed, call.Args)
		m.mark(needed, call.Result)
	}
	for _, notice := range m.Notices {
		m.mark(needed, notice.Value)
	}
	less.Types = slices.DeleteFunc(slices.Clone(m.Types), func(t *Type) bool { return !t.Game && !needed[t.ID] })
	return &less
}

// mark adds the IDs of a form's type and of all that are in it.
func (m *Model) mark(ids map[string]bool, form Form) {
	if form.Item != nil {
		m.mark(ids, *form.Item)
	}
	if form.Type == "" || form.Type == none || ids[form.Type] {
		return
	}
	ids[form.Type] = true
	for _, field := range m.TypeOf(form).Fields {
		m.mark(ids, field.Form)
	}
}

// flat puts the fields of the head's embedded frame among its own.
func flat(head *layout.Shape) *layout.Shape {
	head.Fields = append(head.Fields[0].Fields, head.Fields[1:]...)
	return head
}

// HeadDoc describes a field of [Model.Head].
func (m *Model) HeadDoc(field layout.Field) string {
	found, _ := m.Head.Type.FieldByName(field.Name)
	return found.Tag.Get("doc")
}

// IsEmpty reports whether a form is an object with no fields.
func (m *Model) IsEmpty(form Form) bool {
	return form.Type == none || form.Kind == Object && len(m.TypeOf(form).Fields) == 0
}

// JSON returns the text of schema.json.
func (m *Model) JSON() []byte {
	text, _ := json.MarshalIndent(m, "", "  ") // it has only strings and integers
	return append(text, '\n')
}
