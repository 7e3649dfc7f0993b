// Package parallel lends cores to code that has no goroutines of its own.
package parallel

import (
	"errors"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// Run returns a function that calls work with each number below workers, all at once, and waits for them. A panic in
// any reaches the caller, so that it ends one match and not the process.
func Run(workers int) func(work func(worker int)) {
	return func(work func(worker int)) {
		var group errgroup.Group
		for worker := 1; worker < workers; worker++ {
			group.Go(func() error { return catch(work, worker) })
		}
		first := catch(work, 0)
		if err := errors.Join(first, group.Wait()); err != nil {
			panic(err)
		}
	}
}

func catch(work func(worker int), worker int) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%v\n%s", value, debug.Stack())
		}
	}()
	work(worker)
	return nil
}
