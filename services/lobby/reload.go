package lobby

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

func (s *Server) loadQueues() (err error) {
	use := func(source string, file []byte) error {
		queues, err := rules.Parse(file)
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
		s.unrateWithoutStore(queues)
		s.unsaveWithoutStore(queues)
		previous := s.queues.Swap(&queues)
		if previous != nil {
			s.campaign()
		}
		return nil
	}
	if s.cfg.QueuesFile == "" {
		return use("queues", s.cfg.Queues)
	}
	s.queueFile, err = edge.LoadFiles(func(files [][]byte) error { return use(s.cfg.QueuesFile, files[0]) }, s.cfg.QueuesFile)
	return err
}
