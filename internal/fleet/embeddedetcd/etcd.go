// Package embeddedetcd runs a real one-member etcd inside the process, for the dev command and for tests.
package embeddedetcd

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"sync"

	etcdtransport "go.etcd.io/etcd/client/pkg/v3/transport"
	"go.etcd.io/etcd/pkg/v3/traceutil"
	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// Config describes the server. The zero Config is a throwaway etcd on a free loopback port.
type Config struct {
	// Listen is the clients' address. The default is 127.0.0.1:0.
	Listen string
	// Dir keeps the data across restarts, and makes each write wait for the disk.
	// The default is a temporary folder that Close removes.
	Dir string
	// QuotaBytes limits the database. The default is etcd's, 2 GiB.
	QuotaBytes int64
	// TLS, if set, holds the files with which clients are served over TLS.
	TLS etcdtransport.TLSInfo
}

// Server is a running etcd.
type Server struct {
	etcd      *embed.Etcd
	temporary string
	closed    sync.Once
}

// Start returns once etcd answers.
func Start(cfg Config) (*Server, error) {
	s := &Server{}
	if cfg.Dir == "" {
		var err error
		s.temporary, err = os.MkdirTemp("", "tickhall-etcd-")
		if err != nil {
			return nil, fmt.Errorf("making a folder for etcd: %w", err)
		}
	}
	clients := url.URL{Scheme: "http", Host: cmp.Or(cfg.Listen, "127.0.0.1:0")}
	if !cfg.TLS.Empty() {
		clients.Scheme = "https"
	}
	c := embed.NewConfig()
	c.Dir, c.UnsafeNoFsync = cmp.Or(cfg.Dir, s.temporary), cfg.Dir == ""
	c.ListenClientUrls, c.AdvertiseClientUrls, c.ClientTLSInfo = []url.URL{clients}, []url.URL{clients}, cfg.TLS
	c.ListenPeerUrls = nil           // a lone member has no peer to listen for
	c.TickMs, c.ElectionMs = 10, 100 // and need not wait long to elect itself
	c.QuotaBackendBytes = cfg.QuotaBytes
	c.EnableGRPCGateway = false
	c.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())

	var err error
	s.etcd, err = embed.StartEtcd(c)
	if err == nil {
		select {
		case <-s.etcd.Server.ReadyNotify():
			return s, nil
		case err = <-s.etcd.Err():
		}
	}
	s.Close()
	if transport.AddressInUse(err) {
		return nil, fmt.Errorf("etcd's address %s is in use; stop what listens there, or choose another", clients.Host)
	}
	return nil, fmt.Errorf("starting etcd on %s: %w", clients.Host, err)
}

// Addr is the address that clients connect to.
func (s *Server) Addr() string { return s.etcd.Clients[0].Addr().String() }

// finishCompaction waits for one that is under way, because etcd panics if it stops while a call waits for that.
// Compacting to a revision that is long gone is refused, with a channel that closes after all earlier compactions.
func (s *Server) finishCompaction() {
	select {
	case <-s.etcd.Server.StoppingNotify():
	default:
		done, _ := s.etcd.Server.KV().Compact(traceutil.TODO(), -1)
		if done != nil {
			<-done
		}
	}
}

// Close stops etcd. It may be called more than once.
func (s *Server) Close() {
	s.closed.Do(func() {
		if s.etcd != nil {
			s.finishCompaction()
			s.etcd.Server.Stop() // first, or closing the listeners waits for every open watch
			s.etcd.Close()
		}
		if s.temporary != "" {
			_ = os.RemoveAll(s.temporary) // at worst it stays among the system's temporary files
		}
	})
}
