package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/pkg/browser"

	"github.com/tickhall/tickhall/cli/internal/site"
	"github.com/tickhall/tickhall/cli/internal/viewer"
	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/sessioncore"
)

// view serves the viewer for one match to this machine, until ctx ends.
func view(ctx context.Context, out io.Writer, app App, files []string) error {
	// A wrong file is best refused in the terminal.
	if err := replay.NewIndex(app.Game, files).Play(ctx, 0, func(*sessioncore.Server) bool { return false }); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", site.NewDev(ctx, app.Page, app.Client))
	mux.Handle(viewer.Pattern, viewer.OfFiles(ctx, app.Game, files))
	server := &http.Server{Handler: local(mux), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	address := fmt.Sprintf("http://%s/replay", listener.Addr())
	fmt.Fprintf(out, "watch  %s\nCtrl-C stops.\n", address)
	if isTerminal(out) {
		go func() { _ = browser.OpenURL(address) }() // without a browser, there is the address
	}
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// forOperators takes only calls that carry one of the keys.
func forOperators(keys []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		credential, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		switch {
		case len(keys) == 0:
			http.Error(w, "this lobby has no operator key, and replays need one; start it with --operator-key", http.StatusForbidden)
		case isBearer && edge.KeyIndex(credential, keys) >= 0:
			next.ServeHTTP(w, r)
		default:
			http.Error(w, "replays need the lobby's --operator-key", http.StatusUnauthorized)
		}
	})
}
