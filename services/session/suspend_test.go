package session_test

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/match/reload"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
)

func TestAMatchThatCannotBeInheritedIsNotBlamedOnItsQueue(t *testing.T) {
	f := parallelFleet(t)
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))
	t.Cleanup(func() { log.Close() })
	f.ctx = reload.With(f.ctx, func(string) (*pb.Checkpoint, error) { return nil, errors.New("a class has gone") })
	f.process(session.Config{Logger: slog.New(slog.NewTextHandler(log, nil))})
	_, _ = f.client().Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}) // it fails with the match
	var text string
	eventually(f, "the log has the reason", func() bool {
		text = string(must(os.ReadFile(log.Name())))
		return strings.Contains(text, "a class has gone")
	})
	if !strings.Contains(text, "cannot go on under the new build") || strings.Contains(text, "queue's settings") {
		t.Errorf("the log says:\n%s", text)
	}
}
