package helper

import (
	"context"
	"os"
)

// watchParent waits on a handle, because Windows gives an orphan no new parent. Without one, the socket must do.
func watchParent(_ context.Context, orphaned func()) {
	parent, err := os.FindProcess(os.Getppid())
	if err != nil {
		return
	}
	if _, err := parent.Wait(); err == nil {
		orphaned()
	}
}
