package listener_test

import (
	"errors"
	"net/http"
	"testing"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
)

func (s server) dialWeb(path, origin string) (*webtransport.Session, error) {
	dialer := &webtransport.Transport{TLSClientConfig: identity.ClientConfig(identity.Pinned(s.id.Pins()...))}
	defer dialer.Close()
	//nolint:bodyclose // The body is the session.
	_, session, err := dialer.Dial(s.ctx, "https://"+s.address()+path, http.Header{"Origin": {origin}})
	return session, err
}

func (s server) wantWebClosed(session *webtransport.Session, code transport.Code) string {
	s.t.Helper()
	_, err := session.AcceptStream(s.ctx)
	closed, ok := errors.AsType[*webtransport.SessionError](err)
	if !ok || transport.Code(closed.ErrorCode) != code {
		s.t.Fatalf("got %#v, want a close with code %d", err, code)
	}
	return closed.Message
}

func TestWebTransportSharesThePortWithRawQUIC(t *testing.T) {
	s := serve(t, listener.Config{})
	native, acceptedNative := s.connect(s.address())
	browser, err := s.dialWeb(transport.WebTransportPath, "https://game.example")
	check(t, err)
	accepted := s.accept()

	if p, ok := accepted.PollDatagram(); ok {
		t.Fatalf("polled %q before anything was sent", p)
	}
	check(t, browser.SendDatagram([]byte("input")))
	eventually(t, "the input arrives", func() bool {
		p, _ := accepted.PollDatagram()
		return string(p) == "input"
	})
	eventually(t, "there is a budget", func() bool { return accepted.Budget(tick) > 0 })
	check(t, accepted.SendDatagram(make([]byte, transport.MaxDatagram)))
	if p, err := browser.ReceiveDatagram(s.ctx); len(p) != transport.MaxDatagram {
		t.Fatalf("received %d bytes, %v", len(p), err)
	}

	go echo(accepted)
	for range 150 {
		stream, err := browser.OpenStreamSync(s.ctx)
		check(t, err)
		check(t, ask(stream, 10))
	}

	accepted.Close(transport.FirstProtocolCode, "match over")
	if reason := s.wantWebClosed(browser, transport.FirstProtocolCode); reason != "match over" {
		t.Errorf("reason = %q", reason)
	}
	wantClosed(t, s.ending(accepted), transport.FirstProtocolCode, false)
	deliver(t, acceptedNative, native)
}

func TestABrowserHearsOfAShutdown(t *testing.T) {
	s := serve(t, listener.Config{})
	browser, err := s.dialWeb(transport.WebTransportPath, "")
	check(t, err)
	s.accept()
	s.Close()
	s.wantWebClosed(browser, transport.CodeShutdown)
}

func TestOtherPathsAreRefused(t *testing.T) {
	s := serve(t, listener.Config{})
	if _, err := s.dialWeb("/", "https://game.example"); err == nil {
		t.Error("the wrong path was served")
	}
	browser, err := s.dialWeb(transport.WebTransportPath, "https://game.example")
	check(t, err)
	check(t, browser.CloseWithError(0, ""))
	eventually(t, "no connection is left", func() bool { return s.Stats().Conns == 0 })
}

// Safari refuses a server that sends none of these.
func TestABrowserIsSentEveryFlowControlSetting(t *testing.T) {
	const maxData, maxUniStreams, maxStreams = 0x2b61, 0x2b64, 0x2b65
	s := serve(t, listener.Config{})
	config := identity.ClientConfig(identity.Pinned(s.id.Pins()...))
	config.NextProtos = []string{http3.NextProtoH3}
	conn, err := quic.DialAddr(s.ctx, s.address(), config, &quic.Config{EnableDatagrams: true})
	check(t, err)
	defer func() { check(t, conn.CloseWithError(0, "")) }()
	client := (&http3.Transport{EnableDatagrams: true}).NewClientConn(conn)
	select {
	case <-client.ReceivedSettings():
	case <-s.ctx.Done():
		t.Fatal("no settings came")
	}
	if got := client.Settings().Other; got[maxStreams] == 0 || got[maxUniStreams] == 0 || got[maxData] < 1<<50 {
		t.Errorf("the settings are %#x", got)
	}
}
