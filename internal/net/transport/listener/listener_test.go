package listener_test

import (
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

func TestDatagramsAndStreamsCrossBothWays(t *testing.T) {
	s := serve(t, listener.Config{})
	_, port, _ := net.SplitHostPort(s.address())
	client, accepted := s.connect("localhost:" + port)

	if p, ok := client.PollDatagram(); ok {
		t.Fatalf("polled %q before anything was sent", p)
	}
	check(t, client.SendDatagram([]byte("input")))
	if p, err := accepted.ReceiveDatagram(s.ctx); err != nil || string(p) != "input" {
		t.Fatalf("received %q, %v", p, err)
	}
	deliver(t, accepted, client)
	if err := client.SendDatagram(make([]byte, transport.MaxDatagram+1)); !errors.Is(err, transport.ErrTooLarge) {
		t.Errorf("an oversized datagram: %v", err)
	}

	go echo(accepted)
	go echo(client)
	check(t, call(s.ctx, client, 1<<20))
	check(t, call(s.ctx, accepted, 1<<20))
	if stats := accepted.Stats(); stats.RTT <= 0 || stats.BytesSent < 2<<20 || stats.BytesReceived < 2<<20 {
		t.Errorf("stats = %+v", stats)
	}
}

func TestStreamsNeverRunOut(t *testing.T) {
	s := serve(t, listener.Config{})
	client, accepted := s.connect(s.address())
	go echo(accepted)
	for range 300 {
		check(t, call(s.ctx, client, 10))
	}
}

func TestThePeerReadsWhyItWasClosed(t *testing.T) {
	s := serve(t, listener.Config{})
	client, accepted := s.connect(s.address())
	stream, err := client.OpenStream(s.ctx)
	check(t, err)
	check(t, client.Err())

	accepted.Close(transport.FirstProtocolCode, "token expired:\nqueue again")

	wantClosed(t, accepted.Err(), transport.FirstProtocolCode, false)
	_, readErr := transport.ReadFrame(stream, 1)
	_, receiveErr := client.ReceiveDatagram(s.ctx)
	for _, err := range []error{readErr, receiveErr, client.Err(), client.SendDatagram(nil)} {
		if reason := wantClosed(t, err, transport.FirstProtocolCode, true); reason != "token expired: queue again" {
			t.Errorf("reason = %q", reason)
		}
	}
}

func TestAnImpairedClientsLastWordsArrive(t *testing.T) {
	s := serve(t, listener.Config{})
	client, err := s.dial(s.address(), quicconn.DialOptions{Link: impair.Link{RTT: 100 * time.Millisecond}})
	check(t, err)
	accepted := s.accept()
	if rtt := client.Stats().MinRTT; rtt < 100*time.Millisecond {
		t.Errorf("RTT = %v, under the link's", rtt)
	}
	client.Close(transport.CodeNormal, "quit")
	wantClosed(t, s.ending(accepted), transport.CodeNormal, true)
}

func TestClosingTheListenerTellsClientsAndFreesThePort(t *testing.T) {
	s := serve(t, listener.Config{})
	client, _ := s.connect(s.address())
	s.Close()
	wantClosed(t, s.ending(client), transport.CodeShutdown, true)
	if _, err := s.Accept(s.ctx); !errors.Is(err, net.ErrClosed) {
		t.Errorf("Accept: %v", err)
	}
	again, err := net.ListenPacket("udp", s.address())
	check(t, err)
	again.Close()
}

func TestPinsOutliveOneRotationAndConnectionsOutliveAll(t *testing.T) {
	s := serve(t, listener.Config{})
	pins := s.id.Pins()
	client, accepted := s.connect(s.address())

	check(t, s.id.Rotate())
	late, err := quicconn.Dial(s.ctx, s.address(), pins, quicconn.DialOptions{})
	check(t, err)
	late.Close(transport.CodeNormal, "")

	check(t, s.id.Rotate())
	if _, err := quicconn.Dial(s.ctx, s.address(), pins, quicconn.DialOptions{}); !errors.Is(err, transport.ErrPinMismatch) {
		t.Errorf("with pins two rotations old: %v", err)
	}
	deliver(t, accepted, client)
}

func TestBlockedUDPIsNamed(t *testing.T) {
	s := serve(t, listener.Config{})
	_, err := s.dial(s.relay(impair.Link{Loss: 1}).Addr(), quicconn.DialOptions{Timeout: 200 * time.Millisecond})
	if !errors.Is(err, transport.ErrUnreachable) {
		t.Errorf("got %v", err)
	}
}

func TestBindUsesOneNumberAndExplainsAPortInUse(t *testing.T) {
	tcp, udp, err := listener.Bind("127.0.0.1:0")
	check(t, err)
	defer udp.Close()
	address := tcp.Addr().String()
	if udp.LocalAddr().String() != address {
		t.Errorf("TCP is on %s and UDP on %s", address, udp.LocalAddr())
	}
	for _, protocol := range []string{"TCP", "UDP"} {
		_, _, err := listener.Bind(address)
		if err == nil || !strings.Contains(err.Error(), address+" ("+protocol) || !strings.Contains(err.Error(), "choose another port") {
			t.Errorf("with %s in use: %v", protocol, err)
		}
		tcp.Close()
	}
}
