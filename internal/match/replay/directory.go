package replay

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// shares is how often a process looks at the directory while it writes the limit's worth. Processes that
	// share a directory can each be one share over.
	shares = 64
	// stillWritten tells the replay of a running match, which grows every second in whichever process.
	stillWritten = 10 * time.Second
	// diskTimeout is how long a replay waits for its turn at the disk before it is given up.
	diskTimeout = 30 * time.Second
)

// directory keeps a folder of replays within a limit.
type directory struct {
	path  string
	limit int64

	// turn is held by the one writer who is at the disk. It is no mutex, so that the others can give up.
	turn      chan struct{}
	allowance int64 // what may be written before the next look
}

func newDirectory(dir string, limit int64) *directory {
	return &directory{path: dir, limit: limit, turn: make(chan struct{}, 1)}
}

// use calls f when no other writer is at the disk. So a disk that hangs keeps one goroutine, and not one for each match.
func (d *directory) use(f func() error) error {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
		return f()
	case <-time.After(diskTimeout):
		return fmt.Errorf("the disk of %s has not answered for %v; check it", d.path, diskTimeout)
	}
}

// store makes room for n bytes, and has write use it. Writes take turns, so that a look sees all that came before.
func (d *directory) store(n int64, write func() error) error {
	return d.use(func() error {
		if err := d.reserve(n); err != nil {
			return err
		}
		return write()
	})
}

func (d *directory) reserve(n int64) error {
	if n > d.allowance {
		share := n + d.limit/shares
		used, err := d.prune(d.limit - share)
		if err != nil {
			return err
		}
		d.allowance = min(share, d.limit-used)
	}
	if n > d.allowance {
		return fmt.Errorf("the replays of running matches fill the limit of %d bytes; raise it", d.limit)
	}
	d.allowance -= n
	return nil
}

// prune deletes finished replays, oldest first, until the rest take at most target. It returns what they take.
func (d *directory) prune(target int64) (used int64, err error) {
	entries, err := os.ReadDir(d.path)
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
		if err := os.Remove(filepath.Join(d.path, file.Name())); err == nil || os.IsNotExist(err) {
			used -= file.Size()
		}
	}
	return used, err
}
