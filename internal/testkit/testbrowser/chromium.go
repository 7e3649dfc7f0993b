// Package testbrowser starts Chromium for a test.
package testbrowser

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Open returns a tab in a browser of its own, which lasts until ctx ends or the test is over. Unless hear is nil, it gets
// each message on the tab's console.
func Open(ctx context.Context, t *testing.T, hear func(chromedp.ConsoleMessage), extra ...chromedp.ExecAllocatorOption) context.Context {
	usual := []chromedp.ExecAllocatorOption{chromedp.WSURLReadTimeout(2 * time.Minute), chromedp.Flag("disable-component-update", true)}
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, slices.Concat(chromedp.DefaultExecAllocatorOptions[:], usual, extra)...)
	tab, closeTab := chromedp.NewContext(ctx)
	var listening sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		listening.Wait()
	})
	if hear == nil {
		return tab
	}
	console := chromedp.Console(tab)
	listening.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			hear(message)
		}
	})
	return tab
}
