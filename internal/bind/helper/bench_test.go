package helper

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/clientsdk/hosting"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
)

// BenchmarkTheHelpersWorkForAFrame has no socket and no engine. Frames come at 60 a second, so give it a count: -benchtime 600x.
func BenchmarkTheHelpersWorkForAFrame(b *testing.B) {
	server := must(hosting.Serve(awkward.Worse, hosting.Config{
		Listen: "127.0.0.1:0", KeepEmpty: true, Settings: map[string]string{"movers": "200"}, Logger: slog.New(slog.DiscardHandler),
	}))
	defer server.Close()
	s := NewSession(awkward.Worse)
	defer s.Close()
	must(s.Exchange(nil, append([]byte{helloRequest}, must(json.Marshal(hello{Game: s.model.Game, Schema: s.model.Schema}))...)))
	must(s.Exchange(nil, fmt.Appendf([]byte{callRequest}, `{"id": 1, "call": "joinInvite", "args": {"invite": %q}}`, server.Invite())))
	update := append(binary.LittleEndian.AppendUint64([]byte{updateRequest}, math.Float64bits(1.0/60)), s.client.Input...)
	frames := time.NewTicker(time.Second / 60)
	defer frames.Stop()
	var response []byte
	frame := func() time.Duration {
		<-frames.C
		began := time.Now()
		response = must(s.Exchange(response[:0], update))
		return time.Since(began)
	}
	movers := 0
	for s.model.Records.Classes[movers].Name != "mover" {
		movers++
	}
	for len(s.client.Entities[movers]) < 200*s.model.Records.Classes[movers].Size {
		frame()
	}
	var costs []time.Duration
	for b.Loop() {
		costs = append(costs, frame())
	}
	slices.Sort(costs)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(costs[len(costs)/2].Seconds()*1000, "median-ms")
}
