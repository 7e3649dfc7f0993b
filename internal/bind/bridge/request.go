package bridge

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/untyped"
)

// RequestOptions is a call of one of the game's methods.
type RequestOptions struct {
	Method  string          `json:"method" doc:"The method's gRPC name, or the last part of that."`
	Message json.RawMessage `json:"message" doc:"In protobuf's JSON form, as the response is."`
}

// RequestEncodedOptions is a call of one of the game's methods, for an engine that has a protobuf library.
type RequestEncodedOptions struct {
	Method string `json:"method" doc:"The method's gRPC name."`
	Body   []byte `json:"body" doc:"The encoded message."`
}

// EncodedResponse is the answer to a [RequestEncodedOptions].
type EncodedResponse struct {
	Body []byte `json:"body" doc:"The encoded message."`
}

func (c *Client) request(t *task, args RequestOptions) error {
	types := untyped.TypesOf(c.game)
	i := slices.IndexFunc(types.Methods, func(m untyped.Method) bool {
		return m.Name == args.Method || strings.HasSuffix(m.Name, "/"+args.Method)
	})
	if i < 0 {
		return Fail(Invalid, "the game has no method %.80q; use one of %s", args.Method, strings.Join(types.MethodNames(), ", "))
	}
	method := types.Methods[i]
	request, response := method.Request.ProtoReflect().New().Interface(), method.Response.ProtoReflect().New().Interface()
	if len(args.Message) > 0 {
		if err := protojson.Unmarshal(args.Message, request); err != nil {
			return Fail(Invalid, "the request is not a %s: %v", proto.MessageName(request), err)
		}
	}
	body, err := proto.Marshal(request)
	if err != nil {
		return Fail(Invalid, "cannot encode the request: %v", err)
	}
	return c.send(t, method.Name, body, func(body []byte) (any, error) { return response, proto.Unmarshal(body, response) })
}

func (c *Client) requestEncoded(t *task, args RequestEncodedOptions) error {
	return c.send(t, args.Method, args.Body, func(body []byte) (any, error) { return EncodedResponse{body}, nil })
}

func (c *Client) send(t *task, method string, body []byte, decode func([]byte) (any, error)) error {
	s, _, err := c.seated()
	if err != nil {
		return err
	}
	err = s.RequestEncoded(method, body, func(body []byte, err error) {
		if err != nil {
			t.finish(nil, err)
		} else {
			t.finish(decode(body))
		}
	})
	if err == nil {
		// A request cannot be taken back, so cancelling only ends the wait.
		context.AfterFunc(t.ctx, func() { t.finish(nil, t.ctx.Err()) })
	}
	return err
}
