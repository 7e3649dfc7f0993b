// Package jsvalue carries promises and bytes between Go and JavaScript.
package jsvalue

import (
	"context"
	"errors"
	"io"
	"syscall/js"
)

var (
	uint8Array = js.Global().Get("Uint8Array")
	toString   = js.Global().Get("String")
)

// Await waits for a promise. It needs no turn of the browser's event loop to return once ctx has ended, so a
// call from JavaScript may end ctx and then wait for the goroutines that use it.
func Await(ctx context.Context, promise js.Value) (js.Value, error) {
	var (
		value           js.Value
		err             error
		resolve, reject js.Func
	)
	settled := make(chan struct{})
	settle := func(with func(js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			with(args[0])
			resolve.Release()
			reject.Release()
			close(settled)
			return nil
		})
	}
	resolve = settle(func(v js.Value) { value = v })
	reject = settle(func(v js.Value) { err = errors.New(toString.Invoke(v).String()) })
	promise.Call("then", resolve, reject)
	select {
	case <-settled:
		return value, err
	case <-ctx.Done():
		return js.Undefined(), context.Cause(ctx)
	}
}

var nothing = js.FuncOf(func(js.Value, []js.Value) any { return nil })

// Ignore keeps a promise's rejection off the console.
func Ignore(promise js.Value) { promise.Call("catch", nothing) }

// New is js.Value.New for a global constructor, with an exception as an error.
func New(constructor string, args ...any) (made js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			exception, ok := thrown.(js.Error)
			if !ok {
				panic(thrown)
			}
			err = exception
		}
	}()
	return js.Global().Get(constructor).New(args...), nil
}

// Array copies bytes to a Uint8Array.
func Array(p []byte) js.Value {
	array := uint8Array.New(len(p))
	js.CopyBytesToJS(array, p)
	return array
}

// Bytes copies a Uint8Array or an ArrayBuffer.
func Bytes(array js.Value) []byte {
	if !array.InstanceOf(uint8Array) {
		array = uint8Array.New(array)
	}
	p := make([]byte, array.Length())
	js.CopyBytesToGo(p, array)
	return p
}

// Reader is an io.Reader of a ReadableStream of bytes.
type Reader struct {
	ctx    context.Context
	reader js.Value
	unread []byte
}

// NewReader locks a stream for reading until ctx ends.
func NewReader(ctx context.Context, stream js.Value) *Reader {
	return &Reader{ctx: ctx, reader: stream.Call("getReader")}
}

// Chunk returns the stream's next array, which for datagrams is one datagram.
func (r *Reader) Chunk() ([]byte, error) {
	result, err := Await(r.ctx, r.reader.Call("read"))
	if err != nil {
		return nil, err
	}
	if result.Get("done").Bool() {
		return nil, io.EOF
	}
	return Bytes(result.Get("value")), nil
}

func (r *Reader) Read(p []byte) (n int, err error) {
	if len(r.unread) == 0 {
		r.unread, err = r.Chunk()
	}
	n = copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, err
}

// Cancel discards what is unread.
func (r *Reader) Cancel() { Ignore(r.reader.Call("cancel")) }
