package registry

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"testing"
	"time"

	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/services"
)

func startCluster(t *testing.T) (members []*embed.Etcd, endpoints []string) {
	var configs []*embed.Config
	var cluster []string
	for i := range 3 {
		c := embed.NewConfig()
		clients, peers := []url.URL{{Scheme: "http", Host: testport.Reserve(t)}}, []url.URL{{Scheme: "http", Host: testport.Reserve(t)}}
		c.Name, c.Dir, c.UnsafeNoFsync = fmt.Sprint(i), t.TempDir(), true
		c.ListenClientUrls, c.AdvertiseClientUrls, c.ListenPeerUrls, c.AdvertisePeerUrls = clients, clients, peers, peers
		c.TickMs, c.ElectionMs, c.ZapLoggerBuilder = 50, 500, embed.NewZapLoggerBuilder(zap.NewNop())
		configs, cluster, endpoints = append(configs, c), append(cluster, c.Name+"="+peers[0].String()), append(endpoints, clients[0].Host)
	}
	for _, c := range configs {
		c.InitialCluster = strings.Join(cluster, ",")
		member := must(embed.StartEtcd(c))
		t.Cleanup(func() { member.Server.HardStop(); member.Close() })
		members = append(members, member)
	}
	for _, member := range members {
		<-member.Server.ReadyNotify()
	}
	return members, endpoints
}

// A call that waits on the member that is cut off runs into its timeout, so no clock is needed.
func TestNoCallWaitsOnAMemberThatIsCutOff(t *testing.T) {
	members, endpoints := startCluster(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var views []*View
	for range 4 { // so that some watch is likely to be on each member
		r := must(Open(ctx, services.EtcdConfig{Endpoints: endpoints}, slog.New(slog.DiscardHandler)))
		t.Cleanup(r.Close)
		v := must(r.NewView(ctx, NewID()))
		t.Cleanup(v.Close)
		views = append(views, v)
	}
	cut := members[0]
	if cut.Server.Leader() == cut.Server.MemberID() {
		cut = members[1]
	}
	for _, other := range members {
		other.Server.CutPeer(cut.Server.MemberID())
		cut.Server.CutPeer(other.Server.MemberID())
	}
	for _, v := range views {
		if err := v.Sync(ctx); err != nil {
			t.Fatalf("a read before the member knows that it is cut off: %v", err)
		}
	}
	for cut.Server.Leader() != 0 && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	for i := range 24 {
		v := views[i%len(views)]
		if err := v.Ban(ctx, fmt.Sprint(i), &record.Ban{}); err != nil {
			t.Fatalf("write %d: %v", i, err)
		}
		if err := v.Sync(ctx); err != nil {
			t.Fatalf("read %d: %v", i, err)
		}
	}
}
