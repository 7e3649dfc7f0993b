package tunnel

import (
	"bytes"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// Released clients, gateways and session processes speak these bytes, so the file must never change.
//
//go:embed testdata/tunnel-v1.json
var version1 []byte

type fixture struct {
	*testing.T                 `json:"-"`
	Path, Protocol, PassPrefix string
	Hex                        map[string]string
}

func loadFixture(t *testing.T) fixture {
	f := fixture{T: t}
	f.ok(json.Unmarshal(version1, &f))
	return f
}

func (f fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) bytes(names ...string) (all []byte) {
	for _, name := range names {
		decoded, err := hex.DecodeString(strings.ReplaceAll(f.Hex[name], " ", ""))
		f.ok(err)
		all = append(all, decoded...)
	}
	return all
}

// expect reads as many bytes as the named parts have, and compares them.
func (f fixture) expect(from io.Reader, names ...string) {
	f.Helper()
	want := f.bytes(names...)
	got := make([]byte, len(want))
	if _, err := io.ReadFull(from, got); err != nil || !bytes.Equal(got, want) {
		f.Fatalf("%q: got %x, want %x: %v", names, got, want, err)
	}
}

func (f fixture) send(to io.Writer, names ...string) {
	_, err := to.Write(f.bytes(names...))
	f.ok(err)
}

func (f fixture) expectClose(err error, want transport.CloseError) {
	f.Helper()
	if closed, ok := errors.AsType[*transport.CloseError](err); !ok || *closed != want {
		f.Errorf("got %v, want %v", err, &want)
	}
}

func TestVersion1KeepsItsNamesAndItsPreface(t *testing.T) {
	f := loadFixture(t)
	if f.Path != Path || f.Protocol != Protocol || f.PassPrefix != PassPrefix {
		t.Errorf("the names are %q, %q and %q", Path, Protocol, PassPrefix)
	}
	key, player := []byte("its key"), netip.MustParseAddrPort("[2001:db8::7]:0")
	var written bytes.Buffer
	f.ok(errors.Join(WritePreface(&written, key, player), Refuse(&written, transport.CodeFull, "full")))
	f.expect(&written, "preface", "refusal")
	if got, err := ReadPreface(bytes.NewReader(f.bytes("preface")), key); got != player || written.Len() > 0 {
		t.Errorf("the preface names %v, and %d bytes are left over: %v", got, written.Len(), err)
	}
}

func TestVersion1IsWrittenByteForByte(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := loadFixture(t)
		client, far := net.Pipe()
		defer client.Close()
		server := Serve(far, netip.AddrPort{})
		f.expect(client, "greeting")
		stream, err := server.AcceptStream(t.Context())
		f.ok(errors.Join(err, server.SendDatagram([]byte{1, 2, 3})))
		_, err = io.WriteString(stream, "hello")
		f.ok(errors.Join(err, stream.CloseWrite()))
		f.expect(client, "datagram", "stream", "end of stream")

		synctest.Wait() // or the writer could acknowledge the first frame alone
		f.send(client, "datagram", "stream", "end of stream")
		_, err = io.ReadAll(stream)
		f.ok(err)
		f.expect(client, "acknowledgement")
		go server.Close(23, "byé")
		f.expect(client, "close")
	})
}

func TestVersion1IsUnderstood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := loadFixture(t)
		open := func(first string) (server net.Conn, client transport.Conn, err error) {
			server, near := net.Pipe()
			t.Cleanup(func() { server.Close() })
			go io.Copy(io.Discard, server) //nolint:errcheck // it ends with the pipe
			go f.send(server, first)
			client, err = Open(t.Context(), near)
			return server, client, err
		}
		server, client, err := open("greeting")
		f.ok(err)
		stream, err := client.OpenStream(t.Context())
		f.ok(errors.Join(err, client.SendDatagram([]byte{1})))
		_, err = io.WriteString(stream, "hello")
		f.ok(errors.Join(err, stream.CloseWrite()))
		time.Sleep(time.Millisecond)
		f.send(server, "acknowledgement", "datagram", "stream", "end of stream", "close")
		<-client.Done()
		datagram, _ := client.PollDatagram()
		text, err := io.ReadAll(stream)
		if !bytes.Equal(datagram, []byte{1, 2, 3}) || string(text) != "hello" || err != nil || client.Stats().RTT != time.Millisecond {
			t.Errorf("got the datagram %v, the stream %q and a round trip of %v: %v", datagram, text, client.Stats().RTT, err)
		}
		f.expectClose(client.Err(), transport.CloseError{Code: 23, Reason: "byé", Remote: true})

		_, _, err = open("refusal")
		f.expectClose(err, transport.CloseError{Code: transport.CodeFull, Reason: "full", Remote: true})
	})
}
