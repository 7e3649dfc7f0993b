package session

import (
	"bufio"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
)

func TestLimitLogLinesThatWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		log, queue := queueLogs(slog.New(slog.NewTextHandler(writer, nil)))
		log.Info("being written")
		synctest.Wait()
		for range 4096 + 3 {
			log.Info("waiting")
		}
		go func() {
			queue.close()
			writer.Close()
		}()
		kept, last := 0, ""
		for lines := bufio.NewScanner(reader); lines.Scan(); {
			last = lines.Text()
			kept += strings.Count(last, "waiting")
		}
		if kept != 4096 || !strings.HasSuffix(last, "lines=3") {
			t.Errorf("%d lines were kept, and the last is %q", kept, last)
		}
	})
}
