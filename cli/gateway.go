package cli

import (
	"context"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/gateway"
)

// gatewayCommand runs a gateway apart from the lobby.
type gatewayCommand struct {
	Listen string `env:"TICKHALL_LISTEN" default:"127.0.0.1:7730" placeholder:"ADDR" help:"The address for WebSocket (default ${default})."`

	Port       portFlags  `embed:""`
	TunnelRate float64    `group:"Network" env:"TICKHALL_TUNNEL_RATE" default:"20" help:"New tunnels a second from one address."`
	Etcd       etcdFlags  `embed:""`
	Admin      adminFlags `embed:""`
}

func (c *gatewayCommand) Run(ctx context.Context, metrics *prometheus.Registry) error {
	admin, err := c.Admin.open(metrics)
	if err != nil {
		return err
	}
	defer admin.close()
	port := edge.Port{Listen: c.Listen, CertFile: c.Port.TLSCert, KeyFile: c.Port.TLSKey, Plaintext: c.Port.Plaintext}
	server, err := gateway.Start(ctx, port, c.Etcd.config(), gateway.Config{
		MaxTunnels: c.Port.MaxTunnels, TunnelRate: c.TunnelRate, Proxies: c.Port.TrustedProxy, Logger: slog.Default(),
	})
	if err != nil {
		return err
	}
	defer server.Close()
	if err := admin.show(server); err != nil {
		return err
	}
	return server.Wait(ctx)
}
