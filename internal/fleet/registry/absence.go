package registry

import (
	"context"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// Absent reports whether a ticket's players have stopped waiting for it. Such a ticket keeps its place, and is not matched.
func (s *State) Absent(ticket string) bool { return s.absent[ticket] != nil }

// MarkAbsent notes that players have stopped waiting for tickets, except those that are past being matched. A mark is a key
// of its own and compares nothing, so that it never conflicts with the cancellation that often comes with it.
func (v *View) MarkAbsent(ctx context.Context, ids []string) error {
	return v.sweep(ctx, func(s *State, room func(int) *txn) {
		for _, id := range ids {
			ticket := s.Tickets[id]
			mayWait := ticket.Waiting() || s.Unsettled[ticket.GetMatch()] != nil
			if mayWait && !s.Absent(id) {
				room(1).put(absent+id, &record.Claim{})
			}
		}
	})
}

// MarkPresent undoes [View.MarkAbsent]. It costs nothing for a ticket that is not marked.
func (v *View) MarkPresent(ctx context.Context, id string) error {
	return v.update(ctx, func(s *State, t *txn) error {
		if s.Absent(id) {
			t.remove(absent+id, s.absent[id])
		}
		return nil
	})
}
