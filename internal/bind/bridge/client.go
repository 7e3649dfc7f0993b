package bridge

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/sessioncore"
)

// maxPending bounds the calls that await their answers.
const maxPending = 256

// Client is one player, who is in at most one queue or match. One goroutine at a time may use it.
type Client struct {
	game    *sessioncore.Game
	hooks   Hooks
	account *account // nil until configure
	visit   *visit   // nil while Idle
	visits  uint32   // counts them
	tuning  TuneOptions
	frame   Frame
	// restored is what Restore was given.
	restored memento
	hosted   //nolint:unused,nolintlint // it is empty in a browser, and only there unused

	ctx     context.Context
	end     context.CancelFunc
	running sync.WaitGroup
	// left is closed once the last visit has let go of its ticket or seat.
	left chan struct{}
	// arriving is held while a join changes the state and is answered, so that a frame can have both or neither.
	arriving sync.Mutex

	mu    sync.Mutex
	tasks map[uint64]*task
}

// Hooks are how a client reaches its binding.
type Hooks struct {
	// Deliver is given each notice, and each answer that did not come at once. It is called from any goroutine.
	Deliver func(Message)
	// Prepare is given the stage of each match before that is joined, to hang the input and the events on it.
	Prepare func(*sessioncore.Stage)
}

// New returns a client that is [Idle].
func New(game *sessioncore.Game, hooks Hooks) *Client {
	c := &Client{game: game, hooks: hooks, tasks: map[uint64]*task{}, left: make(chan struct{})}
	c.ctx, c.end = context.WithCancel(context.Background())
	close(c.left)
	return c
}

// Close cancels every call, and waits a moment for the servers to hear of it. A seat that the player has not left
// is kept for the match's grace period.
func (c *Client) Close() {
	c.endVisit(keepSeat)
	c.end()
	c.running.Wait()
	if c.account != nil {
		c.account.lobby.Close()
	}
}

// Call makes one of the [Calls], under an id that is not 0 and not that of a pending one.
func (c *Client) Call(id uint64, name string, args []byte) Message {
	call, ok := Lookup(name)
	if !ok {
		return answer(id, nil, Fail(Invalid, "there is no call %.40q here; docs/contributors/bridge.md lists the calls", name))
	}
	if !call.Waits {
		value, err := c.start(call, nil, args)
		return answer(id, value, err)
	}
	t, err := c.newTask(id)
	if err != nil {
		return answer(id, nil, err)
	}
	if _, err := c.start(call, t, args); err != nil {
		t.forget()
		return answer(id, nil, err)
	}
	return Message{ID: id, Pending: true}
}

// Lookup returns the call with a name.
func Lookup(name string) (Call, bool) {
	i := slices.IndexFunc(Calls, func(call Call) bool { return call.Name == name })
	if i < 0 {
		return Call{}, false
	}
	return Calls[i], true
}

func (c *Client) start(call Call, t *task, args []byte) (_ any, err error) {
	defer contain(&err)
	return call.start(c, t, args)
}

// contain is deferred around the game's code, whose panic must not reach the engine.
func contain(err *error) {
	if value := recover(); value != nil {
		*err = Fail(Internal, "the game panicked: %v\n%s", value, debug.Stack())
	}
}

func (c *Client) notify(id uint64, n Notice, value any) {
	message := answer(id, value, nil)
	message.Notice = n.Name
	c.hooks.Deliver(message)
}

// task is a call that awaits its answer. Its methods are safe from any goroutine.
type task struct {
	client *Client
	id     uint64
	ctx    context.Context
	cancel context.CancelFunc
}

func (c *Client) newTask(id uint64) (*task, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if id == 0 || c.tasks[id] != nil {
		return nil, Fail(Invalid, "the id %d is not free; number the calls from 1", id)
	}
	if len(c.tasks) == maxPending {
		return nil, Fail(Invalid, "%d calls await their answers; make fewer", maxPending)
	}
	t := &task{client: c, id: id}
	t.ctx, t.cancel = context.WithCancel(c.ctx)
	c.tasks[id] = t
	return t, nil
}

func (t *task) notify(n Notice, value any) { t.client.notify(t.id, n, value) }

// finish answers the call, unless it has had its answer.
func (t *task) finish(value any, err error) {
	if t.forget() {
		t.client.hooks.Deliver(answer(t.id, value, err))
	}
}

// forget reports whether the task was still pending.
func (t *task) forget() bool {
	c := t.client
	c.mu.Lock()
	pending := c.tasks[t.id] == t
	if pending {
		delete(c.tasks, t.id)
	}
	c.mu.Unlock()
	t.cancel()
	return pending
}

// CancelOptions names a call.
type CancelOptions struct {
	ID uint64 `json:"id" doc:"The call's id. One that has its answer is ignored."`
}

func (c *Client) cancel(args CancelOptions) (None, error) {
	c.mu.Lock()
	t := c.tasks[args.ID]
	c.mu.Unlock()
	if t == nil {
		return None{}, nil
	}
	if v := c.visit; v != nil && v.task == t {
		c.endVisit(giveUpSeat)
	}
	t.cancel()
	return None{}, nil
}
