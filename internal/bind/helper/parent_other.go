//go:build !windows

package helper

import (
	"context"
	"os"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
)

// watchParent polls, because Linux's signal for a parent's death comes when the thread that forked ends.
func watchParent(ctx context.Context, orphaned func()) {
	parent := os.Getppid()
	for wait.Sleep(ctx, 200*time.Millisecond) {
		if os.Getppid() != parent {
			orphaned()
		}
	}
}
