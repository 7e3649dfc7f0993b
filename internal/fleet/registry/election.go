package registry

import (
	"context"
	"crypto/sha256"
	"slices"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// Term is one replica's tenure of a role, such as that of a queue's writer. A write that carries a term fails
// once the term is over, however long its holder was frozen.
type Term struct {
	role  string
	claim *record.Claim
}

// fence makes the transaction fail if the term is over.
func (t *txn) fence(term Term) { t.expect(roles+term.role, term.claim) }

// Campaign says which roles this replica can fill. Each goes to one of the replicas that campaign for it.
func (v *View) Campaign(wanted []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.wanted = slices.Sorted(slices.Values(wanted))
	signal(v.leaseHolder.wake)
}

// Term returns this replica's term in a role, if it holds the role as far as it knows.
func (v *View) Term(role string) (term Term, held bool) {
	v.Read(func(s *State) { term = Term{role, s.Roles[role]} })
	return term, term.claim.GetId() == v.id
}

// preferredHolder picks a role's holder by rendezvous hashing. All replicas agree on it, roles spread evenly,
// and few move when a replica comes or goes.
func (s *State) preferredHolder(role string) (id string) {
	var best []byte
	for candidate, replica := range s.replicas {
		score := sha256.Sum256([]byte(role + "\x00" + candidate))
		if slices.Contains(replica.Roles, role) && slices.Compare(score[:], best) > 0 {
			id, best = candidate, score[:]
		}
	}
	return id
}

// elector returns the function that registers the replica and its keys, takes the vacant roles for which it is the
// preferred holder, and resigns the others. It runs whenever a replica or a role changes.
func (v *View) elector() func(context.Context, clientv3.LeaseID) error {
	var registered clientv3.LeaseID
	return func(ctx context.Context, lease clientv3.LeaseID) error {
		t := v.r.begin()
		v.Read(func(s *State) {
			v.republishKeys(s, t)
			if self := s.replicas[v.id]; lease != registered || self == nil || !slices.Equal(self.Roles, v.wanted) {
				t.put(replicas+v.id, &record.Replica{Roles: v.wanted}, clientv3.WithLease(lease))
				return
			}
			for role, claim := range s.Roles {
				if claim.Id == v.id && s.preferredHolder(role) != v.id && len(t.writes) < maxOps {
					t.remove(roles+role, claim)
				}
			}
			for _, role := range v.wanted {
				if claim := s.Roles[role]; claim == nil && s.preferredHolder(role) == v.id && len(t.writes) < maxOps {
					t.swap(roles+role, claim, &record.Claim{Id: v.id}, clientv3.WithLease(lease))
				}
			}
		})
		_, err := t.commit(ctx)
		if err == nil {
			registered = lease
		}
		return err
	}
}
