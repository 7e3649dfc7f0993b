package helper

import (
	"bytes"
	"context"
	"crypto/rand"
	"os"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
)

// ReloadSuffix names the file, beside a helper's program, whose change ends the helpers that run. An engine then starts
// another, as after a crash. A new program alone does not end them, since that may be an update during a player's match.
const ReloadSuffix = ".reload"

const reloadPoll = 200 * time.Millisecond

// Replace puts a new program in the place of one that may be running, and ends the helpers that run the old one.
func Replace(path string, program []byte) error {
	next, old := path+".new", path+".old"
	if err := os.WriteFile(next, program, 0o777); err != nil {
		return err
	}
	defer os.Remove(next)
	if os.Rename(next, path) != nil {
		// Windows can rename a program that runs, but not replace it. The last rename reports what is wrong.
		_ = os.Remove(old)
		_ = os.Rename(path, old)
		if err := os.Rename(next, path); err != nil {
			return err
		}
	}
	return os.WriteFile(path+ReloadSuffix, []byte(rand.Text()), 0o666)
}

// endOnReload calls end after the next [Replace] of this program, unless ctx ends first.
func endOnReload(ctx context.Context, end func()) {
	program, err := os.Executable()
	if err != nil {
		return
	}
	first, _ := os.ReadFile(program + ReloadSuffix) // there is none outside development
	go func() {
		for wait.Sleep(ctx, reloadPoll) {
			if mark, _ := os.ReadFile(program + ReloadSuffix); len(mark) > 0 && !bytes.Equal(mark, first) {
				end()
			}
		}
	}()
}
