package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

var errNoSource = errors.New("the client cannot be built here")

// ClientEnv is added to the environment of each go command about a client.
var ClientEnv = []string{"GOOS=js", "GOARCH=wasm"}

// ClientBuild returns the arguments with which go compiles a client. All who build one use them, and so share Go's cache.
func ClientBuild(pkg, out string, flags ...string) []string {
	return slices.Concat([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out}, flags, []string{pkg})
}

// Build compiles the main package with an import path, as the module of the working directory has it.
func Build(ctx context.Context, pkg string) (*Client, error) {
	return (&build{level: gzip.BestCompression}).run(ctx, pkg)
}

// builder has one build at a time.
type builder struct {
	ctx context.Context
	pkg string

	mu     sync.Mutex
	latest *build
}

type build struct {
	// level is gzip's. A release is to be small, and a build in dev quick.
	level int

	compiled, stale atomic.Int32 // packages
	count           func()

	done   chan struct{}
	client *Client
	err    error
}

func (b *builder) start() *build {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.latest == nil {
		next := &build{level: gzip.BestSpeed, done: make(chan struct{})}
		b.latest = next
		go func() {
			defer close(next.done)
			next.client, next.err = next.run(b.ctx, b.pkg)
		}()
	}
	return b.latest
}

// forgetFailure lets a person who has seen a compiler's error mend it and reload.
func (b *builder) forgetFailure(seen *build) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.latest == seen && seen.err != nil && !errors.Is(seen.err, errNoSource) {
		b.latest = nil
	}
}

// progress keeps its last tenth for linking and packing.
func (b *build) progress() float64 {
	return 0.9 * min(1, float64(b.compiled.Load())/float64(max(1, b.stale.Load())))
}

func (b *build) run(ctx context.Context, pkg string) (*Client, error) {
	if pkg == "" {
		return nil, fmt.Errorf("%w: the game's cli.App names no Client", errNoSource)
	}
	source, err := goTool(ctx, io.Discard, "list", "-f={{.Dir}}", pkg)
	if err != nil {
		return nil, fmt.Errorf("%w, as that needs Go and a working directory in the game's module: %w", errNoSource, err)
	}
	runtime, err := readRuntime(ctx)
	if err != nil {
		return nil, err
	}
	dir, giveBack, err := borrowWorkshop(source)
	if err != nil {
		return nil, err
	}
	defer giveBack()
	// Counting takes as long as a build that has nothing to do, so it waits for the first sign of work.
	b.count = sync.OnceFunc(func() {
		stale, _ := goTool(ctx, io.Discard, "list", "-trimpath", "-deps", "-f={{if .Stale}}x{{end}}", pkg) // the build says why
		b.stale.Store(int32(strings.Count(stale, "x")))
	})
	_, err = goTool(ctx, b, ClientBuild(pkg, filepath.Join(dir, wasmName), "-v")...)
	if err != nil {
		return nil, fmt.Errorf("the web client does not build: %w", err)
	}
	packed, err := pack(dir, b.level)
	if err != nil {
		return nil, err
	}
	return newClient(packed, runtime)
}

// ClientOf returns the client of a program that the Go on the path has built. It spends no time on compression.
func ClientOf(ctx context.Context, wasm []byte) (*Client, error) {
	runtime, err := readRuntime(ctx)
	if err != nil {
		return nil, err
	}
	packed, err := compress(wasm, gzip.NoCompression, "")
	if err != nil {
		return nil, err
	}
	return newClient(packed, runtime)
}

func readRuntime(ctx context.Context) ([]byte, error) {
	root, err := goTool(ctx, io.Discard, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", runtimeName))
	if err != nil {
		return nil, fmt.Errorf("%w: install a whole Go distribution", err)
	}
	return runtime, nil
}

// Write counts the packages that "go build -v" names.
func (b *build) Write(p []byte) (int, error) {
	b.count()
	b.compiled.Add(int32(bytes.Count(p, []byte("\n"))))
	return len(p), nil
}

// borrowWorkshop returns a folder of this build's own, which holds the last build of the same source if no other
// build has that now. Go does not link again if its output is up to date.
func borrowWorkshop(source string) (dir string, giveBack func(), err error) {
	cache, err := os.UserCacheDir()
	if cache = filepath.Join(cache, "tickhall"); err != nil || os.MkdirAll(cache, 0o755) != nil {
		dir, err = os.MkdirTemp("", "tickhall")
		return dir, func() { os.RemoveAll(dir) }, err
	}
	kept := filepath.Join(cache, fmt.Sprintf("%.8x", sha256.Sum256([]byte(source))))
	dir = kept + "-" + rand.Text()
	if os.Rename(kept, dir) != nil {
		err = os.Mkdir(dir, 0o755)
	}
	return dir, func() {
		if os.Rename(dir, kept) != nil {
			os.RemoveAll(dir)
		}
	}, err
}

// pack compresses a workshop's wasm, unless the last build has. A packed file's comment is the hash of its content, and the level.
func pack(dir string, level int) ([]byte, error) {
	wasm, err := os.ReadFile(filepath.Join(dir, wasmName))
	if err != nil {
		return nil, err
	}
	path, hash := filepath.Join(dir, packedName), fmt.Sprint(etag(wasm), level)
	last, _ := os.ReadFile(path) // there may be none
	if header, err := gzip.NewReader(bytes.NewReader(last)); err == nil && header.Comment == hash {
		return last, nil
	}
	packed, err := compress(wasm, level, hash)
	if err != nil {
		return nil, err
	}
	if os.WriteFile(path, packed, 0o644) != nil {
		os.Remove(path)
	}
	return packed, nil
}

func compress(wasm []byte, level int, comment string) ([]byte, error) {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, level) // the level is valid
	packer.Comment = comment
	_, err := packer.Write(wasm)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func goTool(ctx context.Context, log io.Writer, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), ClientEnv...)
	command.Stderr = io.MultiWriter(log, &complaints)
	output, err := command.Output()
	if err == nil {
		return strings.TrimSpace(string(output)), nil
	}
	// Only a complaint has a space in it. The other lines are progress.
	for line := range strings.Lines(complaints.String()) {
		if strings.Contains(line, " ") {
			err = fmt.Errorf("%w\n%s", err, strings.TrimRight(line, "\n"))
		}
	}
	return "", err
}
