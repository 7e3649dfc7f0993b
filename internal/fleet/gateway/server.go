package gateway

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/services"
)

// Server is a gateway on a port of its own, as in a region far from the lobby.
type Server struct {
	*Gateway
	registry  *registry.Registry
	directory *registry.Directory
	listener  net.Listener
	http      *http.Server
	// serving ends, with the cause, when the port does.
	serving context.Context
	tasks   sync.WaitGroup
}

// Start returns once the gateway takes players. It fills in cfg.Processes from etcd. ctx bounds the start alone.
func Start(ctx context.Context, port edge.Port, etcd services.EtcdConfig, cfg Config) (s *Server, err error) {
	if err := errors.Join(port.Check(), cfg.Check()); err != nil {
		return nil, err
	}
	port.Service, port.ALPN = "gateway", []string{"http/1.1"}
	bound, certificate, err := port.Bind()
	if err != nil {
		return nil, err
	}
	s = &Server{listener: bound}
	if err := s.follow(ctx, etcd, cfg); err != nil {
		bound.Close()
		return nil, err
	}
	cfg.Processes = s.directory.Process
	s.Gateway = New(cfg)
	mux := http.NewServeMux()
	mux.Handle(Pattern, s.Gateway)
	s.http = edge.NewServer(mux, cfg.Logger)
	s.http.ConnState = listener.NewStrangers(s.cfg.MaxTunnels).Track
	s.http.SetKeepAlivesEnabled(false)

	var stopped context.CancelCauseFunc
	s.serving, stopped = context.WithCancelCause(context.Background())
	s.tasks.Go(func() { certificate.Follow(s.serving, cfg.Logger) })
	s.tasks.Go(func() { stopped(fmt.Errorf("the gateway stopped listening: %w", s.http.Serve(bound))) })
	cfg.Logger.Info("gateway is listening", "address", s.Addr(), "tls", certificate != nil)
	return s, nil
}

func (s *Server) follow(ctx context.Context, etcd services.EtcdConfig, cfg Config) (err error) {
	s.registry, err = registry.Open(ctx, etcd, cfg.Logger)
	if err != nil {
		return err
	}
	s.directory, err = s.registry.NewDirectory(ctx)
	if err != nil {
		s.registry.Close()
	}
	return err
}

// Addr is the address on which it listens.
func (s *Server) Addr() string { return s.listener.Addr().String() }

// Ready returns why players should go to another gateway, or nil. It needs no etcd for the processes that it knows.
func (s *Server) Ready() error { return context.Cause(s.serving) }

// Wait returns nil when ctx ends, or else why the gateway has stopped serving.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case <-s.serving.Done():
		return s.Ready()
	}
}

// Close frees the port and cuts every tunnel.
func (s *Server) Close() {
	s.http.Close()
	s.Gateway.Close()
	s.tasks.Wait()
	s.directory.Close()
	s.registry.Close()
}
