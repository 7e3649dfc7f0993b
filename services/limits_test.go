package services_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/gateway"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestLimitsOfDocumentsInCalls(t *testing.T) {
	onEachStore(t, func(f *fleet) {
		text := func(size int) string { return `"` + strings.Repeat("x", size-2) + `"` }
		ann := f.member("ann")
		must(ann.PutDocument(f.ctx, "options", text(16<<10), nil))
		_, err := ann.PutDocument(f.ctx, "options", text(16<<10+1), nil)
		f.refused(err, codes.InvalidArgument, "keep it to 16384")
		must(f.write("", &pb.DocumentWrite{Account: "bob", Name: "big", Json: text(64 << 10)}))
		_, err = f.write("", &pb.DocumentWrite{Account: "bob", Name: "big", Json: text(64<<10 + 1)})
		f.refused(err, codes.InvalidArgument, "keep it to 65536")

		var writes []*pb.DocumentWrite
		var names []string
		for i := range 33 {
			names = append(names, fmt.Sprint("note", i))
			writes = append(writes, &pb.DocumentWrite{Account: "cy", Name: names[i], Json: "1"})
		}
		_, err = f.write("", writes...)
		f.refused(err, codes.InvalidArgument, "give 1 to 32")
		must(f.write("", writes[:32]...))
		_, err = f.write("", writes[32])
		f.refused(err, codes.FailedPrecondition, "can have 32 documents")
		must(f.write("", &pb.DocumentWrite{Account: "cy", Name: "note0"}, writes[32])) // a deletion makes room

		read := func(names ...string) (*pb.ReadDocumentsResponse, error) {
			return f.saved.ReadDocuments(f.bearing(backendKey), &pb.ReadDocumentsRequest{Game: "loot", Account: "cy", Names: names})
		}
		if all, named := must(read()).Documents, must(read(names[1:]...)).Documents; len(all) != 32 || all[0].Name != "note1" || len(named) != 32 {
			f.Errorf("the backend reads %v, and by name %v", all, named)
		}
		_, err = read(names...)
		f.refused(err, codes.InvalidArgument, "keep it to 32")
	})
}

func TestLimitOnAGatewaysConnectionsThatHaveYetToUpgrade(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "")
	const tunnels = 4
	g := must(gateway.Start(f.ctx, edge.Port{Listen: testport.Reserve(t)}, f.config.Etcd, gateway.Config{MaxTunnels: tunnels, Logger: f.config.Logger}))
	defer g.Close()
	var conns []net.Conn
	for range tunnels + 1 {
		conn := must(net.Dial("tcp", g.Addr()))
		defer conn.Close()
		conns = append(conns, conn)
	}
	// If only the time for its headers closed the oldest, the others would be gone too.
	must(io.ReadAll(conns[0]))
	for i, conn := range conns[1:] {
		must(io.WriteString(conn, "GET / HTTP/1.0\r\n\r\n"))
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		if err != nil {
			t.Fatalf("connection %d of those within the limit got %v", i, err)
		}
		response.Body.Close()
	}
}
