package seat

import tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"

// Follow has a spectator ask to follow a player, now and on each later connection.
func (s *Seat) Follow(player uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wants = player
	s.sendWish()
}

// sendWish does not wait. Call it with the mutex held.
func (s *Seat) sendWish() {
	l := s.link
	if l == nil || l.welcome.Player != 0 || s.ctx.Err() != nil {
		return
	}
	go func() {
		l.wishing.Lock() // so that the last to be sent has the latest wish
		defer l.wishing.Unlock()
		s.mu.Lock()
		wants := s.wants
		s.mu.Unlock()
		l.send(&tickhallv1.ClientMessage{Kind: &tickhallv1.ClientMessage_Follow{Follow: wants}})
	}()
}
