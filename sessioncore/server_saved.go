package sessioncore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/saved"
)

// A seat's saved data is loaded by a job of the engine's own, so it enters the match through the journal, like the
// outcome of each change. The seat's copy is replaced and never altered, since a checkpoint may be reading it.

// loadTimeout is how long a join waits for the player's saved data.
const loadTimeout = 5 * time.Second

var loadKey = &key{"tickhall.load"}

// holder is a seat, as the holder of documents.
type holder struct {
	Player  PlayerID
	Account string
}

func (s *seat) holder() holder { return holder{s.Player, s.Account} }

// name is the account. A seat with none gets a name that no account can have.
func (h holder) name() string { return cmp.Or(h.Account, fmt.Sprint("\n", h.Player)) }

// savedJob is the request of a load, a change or a move. It names accounts, since a seat may be gone by the time that it runs.
type savedJob struct {
	Holders []holder
	Request json.RawMessage `json:",omitempty"`
}

// decodeSavedJob gives a job with no holder if a checkpoint is damaged.
func decodeSavedJob(encoded []byte) (job savedJob) {
	_ = json.Unmarshal(encoded, &job)
	return job
}

func (j savedJob) accounts() (names []string) {
	for _, h := range j.Holders {
		if !slices.Contains(names, h.name()) {
			names = append(names, h.name())
		}
	}
	return names
}

func (j savedJob) accountless() (count int) {
	for _, h := range j.Holders {
		if h.Account == "" {
			count++
		}
	}
	return count
}

func (g *Game) readRequest(job savedJob) *saved.Request {
	request := &saved.Request{Accounts: job.accounts()}
	for _, d := range g.documents {
		request.Names = append(request.Names, d.name)
	}
	return request
}

func encodeResponse(response *saved.Response, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return proto.Marshal(response)
}

func decodeResponse(answer []byte) (*saved.Response, error) {
	response := &saved.Response{}
	return response, proto.Unmarshal(answer, response)
}

func declareLoad(g *Game) {
	g.names["job "+loadKey.name] = true
	g.jobs = append(g.jobs, &jobType{
		key: loadKey, index: len(g.jobs), timeout: loadTimeout, purpose: loadJob,
		run: func(ctx context.Context, _ JobInfo, encoded []byte) ([]byte, error) {
			store, job := saved.From(ctx), decodeSavedJob(encoded)
			if store == nil || job.accountless() > 0 {
				return nil, nil
			}
			return encodeResponse(store.Exchange(ctx, g.readRequest(job)))
		},
		done: func(server *Authority, encoded, answer []byte, err error) {
			response, damaged := decodeResponse(answer)
			for _, h := range decodeSavedJob(encoded).Holders {
				seat := server.server.seat(h.Player)
				if seat != nil && server.server.result == nil {
					server.server.finishLoad(seat, response.Documents, err == nil && damaged == nil)
				}
			}
		},
	})
}

// startLoad is not held to the limit on jobs, since a seat has only one load at a time.
func (s *Server) startLoad(seat *seat) {
	if len(s.game.documents) == 0 {
		return
	}
	encoded, _ := json.Marshal(savedJob{Holders: []holder{seat.holder()}}) // numbers and strings cannot fail
	s.addJob(lookup(s.game.jobs, loadKey), encoded)
}

// awaitsLoad reports whether Rules.Join has to wait.
func (s *Server) awaitsLoad(seat *seat) bool {
	return len(s.game.documents) > 0 && seat.saved.GetState() == saved.Copy_STATE_UNSPECIFIED
}

func (s *Server) finishLoad(seat *seat, documents []*saved.Document, loaded bool) {
	joinWaits := s.awaitsLoad(seat) && seat.state().Connected
	if loaded {
		seat.mergeCopy(documents)
		seat.saved = &saved.Copy{State: saved.Copy_STATE_LOADED, Documents: seat.saved.GetDocuments()}
		for _, d := range s.game.documents {
			d.changed(&s.authority, seat.Player)
		}
	} else {
		seat.saved = &saved.Copy{State: saved.Copy_STATE_LATE, Documents: seat.saved.GetDocuments()}
		s.startLoad(seat)
	}
	if joinWaits && seat.dismissal == "" {
		s.onConnect(seat)
	}
}

// updateCopies gives documents to the seats of their accounts, and tells the game once all of them have theirs.
func (s *Server) updateCopies(documents []*saved.Document) {
	var notices []func()
	for _, seat := range s.seats {
		newer := seat.mergeCopy(documents)
		for _, d := range s.game.documents {
			if slices.Contains(newer, d.name) {
				notices = append(notices, func() { d.changed(&s.authority, seat.Player) })
			}
		}
	}
	for _, notify := range notices {
		notify()
	}
}

// mergeCopy takes those of the seat's documents that are newer than its own, and returns their names.
func (s *seat) mergeCopy(documents []*saved.Document) (newer []string) {
	account := s.holder().name()
	for _, document := range documents {
		held := s.saved.GetDocuments()
		if document.Account != account || document.Version <= saved.Find(held, account, document.Name).Version {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(held), func(d *saved.Document) bool { return d.Name == document.Name })
		s.saved = &saved.Copy{State: s.saved.GetState(), Documents: append(others, document)}
		newer = append(newer, document.Name)
	}
	return newer
}
