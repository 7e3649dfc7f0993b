package replay

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	// shares is how often a process looks at the directory while it writes the limit's worth. Processes that
	// share a directory can each be one share over.
	shares = 64
	// stillWritten tells the replay of a running match, which grows every second in whichever process.
	stillWritten = 10 * time.Second
)

// shelf keeps a directory of replays within a limit.
type shelf struct {
	dir   string
	limit int64

	mu        sync.Mutex
	allowance int64 // what may be written before the next look
}

// store makes room for n bytes, and has write use it. Writes take turns, so that a look sees all that came before.
func (s *shelf) store(n int64, write func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n > s.allowance {
		share := n + s.limit/shares
		used, err := s.prune(s.limit - share)
		if err != nil {
			return err
		}
		if s.allowance = min(share, s.limit-used); n > s.allowance {
			return fmt.Errorf("the replays of running matches fill the limit of %d bytes; raise it", s.limit)
		}
	}
	s.allowance -= n
	return write()
}

// prune deletes finished replays, oldest first, until the rest take at most target. It returns what they take.
func (s *shelf) prune(target int64) (used int64, err error) {
	entries, err := os.ReadDir(s.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && filepath.Ext(info.Name()) == extension {
			files, used = append(files, info), used+info.Size()
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files {
		if used <= target || time.Since(file.ModTime()) < stillWritten {
			break
		}
		if err := os.Remove(filepath.Join(s.dir, file.Name())); err == nil || os.IsNotExist(err) {
			used -= file.Size()
		}
	}
	return used, err
}
