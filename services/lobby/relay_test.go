package lobby_test

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/services/lobby"
)

// relay is a gRPC proxy before a real server, through which a test delays or loses chosen messages.
type relay struct {
	addr   string
	target atomic.Pointer[grpc.ClientConn]
	fault  atomic.Pointer[fault]
}

// fault sees each message before it is passed on. It may block, and an error breaks the message's call.
type fault func(message) error

type message struct {
	method  string
	request []byte // the call's first
	answer  bool
	body    []byte
}

var errCut = status.Error(codes.Unavailable, "cut by the test")

func cutAll(message) error { return errCut }

// writes reports whether the message belongs to a transaction that puts or deletes a key in a table.
func (m message) writes(table string) bool {
	var txn etcdserverpb.TxnRequest
	if !strings.HasSuffix(m.method, "/Txn") || proto.Unmarshal(m.request, &txn) != nil {
		return false
	}
	for _, op := range txn.Success {
		if strings.Contains(string(op.GetRequestPut().GetKey())+string(op.GetRequestDeleteRange().GetKey()), "/v1/"+table) {
			return true
		}
	}
	return false
}

func (r *relay) set(f fault) { r.fault.Store(&f) }

// holdCommit stops the next transaction that writes a match on its way to etcd. It returns a function that waits
// for that, and one that lets the transaction go and reports whether it succeeded.
func (r *relay) holdCommit(others fault) (held func(), release func() bool) {
	var taken atomic.Pointer[[]byte]
	holding, released, outcome := make(chan struct{}), make(chan struct{}), make(chan bool, 1)
	r.set(func(m message) error {
		switch {
		case m.writes("live/matches/") && taken.CompareAndSwap(nil, &m.request):
			close(holding)
			<-released
		case taken.Load() == nil:
		case m.answer && len(m.request) > 0 && &m.request[0] == &(*taken.Load())[0]:
			var response etcdserverpb.TxnResponse
			outcome <- proto.Unmarshal(m.body, &response) == nil && response.Succeeded
		case others != nil:
			return others(m)
		}
		return nil
	})
	return func() { <-holding }, func() bool { close(released); return <-outcome }
}

func (f *fleet) relayTo(address string) *relay {
	conn := must(grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials())))
	f.Cleanup(func() { conn.Close() })
	r := f.newRelay()
	r.target.Store(conn)
	return r
}

// closedDoor returns an address that is unavailable until a replica is put behind it.
func (f *fleet) closedDoor() (address string, open func(*replica)) {
	r := f.newRelay()
	return r.addr, func(behind *replica) { r.target.Store(behind.conn) }
}

func (f *fleet) newRelay() *relay {
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	r := &relay{addr: l.Addr().String()}
	r.set(nil)
	server := grpc.NewServer(grpc.ForceServerCodec(asIs{}),
		grpc.UnknownServiceHandler(func(_ any, in grpc.ServerStream) error { return r.forward(f.ctx, in) }))
	go server.Serve(l) //nolint:errcheck // it runs until Stop
	f.Cleanup(server.Stop)
	return r
}

func (r *relay) forward(ctx context.Context, in grpc.ServerStream) error {
	conn := r.target.Load()
	if conn == nil {
		return errCut
	}
	method, _ := grpc.MethodFromServerStream(in)
	headers, _ := metadata.FromIncomingContext(in.Context())
	ctx, cancel := context.WithCancelCause(metadata.NewOutgoingContext(ctx, headers))
	defer cancel(nil)
	// A transaction that is on its way reaches etcd even if its sender has given up on it.
	if !strings.HasSuffix(method, "/Txn") {
		defer context.AfterFunc(in.Context(), func() { cancel(nil) })()
	}
	var first []byte
	if err := in.RecvMsg(&first); err != nil {
		return err
	}
	out, err := conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, method, grpc.ForceCodec(asIs{}))
	if err != nil {
		return err
	}
	check := func(body []byte, answer bool) error {
		if f := *r.fault.Load(); f != nil {
			return f(message{method, first, answer, body})
		}
		return nil
	}
	go func() {
		for body := first; ; {
			if err := check(body, false); err != nil {
				cancel(err)
				return
			}
			if out.SendMsg(body) != nil || in.RecvMsg(&body) != nil {
				_ = out.CloseSend()
				return
			}
		}
	}()
	for {
		var body []byte
		err := out.RecvMsg(&body)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case ctx.Err() != nil:
			return errCut
		case err != nil:
			return err
		}
		if err := check(body, true); err != nil {
			return err
		}
		if err := in.SendMsg(body); err != nil {
			return err
		}
	}
}

type asIs struct{}

func (asIs) Name() string                  { return "proto" }
func (asIs) Marshal(v any) ([]byte, error) { return v.([]byte), nil }

func (asIs) Unmarshal(data []byte, v any) error {
	*v.(*[]byte) = data
	return nil
}

// fragileLobby starts a replica that reaches etcd through a relay, under the shortest lease.
func (f *fleet) fragileLobby(edits ...func(*lobby.Config)) (*replica, *relay) {
	link := f.relayTo(f.etcd.Addr())
	return f.lobby(append(edits, func(c *lobby.Config) {
		c.Etcd.Endpoints = []string{link.addr}
		c.SetLeaseTTL(2 * time.Second)
	})...), link
}

// together runs n calls at once.
func together(n int, call func(i int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { call(i) })
	}
	wg.Wait()
}
