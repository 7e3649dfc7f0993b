package lobby

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/net/callheader"
)

const (
	attachInterval = 250 * time.Millisecond
	// maxQuestionBytes has room for the largest save of a world.
	maxQuestionBytes = limit.WorldBytes + 1<<20
	// answerChunkBytes is within the limit of a session process's port.
	answerChunkBytes = 16 << 10
)

// attacher answers the session processes whose matches have saved data, move players or are persistent worlds. Every replica
// does so, and a process asks any of them.
type attacher struct {
	*Server
	// attached holds, as keys, the ids of the processes that have a stream.
	attached sync.Map
	logLimit rate.Sometimes
}

func newAttacher(s *Server) *attacher {
	return &attacher{Server: s, logLimit: rate.Sometimes{Interval: 30 * time.Second}}
}

// step opens the streams that are missing. gRPC ends each after some minutes.
func (a *attacher) step(context.Context) error {
	var processes []*record.Process
	worlds := a.hasWorlds()
	a.view.Read(func(state *registry.State) {
		for _, p := range state.Processes {
			asks := worlds || p.Moves || len(p.Documents) > 0 && a.store != nil
			if asks && len(p.Pins) > 0 {
				processes = append(processes, p)
			}
		}
	})
	for _, p := range processes {
		_, has := a.attached.LoadOrStore(p.Id, true)
		if !has {
			a.tasks.Go(func() { a.keep(p) })
		}
	}
	return nil
}

func (a *attacher) keep(p *record.Process) {
	defer a.attached.Delete(p.Id)
	began := time.Now()
	err := a.serve(p)
	// A stream that has lasted was ended by its age, or with its process.
	if err != nil && time.Since(began) < attemptTimeout && a.life.Err() == nil {
		a.logLimit.Do(func() {
			a.log.Warn("cannot attach to a session process, for its saved data, moves and worlds; if it is running, check that the lobby can reach its TCP port",
				"process", p.Name, "error", err)
		})
	}
}

func (a *attacher) serve(p *record.Process) error {
	conn, err := a.sessions.conn(p)
	if err != nil {
		return err
	}
	signed, err := a.signer.Load().SignAttach(p.Id, time.Now())
	if err != nil {
		return err
	}
	var answering sync.WaitGroup
	defer answering.Wait()
	ctx, cancel := context.WithCancel(metadata.AppendToOutgoingContext(a.life, callheader.Backend, signed))
	defer cancel()
	stream, err := storagev1.NewStorageServiceClient(conn).Attach(ctx, grpc.MaxCallRecvMsgSize(maxQuestionBytes))
	if err != nil {
		return err
	}
	var sending sync.Mutex
	for {
		question, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		// The process limits how many it has open.
		answering.Go(func() {
			answer := a.answer(ctx, p, question)
			sending.Lock()
			defer sending.Unlock()
			_ = sendAnswer(stream, answer) // Recv reports why it failed
		})
	}
}

func (a *attacher) answer(ctx context.Context, p *record.Process, question *storagev1.AttachResponse) *storagev1.Answer {
	answer := &storagev1.Answer{Id: question.Id}
	var err error
	switch question.Kind.(type) {
	case *storagev1.AttachResponse_Request:
		answer.Response, err = a.exchange(ctx, p.Game, question)
	case *storagev1.AttachResponse_Move:
		err = a.move(ctx, p, question)
	case *storagev1.AttachResponse_OpenWorld:
		answer.Save, err = a.openWorld(ctx, question)
	case *storagev1.AttachResponse_SaveWorld:
		err = a.saveWorld(ctx, p, question)
	default:
		return answer // a replica of a later release will know it
	}
	switch why, refused := errors.AsType[*registry.Refusal](err); {
	case err == nil:
		answer.Settled = true
	case errors.Is(err, errNoStore): // another replica may have one
	case refused && why.Code != codes.Unavailable:
		answer.Settled, answer.Refusal = true, why.Reason
	case errors.Is(err, store.ErrUnavailable) && ctx.Err() == nil:
		a.logStoreFailure("a match's saved data", err)
	}
	return answer
}

func (a *attacher) exchange(ctx context.Context, game string, question *storagev1.AttachResponse) (response *saved.Response, err error) {
	transact := a.readStore
	if question.GetRequest().GetAttempt() != nil {
		transact = a.writeStore
	}
	err = transact(ctx, func(tx *store.Tx) (err error) {
		response, err = tx.Exchange(game, time.UnixMilli(question.BeganMs), question.GetRequest())
		return err
	})
	return response, err
}

func sendAnswer(stream storagev1.StorageService_AttachClient, answer *storagev1.Answer) error {
	encoded, err := proto.Marshal(answer)
	for last := false; err == nil && !last; {
		size := min(len(encoded), answerChunkBytes)
		last = size == len(encoded)
		err = stream.Send(&storagev1.AttachRequest{Chunk: encoded[:size], Last: last})
		encoded = encoded[size:]
	}
	return err
}
