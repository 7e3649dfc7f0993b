package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
)

const queues = `queues:
  tables: {teams: 1, team_size: 4, room: true, private: true, attributes: [mode]}
  square: {teams: 1, team_size: 1000, room: {copies: 1}}
  town: {teams: 1, team_size: 4, room: {persistent: true, linger: 0s, copies: 1}}
  mission: {teams: 1, team_size: 4}
`

// fleet is an etcd and a lobby, and whatever a command adds to them.
type fleet struct {
	ctx      context.Context
	log      *slog.Logger
	etcd     services.EtcdConfig
	registry *registry.Registry
	keys     *clientv3.Client
	lobby    *lobby.Server
	closers  []func()
}

func startFleet(ctx context.Context) (*fleet, error) {
	f := &fleet{ctx: ctx, log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))}
	err := f.start()
	if err != nil {
		f.close()
	}
	return f, err
}

func (f *fleet) start() error {
	dir, err := os.MkdirTemp("", "tickhall-bench-")
	if err != nil {
		return err
	}
	f.closers = append(f.closers, func() { os.RemoveAll(dir) })
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{Dir: filepath.Join(dir, "etcd")})
	if err != nil {
		return err
	}
	f.closers = append(f.closers, etcd.Close)
	f.etcd = services.EtcdConfig{Endpoints: []string{etcd.Addr()}, Prefix: "/tickhall-bench"}
	if f.registry, err = registry.Open(f.ctx, f.etcd, f.log); err != nil {
		return err
	}
	f.closers = append(f.closers, func() { f.registry.Close() })
	if f.keys, err = clientv3.New(clientv3.Config{Endpoints: f.etcd.Endpoints, Logger: zap.NewNop()}); err != nil {
		return err
	}
	f.closers = append(f.closers, func() { f.keys.Close() })
	f.lobby, err = lobby.Start(f.ctx, lobby.Config{
		Listen: "127.0.0.1:0", Etcd: f.etcd, Store: filepath.Join(dir, "store.db"), Queues: []byte(queues),
		Guests: true, CallRate: 1e6, SignInRate: 1e6, Logger: f.log,
	})
	if err == nil {
		f.closers = append(f.closers, func() { f.lobby.Close() })
	}
	return err
}

// startProcesses adds two session processes, so that each match has a standby.
func (f *fleet) startProcesses() error {
	for range 2 {
		p, err := session.Start(f.ctx, session.Config{Game: towngame.Game, Etcd: f.etcd, Listen: "127.0.0.1:0", Capacity: 1000, Logger: f.log})
		if err != nil {
			return err
		}
		f.closers = append(f.closers, p.Kill)
	}
	return nil
}

// asGuest lends do a new account.
func (f *fleet) asGuest(do func(*clientsdk.Lobby) error) error {
	client, err := clientsdk.NewLobby(clientsdk.LobbyConfig{
		Addresses: []string{f.lobby.Addr()}, Game: towngame.Game.Name(), Version: towngame.Game.Version(),
	})
	if err != nil {
		return err
	}
	defer client.Close()
	if _, err := client.SignIn(f.ctx); err != nil {
		return err
	}
	return do(client)
}

// matchRecords returns the size of each running match's record in etcd.
func (f *fleet) matchRecords() (sizes []int, err error) {
	found, err := f.keys.Get(f.ctx, f.etcd.Prefix+"/v1/live/matches/", clientv3.WithPrefix())
	if err != nil {
		return nil, err
	}
	for _, record := range found.Kvs {
		sizes = append(sizes, len(record.Value))
	}
	return sizes, nil
}

func (f *fleet) close() {
	for _, closer := range slices.Backward(f.closers) {
		closer()
	}
}
