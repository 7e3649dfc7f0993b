package sessioncore

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/base/untyped"
)

// Method is one of the game's own unary gRPC methods. Its handler runs inside a tick of the server.
type Method[Req, Resp proto.Message] struct{ key }

// NewMethod returns the handle of a method. name is the full gRPC name, as in "/arena.v1.ArenaService/SetLoadout".
func NewMethod[Req, Resp proto.Message](name string) *Method[Req, Resp] {
	return &Method[Req, Resp]{key{name}}
}

// Name returns the method's full gRPC name.
func (m *Method[Req, Resp]) Name() string { return m.name }

type handler func(server *Authority, caller PlayerID, body []byte) ([]byte, error)

// With gives the method its handler, for [Rules.Parts]. caller is the player whose connection the request came
// on, or 0 for the studio's backend. An error refuses the request: see [Refuse].
func (m *Method[Req, Resp]) With(handle func(server *Authority, caller PlayerID, request Req) (Resp, error)) Part {
	return partFunc(func(g *Game) error {
		if !strings.HasPrefix(m.name, "/") || strings.Count(m.name, "/") != 2 {
			return fmt.Errorf("method %q: its name must have the form /package.Service/Method", m.name)
		}
		g.methods[m.name] = func(server *Authority, caller PlayerID, body []byte) ([]byte, error) {
			var none Req
			request := none.ProtoReflect().New().Interface().(Req)
			err := proto.UnmarshalOptions{RecursionLimit: 32}.Unmarshal(body, request)
			if err != nil {
				return nil, Refuse(CodeInvalidArgument, "the message is not a %s", request.ProtoReflect().Descriptor().FullName())
			}
			response, err := handle(server, caller, request)
			if err != nil {
				return nil, err
			}
			body, err = proto.MarshalOptions{Deterministic: true}.Marshal(response)
			if err != nil || len(body) > limit.RequestBytes {
				return nil, Refuse(CodeInternal, "the game's answer is not valid or is over %d bytes", limit.RequestBytes)
			}
			return body, nil
		}
		g.methodTypes = append(g.methodTypes, untyped.Method{Name: m.name, Request: *new(Req), Response: *new(Resp)})
		return g.claim("method", m.name)
	})
}
