package registry

import (
	"testing"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestASuccessionMovesOnOnlyWhatTheOldBuildHad(t *testing.T) {
	v := newView(t)
	running := record.Phase_PHASE_RUNNING
	write := v.r.begin()
	write.put(processes+"one", &record.Process{Name: "one", Id: "new"})
	write.swapMatch(nil, &record.Match{Id: "own", Game: "hill", Version: "1", Phase: running, Owner: "old", OwnerName: "one", Standby: "gone", Epoch: 3})
	write.swapMatch(nil, &record.Match{Id: "outside", Game: "hill", Version: "1", Phase: running, Owner: "other", OwnerName: "two"})
	write.swapMatch(nil, &record.Match{Id: "proposed", Game: "hill", Version: "1", Phase: record.Phase_PHASE_PROPOSED})
	write.put(tickets+"waits", &record.Ticket{Id: "waits", Spec: &tickhallv1.TicketSpec{Game: "hill", Version: "1"}})
	write.put(tickets+"chess", &record.Ticket{Id: "chess", Spec: &tickhallv1.TicketSpec{Game: "chess", Version: "1"}})
	write.put(parties+"CODE", &record.Party{Code: "CODE", Members: []*record.Entrant{{Game: "hill", Version: "1"}}})
	must(write.commit(t.Context()))

	var offered []string
	err := v.r.Succeed(t.Context(), Succession{
		Names: []string{"one"}, Game: "hill", From: "1", To: "2",
		Offering: func(m *record.Match) { offered = append(offered, m.Id) },
	})
	if err != nil || v.Sync(t.Context()) != nil || len(offered) != 1 {
		t.Fatalf("it offered %v: %v", offered, err)
	}
	v.Read(func(s *State) {
		if m := s.Matches["own"]; m.Phase != record.Phase_PHASE_OFFERED || m.Owner != "new" || m.Standby != "" || m.Epoch != 4 {
			t.Errorf("the old build's match is %v", m)
		}
		versions := [...]string{
			s.Matches["own"].Version, s.Matches["proposed"].Version, s.Tickets["waits"].Spec.Version, s.Parties["CODE"].Members[0].Version,
			s.Matches["outside"].Version, s.Tickets["chess"].Spec.Version,
		}
		if versions != [...]string{"2", "2", "2", "2", "1", "1"} {
			t.Errorf("the versions are %v", versions)
		}
	})
}
