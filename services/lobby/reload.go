package lobby

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

const (
	pollInterval = 250 * time.Millisecond
	// maxFileBytes is where reading stops. It is above what any parser takes.
	maxFileBytes = 2 << 20
)

// watchedFiles is a group of files that is loaded again when it changes. It polls their contents, because events
// and modification times miss the swap of symbolic links by which Kubernetes updates a volume.
type watchedFiles struct {
	paths []string
	load  func(contents [][]byte) error
	// tried is what load last got, and seen what the last poll read.
	tried, seen [][]byte
}

func (w *watchedFiles) read() ([][]byte, error) {
	contents := make([][]byte, len(w.paths))
	for i, path := range w.paths {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		contents[i], err = io.ReadAll(io.LimitReader(f, maxFileBytes))
		f.Close()
		if err != nil {
			return nil, err
		}
	}
	return contents, nil
}

// watch loads a group of files now, and has watchFiles follow it.
func (s *Server) watch(load func([][]byte) error, paths ...string) (err error) {
	w := &watchedFiles{paths: paths, load: load}
	w.tried, err = w.read()
	if err != nil {
		return fmt.Errorf("%w; check the path and its permissions", err)
	}
	s.files = append(s.files, w)
	return load(w.tried)
}

func (s *Server) watchFiles() {
	for _, w := range s.files {
		s.every(pollInterval, "reading "+w.paths[0], func(context.Context) error {
			contents, err := w.read()
			// A file that is still being written could be valid but incomplete, so it must read the same twice.
			steady := slices.EqualFunc(contents, w.seen, bytes.Equal)
			w.seen = contents
			if err != nil || !steady || slices.EqualFunc(contents, w.tried, bytes.Equal) {
				return err
			}
			w.tried = contents
			if err := w.load(contents); err != nil {
				s.log.Error("a changed file is wrong, so its former contents stay in use", "error", err)
			} else {
				s.log.Info("reloaded", "file", w.paths[0])
			}
			return nil
		})
	}
}

func (s *Server) loadQueues() error {
	use := func(source string, file []byte) error {
		queues, err := rules.Parse(file)
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
		s.unrateWithoutStore(queues)
		s.unsaveWithoutStore(queues)
		previous := s.queues.Swap(&queues)
		if previous != nil {
			s.campaign()
		}
		return nil
	}
	if s.cfg.QueuesFile == "" {
		return use("queues", s.cfg.Queues)
	}
	return s.watch(func(files [][]byte) error { return use(s.cfg.QueuesFile, files[0]) }, s.cfg.QueuesFile)
}

func (s *Server) loadCertificate() error {
	return s.watch(func(files [][]byte) error {
		pair, err := tls.X509KeyPair(files[0], files[1])
		if err != nil {
			return fmt.Errorf("%s and %s: %w; they must be a certificate and its key, in PEM", s.cfg.CertFile, s.cfg.KeyFile, err)
		}
		s.certificate.Store(&pair)
		return nil
	}, s.cfg.CertFile, s.cfg.KeyFile)
}
