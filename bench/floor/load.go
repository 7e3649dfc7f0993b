//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
)

// load plays the clients, each on its own socket, until the server has finished.
func load(o options) error {
	tlsConfig := identity.ClientConfig(func(transport.Pin) bool { return true }) // It only ever sends zeros.
	tlsConfig.NextProtos = []string{transport.ALPN}
	conns := make([]*quic.Conn, o.conns)
	for i := range conns {
		var err error
		conns[i], err = quic.DialAddr(context.Background(), o.address, tlsConfig, config())
		if err != nil {
			return fmt.Errorf("connect to %s, which must be the address that serve printed: %w", o.address, err)
		}
	}
	exchange(conns, o)
	for _, conn := range conns {
		<-conn.Context().Done()
		err := context.Cause(conn.Context())
		if _, finished := errors.AsType[*quic.ApplicationError](err); !finished {
			return err
		}
	}
	return nil
}
