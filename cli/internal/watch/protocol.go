package watch

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
)

// A worker takes calls as JSON over HTTP, on a socket in the watcher's private folder. Any other path is of dev's controls.
const (
	helloPath   = "/worker/hello"
	pagePath    = "/worker/page"
	startPath   = "/worker/start"
	suspendPath = "/worker/suspend"
	stopPath    = "/worker/stop"
)

// Hello is what a build says of itself before it takes over.
type Hello struct {
	Version       string
	Queues        []byte
	AssetProblems []string
}

// Fleet is what outlasts the workers.
type Fleet struct {
	// Lobby is a URL, and Host is where session processes listen.
	Etcd, Lobby, Host string
}

// Start is the order to take over.
type Start struct {
	Fleet Fleet
	// Predecessor is nil for the first worker.
	Predecessor *Handover
}

// Handover is what one build leaves to the next. One that has crashed leaves only its version.
type Handover struct {
	Version string
	// Matches are each a tickhall.v1.Checkpoint, whose state is an exported match.
	Matches  [][]byte
	FillBots []int
}

// Outcome is what became of the predecessor's matches.
type Outcome struct {
	Carried int
	// Notes are about those that could not carry on.
	Notes []string
}

// Game is a worker's own part.
type Game struct {
	Hello    Hello
	Page     fs.FS
	Controls http.Handler
	Start    func(Start) (Outcome, error)
	// Suspend is followed by the end of the process.
	Suspend func() Handover
	Stop    func()
}

// Serve is the life of a worker. It returns once the game has stopped, and at once if the watcher has gone.
func Serve(ctx context.Context, socket string, game Game) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The game is started and stopped by one goroutine, this one.
	orders := make(chan func())
	inTurn := func(order func()) {
		done := make(chan struct{})
		orders <- func() {
			defer close(done)
			order()
		}
		<-done
	}
	mux := http.NewServeMux()
	mux.Handle("/", game.Controls)
	handle(mux, helloPath, func(struct{}) (Hello, error) { return game.Hello, nil })
	handle(mux, pagePath, func(name string) (content []byte, _ error) {
		if game.Page != nil {
			content, _ = fs.ReadFile(game.Page, name) // nil says that there is none
		}
		return content, nil
	})
	handle(mux, startPath, func(order Start) (outcome Outcome, err error) {
		inTurn(func() { outcome, err = game.Start(order) })
		return outcome, err
	})
	handle(mux, suspendPath, func(struct{}) (handover Handover, _ error) {
		inTurn(func() { handover = game.Suspend() })
		return handover, nil
	})
	handle(mux, stopPath, func(struct{}) (struct{}, error) {
		stop()
		return struct{}{}, nil
	})
	go func() { _ = http.Serve(listener, mux) }() // until the process ends

	// The watcher holds the other end of standard input, however it ends. Without its lobby, there is nobody to tell.
	orphaned := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		close(orphaned)
	}()
	for {
		select {
		case order := <-orders:
			order()
		case <-ctx.Done():
			game.Stop()
			return nil
		case <-orphaned:
			return nil
		}
	}
}

func handle[Request, Response any](mux *http.ServeMux, path string, answer func(Request) (Response, error)) {
	mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		var (
			request  Request
			response Response
		)
		err := json.NewDecoder(r.Body).Decode(&request)
		if err == nil {
			response, err = answer(request)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		_ = json.NewEncoder(w).Encode(response) // the watcher has gone
	})
}
