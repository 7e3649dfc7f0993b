// Package admin serves a process's health, readiness, metrics and profiles. It has no authentication, so it belongs
// on a port that players cannot reach.
package admin

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	maxScrapes     = 8
	maxHeaderBytes = 16 << 10
)

// Server is an open admin port.
type Server struct {
	listener net.Listener
	http     *http.Server
	ready    atomic.Pointer[func() error]
	done     chan struct{}
}

// Listen serves /healthz, /readyz and /metrics, and with profiles /debug/pprof/. The process is healthy from now
// on, and not ready before [Server.SetReady].
func Listen(address string, metrics prometheus.Gatherer, profiles bool) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; give --admin-listen a free host:port of this machine", err)
	}
	return serve(listener, metrics, profiles), nil
}

func serve(listener net.Listener, metrics prometheus.Gatherer, profiles bool) *Server {
	s := &Server{listener: listener, done: make(chan struct{})}
	s.SetReady(func() error { return errors.New("the process is starting") })
	errorLog := slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn)

	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { answer(w, nil) })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) { answer(w, (*s.ready.Load())()) })
	// One broken metric of a game's must not hide the others.
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError, ErrorLog: errorLog, MaxRequestsInFlight: maxScrapes,
	}))
	if profiles {
		mux.HandleFunc("/debug/pprof/", pprof.Index)
		mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
		mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
		// There is no cmdline, since a key may be among the flags.
	}
	s.http = &http.Server{
		Handler: mux, MaxHeaderBytes: maxHeaderBytes, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ErrorLog: errorLog,
	}
	go func() {
		defer close(s.done)
		err := s.http.Serve(listener)
		if !errors.Is(err, http.ErrServerClosed) {
			slog.Error("the admin port has stopped; restart this process", "error", err)
		}
	}()
	return s
}

func answer(w http.ResponseWriter, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// SetReady has /readyz ask ready, whose error says why the process is not.
func (s *Server) SetReady(ready func() error) { s.ready.Store(&ready) }

// Addr is the address on which it listens.
func (s *Server) Addr() string { return s.listener.Addr().String() }

// Close frees the port.
func (s *Server) Close() {
	s.http.Close()
	<-s.done
}
