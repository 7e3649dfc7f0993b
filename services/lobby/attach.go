package lobby

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/storagev1"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/net/callheader"
)

const (
	attachInterval = 250 * time.Millisecond
	// maxQuestionBytes has room for a change that writes every document of four accounts.
	maxQuestionBytes = 8 << 20
	// answerChunkBytes is within the limit of a session process's port.
	answerChunkBytes = 16 << 10
)

// attacher offers the store to each session process whose game has saved data. Every replica does so, and a process
// asks any of them.
type attacher struct {
	*Server
	// attached holds, as keys, the ids of the processes that have a stream.
	attached sync.Map
	logLimit rate.Sometimes
}

// step opens the streams that are missing. gRPC ends each after some minutes.
func (a *attacher) step(context.Context) error {
	if away := a.store.Err() != nil; away {
		return nil
	}
	var processes []*record.Process
	a.view.Read(func(state *registry.State) {
		for _, p := range state.Processes {
			if len(p.Documents) > 0 && len(p.Pins) > 0 {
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
			a.log.Warn("cannot offer the store to a session process; if it is running, check that the lobby can reach its TCP port",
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
			answer := &storagev1.Answer{Id: question.Id, Response: a.exchange(ctx, p.Game, question)}
			sending.Lock()
			defer sending.Unlock()
			_ = sendAnswer(stream, answer) // Recv reports why it failed
		})
	}
}

// exchange returns nil if the store fails.
func (a *attacher) exchange(ctx context.Context, game string, question *storagev1.AttachResponse) (response *saved.Response) {
	transact := a.store.Read
	if question.Request.GetAttempt() != nil {
		transact = a.store.Write
	}
	err := transact(ctx, func(tx *store.Tx) (err error) {
		response, err = tx.Exchange(game, time.UnixMilli(question.BeganMs), question.Request)
		return err
	})
	if err == nil {
		return response
	}
	if ctx.Err() == nil {
		a.logStoreFailure("a match's saved data", err)
	}
	return nil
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
