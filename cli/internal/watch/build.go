package watch

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/tickhall/tickhall/cli/internal/enginesdk"
	"github.com/tickhall/tickhall/cli/internal/site"
)

// maxComplaintBytes is how much of a failure's text is shown.
const maxComplaintBytes = 8 << 10

// builder compiles a game's programs. Each keeps its path, so that Go does not link one that is up to date.
type builder struct {
	dir string
	// main and client are import paths, and client may be "".
	main, client string
	// tags are the build tags that this program was given, as a flag.
	tags   []string
	helper bool
	seed   maphash.Seed
}

// build is the programs of one state of the source. Those that the game has no use for are nil.
type build struct {
	server, client, helper []byte
	sum                    checksum
}

type checksum [3]uint64

func newBuilder(dir string, config Config) *builder {
	b := &builder{dir: dir, main: ".", client: config.Client, helper: config.Helper != "", seed: maphash.MakeSeed()}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return b
	}
	if info.Path != "command-line-arguments" { // as after "go run main.go"
		b.main = info.Path
	}
	for _, setting := range info.Settings {
		if setting.Key == "-tags" {
			b.tags = []string{"-tags=" + setting.Value}
		}
	}
	return b
}

func (b *builder) build(ctx context.Context) (next build, err error) {
	var (
		building sync.WaitGroup
		failures [3]error
	)
	start := func(i int, name string, program *[]byte, compile func(out string) error) {
		building.Go(func() {
			out := filepath.Join(b.dir, name)
			if failures[i] = compile(out); failures[i] == nil {
				*program, failures[i] = os.ReadFile(out)
				next.sum[i] = maphash.Bytes(b.seed, *program)
			}
		})
	}
	start(0, "server", &next.server, func(out string) error {
		// With no -trimpath, it shares Go's cache with "go run".
		args := []string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", out}
		_, err := b.goTool(ctx, nil, slices.Concat(args, b.tags, []string{b.main}))
		return err
	})
	if b.client != "" {
		start(1, "client", &next.client, func(out string) error {
			_, err := b.goTool(ctx, site.ClientEnv, site.ClientBuild(b.client, out))
			return err
		})
	}
	if b.helper {
		start(2, "helper", &next.helper, func(out string) error { return enginesdk.BuildHelper(ctx, out) })
	}
	building.Wait()
	// A mistake in the rules fails each program, and is told once.
	for _, failure := range failures {
		if failure != nil {
			return next, failure
		}
	}
	return next, nil
}

func (b *builder) goTool(ctx context.Context, env, args []string) ([]byte, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	// Go leaves its temporary files behind if it is stopped.
	command.Env = slices.Concat(os.Environ(), env, []string{"GOTMPDIR=" + b.dir})
	command.Stderr = &complaints
	cancelChildrenToo(command)
	output, err := command.Output()
	if err != nil && complaints.Len() > 0 {
		err = complaint(complaints.Bytes())
	}
	return output, err
}

func complaint(text []byte) error {
	text = text[:min(len(text), maxComplaintBytes)]
	return errors.New(strings.TrimSpace(strings.ToValidUTF8(string(text), "")))
}
