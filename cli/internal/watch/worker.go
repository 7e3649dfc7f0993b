package watch

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
)

const (
	// callTimeout bounds each step of a worker's life, since game code can hang in any of them.
	callTimeout = 30 * time.Second
	helloPoll   = 5 * time.Millisecond
)

// worker is a build's process, as the watcher sees it.
type worker struct {
	cmd    *exec.Cmd
	client *http.Client
	proxy  *httputil.ReverseProxy
	exited chan struct{}
}

// launch runs a program, and returns once that is ready to take over. Its failure has what the program printed.
func launch(ctx context.Context, config Config, dir string, program []byte) (*worker, Hello, error) {
	// Each has a copy of its own, since the next build is written while it runs.
	home, err := os.MkdirTemp(dir, "")
	if err != nil {
		return nil, Hello{}, err
	}
	path, socket := filepath.Join(home, programName()), filepath.Join(home, "socket")
	if err := os.WriteFile(path, program, 0o700); err != nil {
		return nil, Hello{}, err
	}
	transport := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}}
	w := &worker{
		cmd:    exec.Command(path, slices.Concat(config.Args, []string{"--worker", socket})...),
		client: &http.Client{Transport: transport, Timeout: callTimeout},
		proxy:  httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "worker"}),
		exited: make(chan struct{}),
	}
	w.proxy.Transport = transport
	stderr := &heldOutput{to: config.Stderr}
	w.cmd.Stdout, w.cmd.Stderr, w.cmd.WaitDelay = config.Stdout, stderr, time.Second
	if _, err = w.cmd.StdinPipe(); err == nil { // it closes when this process ends
		err = w.cmd.Start()
	}
	if err != nil {
		return nil, Hello{}, err
	}
	go func() {
		_ = w.cmd.Wait() // ProcessState has the outcome
		transport.CloseIdleConnections()
		os.RemoveAll(home)
		close(w.exited)
	}()
	hello, err := w.awaitHello(ctx)
	if err != nil {
		w.kill()
		if len(stderr.held) > 0 {
			err = complaint(stderr.held)
		}
		return nil, hello, err
	}
	stderr.release()
	return w, hello, nil
}

func (w *worker) awaitHello(ctx context.Context) (hello Hello, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	for w.call(ctx, helloPath, struct{}{}, &hello) != nil {
		if w.hasExited() {
			return hello, fmt.Errorf("it ended at once (%v)", w.cmd.ProcessState)
		}
		if !wait.Sleep(ctx, helloPoll) {
			return hello, fmt.Errorf("it was not ready within %v; see what main and App.Setup wait for", callTimeout)
		}
	}
	return hello, nil
}

func (w *worker) call(ctx context.Context, path string, request, response any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://worker"+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	answer, err := w.client.Do(post)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(answer.Body)
		return complaint(reason)
	}
	return json.NewDecoder(answer.Body).Decode(response)
}

// suspend takes the worker's matches, and ends it with no word to their players.
func (w *worker) suspend(ctx context.Context, handover *Handover) error {
	defer w.kill()
	return w.call(ctx, suspendPath, struct{}{}, handover)
}

// stop gives the games their last call, as the end of a plain dev does.
func (w *worker) stop() {
	_ = w.call(context.Background(), stopPath, struct{}{}, &struct{}{}) // Ctrl-C may have reached it first
	select {
	case <-w.exited:
	case <-time.After(callTimeout):
		w.kill()
	}
}

func (w *worker) kill() {
	_ = w.cmd.Process.Kill() // it may have ended
	<-w.exited
}

func (w *worker) hasExited() bool {
	select {
	case <-w.exited:
		return true
	default:
		return false
	}
}

// heldOutput keeps what a worker prints as it starts, which is the reason if it fails.
type heldOutput struct {
	to io.Writer

	mu       sync.Mutex
	held     []byte
	released bool
}

func (o *heldOutput) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.released {
		return o.to.Write(p)
	}
	o.held = append(o.held, p[:min(len(p), maxComplaintBytes-len(o.held))]...)
	return len(p), nil
}

func (o *heldOutput) release() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.released = true
	_, _ = o.to.Write(o.held) // nobody reads it
}

// programName is this program's, which a worker's messages then begin with too.
func programName() string {
	name := filepath.Base(os.Args[0])
	if runtime.GOOS == "windows" {
		name = strings.TrimSuffix(name, ".exe") + ".exe"
	}
	return name
}
