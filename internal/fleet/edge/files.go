package edge

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/base/wait"
)

const (
	pollInterval = 250 * time.Millisecond
	// maxFileBytes is where reading stops. It is above what any parser takes.
	maxFileBytes = 2 << 20
)

// Files is a group of files that is loaded again when it changes. It polls their contents, because events
// and modification times miss the swap of symbolic links by which Kubernetes updates a volume.
type Files struct {
	paths []string
	load  func(contents [][]byte) error
	// tried is what load last got, and seen what the last poll read.
	tried, seen [][]byte
}

// LoadFiles loads a group of files for the first time.
func LoadFiles(load func(contents [][]byte) error, paths ...string) (f *Files, err error) {
	f = &Files{paths: paths, load: load}
	f.tried, err = f.read()
	if err != nil {
		return nil, fmt.Errorf("%w; check the path and its permissions", err)
	}
	return f, load(f.tried)
}

func (f *Files) read() ([][]byte, error) {
	contents := make([][]byte, len(f.paths))
	for i, path := range f.paths {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		contents[i], err = io.ReadAll(io.LimitReader(file, maxFileBytes))
		file.Close()
		if err != nil {
			return nil, err
		}
	}
	return contents, nil
}

// Follow loads each change until ctx ends. On nil it returns at once.
func (f *Files) Follow(ctx context.Context, log *slog.Logger) {
	logLimit := rate.Sometimes{Interval: 30 * time.Second}
	for f != nil && wait.Sleep(ctx, pollInterval) {
		contents, err := f.read()
		if err != nil {
			logLimit.Do(func() { log.Warn("cannot read a file, so its former contents stay in use", "error", err) })
		}
		// A file that is still being written could be valid but incomplete, so it must read the same twice.
		steady := slices.EqualFunc(contents, f.seen, bytes.Equal)
		f.seen = contents
		if err != nil || !steady || slices.EqualFunc(contents, f.tried, bytes.Equal) {
			continue
		}
		f.tried = contents
		if err := f.load(contents); err != nil {
			log.Error("a changed file is wrong, so its former contents stay in use", "error", err)
		} else {
			log.Info("reloaded", "file", f.paths[0])
		}
	}
}
