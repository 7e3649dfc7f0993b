package helper

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// MaxRequest is far above the largest call, a request of 16 KiB as JSON.
	MaxRequest = 1 << 20
	// engineTimeout is how long the helper waits for its engine to connect and say hello.
	engineTimeout = 30 * time.Second
	// maxCallers bounds the connections that have yet to show the secret. Past it, the oldest is closed.
	maxCallers = 16
	// farewellTimeout bounds the last words to the servers. Handing a hosted match over takes the longest.
	farewellTimeout = 10 * time.Second
)

// Address is how an engine reaches its helper, on 127.0.0.1.
type Address struct {
	Port   int    `json:"port"`
	Secret string `json:"secret"`
}

// Run is the life of a helper process. It tells its address in a file, or if that is "" on stdout, and serves one
// engine until that hangs up, the parent process ends, a [Replace] replaces its program or ctx ends.
func Run(ctx context.Context, game *sessioncore.Game, addressFile string, stdout io.Writer) error {
	// A terminal sends Ctrl-C to the engine too, which may still want to leave its match.
	signal.Ignore(os.Interrupt)
	// quic-go's warning of a small kernel buffer is for a server's operator.
	os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	ctx, orphaned := context.WithCancel(ctx)
	defer orphaned()
	// The socket is not enough: another child of the engine may have inherited its end.
	go watchParent(ctx, orphaned)
	endOnReload(ctx, orphaned)
	defer os.Remove(addressFile)
	return serve(ctx, game, func(address Address) error {
		if addressFile == "" {
			return json.NewEncoder(stdout).Encode(address)
		}
		return writeAddress(addressFile, address)
	})
}

// writeAddress makes the file appear whole, and readable by this user alone.
func writeAddress(name string, address Address) error {
	file, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name))
	if err != nil {
		return fmt.Errorf("cannot write the address file: %w", err)
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(address), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}

func serve(ctx context.Context, game *sessioncore.Game, tell func(Address) error) error {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	address := Address{listener.Addr().(*net.TCPAddr).Port, rand.Text()}
	if err := tell(address); err != nil {
		return err
	}
	session := NewSession(game)
	defer closeInTime(session)
	e, err := awaitEngine(ctx, listener, address.Secret)
	if err != nil {
		return err
	}
	defer e.conn.Close()
	defer context.AfterFunc(ctx, func() { e.conn.Close() })()
	return e.serve(session)
}

func closeInTime(session *Session) {
	closed := make(chan struct{})
	go func() {
		session.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(farewellTimeout):
	}
}

// engine is a connection, and the last request on it.
type engine struct {
	conn    net.Conn
	reader  *bufio.Reader
	request []byte
}

// awaitEngine returns the first caller whose hello has the secret. Any program on the machine can connect, so each
// is heard on a goroutine of its own, and none keeps the engine waiting.
func awaitEngine(ctx context.Context, listener net.Listener, secret string) (*engine, error) {
	ctx, stop := context.WithTimeoutCause(ctx, engineTimeout, errors.New("no engine has connected; this program is for an engine to start"))
	defer stop()
	context.AfterFunc(ctx, func() { listener.Close() })
	var (
		callers []net.Conn
		hearing sync.WaitGroup
		first   sync.Once
		found   *engine
	)
	for {
		conn, err := listener.Accept()
		if err != nil {
			break
		}
		if len(callers) == maxCallers {
			callers[0].Close()
			callers = callers[1:]
		}
		callers = append(callers, conn)
		hearing.Go(func() {
			e := &engine{conn: conn, reader: bufio.NewReader(conn)}
			if e.knows(secret) {
				first.Do(func() { found = e })
				stop()
			} else {
				conn.Close()
			}
		})
	}
	first.Do(func() {})
	for _, conn := range callers {
		if found == nil || conn != found.conn {
			conn.Close()
		}
	}
	hearing.Wait()
	if found == nil {
		stop()
		return nil, context.Cause(ctx)
	}
	return found, nil
}

func (e *engine) knows(secret string) bool {
	var h hello
	if e.read() != nil || len(e.request) == 0 || e.request[0] != helloRequest || json.Unmarshal(e.request[1:], &h) != nil {
		return false
	}
	return subtle.ConstantTimeCompare([]byte(h.Secret), []byte(secret)) == 1
}

const lengthSize = 4

var errTooLong = fmt.Errorf("a request is over the limit of %d bytes", MaxRequest)

func (e *engine) read() error {
	length, err := e.reader.Peek(lengthSize)
	if err != nil {
		return err
	}
	size := binary.LittleEndian.Uint32(length)
	if size > MaxRequest {
		return errTooLong
	}
	_, _ = e.reader.Discard(lengthSize) // Peek has them
	e.request = slices.Grow(e.request[:0], int(size))[:size]
	_, err = io.ReadFull(e.reader, e.request)
	return err
}

// serve answers the request that has been read, and each one after it. An engine that hangs up is no error.
func (e *engine) serve(session *Session) (err error) {
	response := make([]byte, lengthSize)
	for err == nil {
		response, err = session.Exchange(response[:lengthSize], e.request)
		if err != nil {
			return err
		}
		binary.LittleEndian.PutUint32(response, uint32(len(response)-lengthSize))
		_, err = e.conn.Write(response)
		if err == nil {
			err = e.read()
		}
	}
	if errors.Is(err, errTooLong) {
		return err
	}
	return nil
}
