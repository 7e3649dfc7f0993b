package clientsdk

import (
	"context"
	"maps"
	"sync"
	"time"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	pingTimeout  = time.Second
	pingLifetime = time.Minute
	// A ticket holds no more regions than this, and a lobby names no more addresses in each.
	maxRegions, maxPingAddresses = 64, 3
)

type measuredPings struct {
	byRegion map[string]uint32
	at       time.Time
}

// Pings returns the round trip in milliseconds to each region that serves the game and answers within a second.
// The methods that queue or join a party call it by themselves. A measurement is reused for a minute.
func (l *Lobby) Pings(ctx context.Context) (map[string]uint32, error) {
	if last := l.pings.Load(); last != nil && time.Since(last.at) < pingLifetime {
		return maps.Clone(last.byRegion), nil
	}
	var listed tickhallv1.ListRegionsResponse
	if err := l.call(ctx, "ListRegions", &tickhallv1.ListRegionsRequest{Game: l.cfg.Game, Version: l.cfg.Version}, &listed); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	pings := map[string]uint32{}
	var mu sync.Mutex
	var probes sync.WaitGroup
	for _, region := range listed.Regions[:min(len(listed.Regions), maxRegions)] {
		// The first answer is the shortest round trip, so a dead process delays nothing.
		ctx, answered := context.WithCancel(ctx)
		defer answered()
		for _, address := range region.PingAddresses[:min(len(region.PingAddresses), maxPingAddresses)] {
			probes.Go(func() {
				trip, err := l.cfg.Ping(ctx, address)
				mu.Lock()
				defer mu.Unlock()
				if _, known := pings[region.Name]; err == nil && !known {
					pings[region.Name] = uint32(trip.Milliseconds())
					answered()
				}
			})
		}
	}
	probes.Wait()
	if len(pings) > 0 {
		l.pings.Store(&measuredPings{maps.Clone(pings), time.Now()})
	}
	return pings, nil
}
