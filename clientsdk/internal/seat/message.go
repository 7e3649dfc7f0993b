package seat

import (
	"errors"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// maxEnvelope limits a server's message but for the world in it, which the engine limits. A host is any player, and
// a list of empty messages takes sixty times its size once it is decoded.
const maxEnvelope = 1 << 20

// readMessage receives a server's next message. One that breaks the protocol gives a refusal.
func readMessage(stream io.Reader) (*tickhallv1.ServerMessage, error) {
	frame, err := transport.ReadFrame(stream, protocol.MaxServerFrame)
	if errors.Is(err, transport.ErrTooLarge) {
		return nil, broken(err.Error())
	} else if err != nil {
		return nil, protocol.Cause(err)
	}
	const baseline, checkpoint, state = 4, 8, 5
	if len(frame)-len(field(frame, baseline))-len(field(field(frame, checkpoint), state)) > maxEnvelope {
		return nil, broken("a message of over 1 MiB")
	}
	message := new(tickhallv1.ServerMessage)
	if proto.Unmarshal(frame, message) != nil {
		return nil, broken("a damaged message")
	}
	return message, nil
}

func broken(what string) error {
	return protocol.Refuse(sessioncore.CodeInternal, "the server sent %s; check that it runs Tickhall", what)
}

// field returns the first field of bytes with a number in an encoded message.
func field(message []byte, wanted protowire.Number) []byte {
	for {
		number, kind, length := protowire.ConsumeField(message)
		if length < 0 {
			return nil
		}
		if number == wanted && kind == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(message)
			value, _ := protowire.ConsumeBytes(message[tag:])
			return value
		}
		message = message[length:]
	}
}
