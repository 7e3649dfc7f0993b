package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/tickhall/tickhall/cli/internal/bots"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

// showSummary prints the state of dev's fleet until ctx ends: in place on a terminal, and now and then elsewhere.
// It asks the lobby, so that it also shows processes that have joined from outside.
func showSummary(ctx context.Context, out io.Writer, address []string, swarm *bots.Swarm) {
	lobby, _ := newLobbyClient(address, "") // only a CA file can fail
	defer lobby.close()
	every, live := 5*time.Second, isTerminal(out)
	if live {
		every = 500 * time.Millisecond
	}
	var shown string
	for next := time.After(time.Second / 2); ; next = time.After(every) {
		select {
		case <-next:
		case <-ctx.Done():
			return
		}
		var status tickhallv1.GetStatusResponse
		err := lobby.call(ctx, tickhallv1grpc.OperatorService_GetStatus_FullMethodName, "", &tickhallv1.GetStatusRequest{}, &status)
		if err != nil {
			continue
		}
		text := formatFleet(&status)
		if report := swarm.Report(); report.Players > 0 {
			text += "\n" + report.String()
		}
		switch {
		case text == shown:
		case live:
			// The cursor rests at the summary's top, so that a log line pushes the summary down and is kept.
			// Long lines are cut, or they would throw the count of lines off.
			fmt.Fprintf(out, "\x1b[?7l\x1b[J%s\x1b[?7h\x1b[%dA", text, strings.Count(text, "\n"))
			if shown == "" {
				defer func() { fmt.Fprint(out, "\r\x1b[J", shown) }()
			}
		default:
			fmt.Fprintln(out, text)
		}
		shown = text
	}
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	// The old console of Windows shows escape codes as text. Those that obey them set one of these.
	if runtime.GOOS == "windows" && os.Getenv("WT_SESSION")+os.Getenv("TERM")+os.Getenv("TERM_PROGRAM") == "" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
