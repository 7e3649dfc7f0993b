package session

import (
	"testing"
	"testing/synctest"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
)

func TestLimitOnOpenRequestsToTheStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStorage(nil)
		for range 33 {
			go asker{s, &record.Match{}}.Exchange(t.Context(), &saved.Request{}) //nolint:errcheck // those left unanswered end with the test
		}
		take := func() (asked []*question) {
			for {
				synctest.Wait()
				select {
				case q := <-s.questions:
					asked = append(asked, q)
				default:
					return asked
				}
			}
		}
		asked := take()
		if len(asked) != 32 {
			t.Fatalf("a lobby is asked %d at once", len(asked))
		}
		asked[0].answer <- &storagev1.Answer{Settled: true}
		if next := take(); len(next) != 1 {
			t.Errorf("one answer lets %d more through", len(next))
		}
	})
}
