package capi

/*
#cgo CFLAGS: -I${SRCDIR}/../internal/bind/cabi
#include "message.h"
#include "tickhall.h"

// Go cannot say const. With these, the C compiler holds each function below to its prototype in tickhall.h.
typedef const char const_char;
typedef const void const_void;
typedef const th_config const_config;
typedef const th_attribute const_attribute;
*/
import "C"

import (
	"bytes"
	"unsafe"

	"github.com/tickhall/tickhall/capi/internal/binding"
	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/bind/layout"
)

// maxAttributes is above what any queue can list.
const maxAttributes = 64

// status leaves an error's message for th_last_error. A call from C stays on its thread until it returns.
func status(err error) C.th_status {
	if err != nil {
		if buffer := C.thread_message(); buffer != nil {
			layout.PutText(memory(buffer, C.MESSAGE_SIZE), err.Error())
		}
	}
	return C.th_status(binding.StatusOf(err))
}

func with(client C.th_client, call func(*binding.Client) error) C.th_status {
	return status(library.With(binding.Handle(client), call))
}

func null(names string) C.th_status {
	return status(binding.Fail(binding.Invalid, "%s must not be NULL", names))
}

func memory[T any](p *T, size int) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), size) }

// checkSize refuses the size of a caller's struct that no header has had. A member that is added to a struct must
// leave least as it is: the size in the first version.
func checkSize(name string, size, least C.size_t) error {
	const most = 1 << 20
	if size < least || size > most {
		return binding.Fail(binding.Invalid, "a %s cannot have %d bytes; pass its sizeof", name, size)
	}
	return nil
}

// put fills a caller's struct, which may be from an earlier or a later header.
func put[T any](out *T, size C.size_t, value *T) {
	p := memory(out, int(size))
	clear(p[copy(p, memory(value, int(unsafe.Sizeof(*value)))):])
}

//export th_version
func th_version() C.uint32_t { return C.TH_VERSION }

// Go's linker exports from a DLL only what is written in Go.
//
//export th_last_error
func th_last_error() *C.const_char { return C.last_message() }

//export th_connect
func th_connect(given *C.const_config, size C.size_t, client *C.th_client) C.th_status {
	if given == nil || client == nil {
		return null("config and client")
	}
	*client = 0
	if err := checkSize("th_config", size, C.sizeof_th_config); err != nil {
		return status(err)
	}
	var config C.th_config
	p := memory(given, int(size))
	if later := p[copy(memory(&config, C.sizeof_th_config), p):]; len(bytes.Trim(later, "\x00")) > 0 {
		return status(binding.Fail(binding.Invalid, "th_config sets a member that version %d of the library lacks; build it with a later Tickhall", C.TH_VERSION))
	}
	handle, err := library.Connect(binding.Config{
		Schema: C.GoString(config.schema), Lobby: C.GoString(config.lobby), DisplayName: C.GoString(config.display_name),
		GuestSecret: C.GoString(config.guest_secret), IDToken: C.GoString(config.id_token), AccessToken: C.GoString(config.access_token),
	})
	*client = C.th_client(handle)
	return status(err)
}

//export th_set_token
func th_set_token(client C.th_client, token *C.const_char) C.th_status {
	return with(client, func(c *binding.Client) error { return c.SetToken(C.GoString(token)) })
}

//export th_queue
func th_queue(client C.th_client, queue *C.const_char, attributes *C.const_attribute, count C.size_t) C.th_status {
	if count > maxAttributes || count > 0 && attributes == nil {
		return status(binding.Fail(binding.Invalid, "attributes must point to count pairs, and count be at most %d", maxAttributes))
	}
	options := bridge.PlayOptions{Queue: C.GoString(queue), Attributes: map[string]string{}}
	for _, a := range unsafe.Slice(attributes, count) {
		options.Attributes[C.GoString(a.name)] = C.GoString(a.value)
	}
	return with(client, func(c *binding.Client) error { return c.Queue(options) })
}

//export th_join_invite
func th_join_invite(client C.th_client, invite *C.const_char) C.th_status {
	return with(client, func(c *binding.Client) error { return c.JoinInvite(C.GoString(invite)) })
}

//export th_leave
func th_leave(client C.th_client) C.th_status { return with(client, (*binding.Client).Leave) }

//export th_close
func th_close(client C.th_client) C.th_status { return status(library.Close(binding.Handle(client))) }

//export th_set_input
func th_set_input(client C.th_client, input *C.const_void, size C.size_t) C.th_status {
	if input == nil {
		return null("input")
	}
	return with(client, func(c *binding.Client) error {
		return c.SetInput(uint64(size), func(n int) []byte { return memory(input, n) })
	})
}

//export th_update
func th_update(client C.th_client, seconds C.double, frame *C.th_frame, size C.size_t) C.th_status {
	if frame == nil {
		return null("frame")
	}
	if err := checkSize("th_frame", size, C.size_t(unsafe.Offsetof(frame.messages))); err != nil {
		return status(err)
	}
	var f binding.Frame
	result := with(client, func(c *binding.Client) (err error) {
		f, err = c.Update(float64(seconds))
		return err
	})
	put(frame, size, &C.th_frame{
		state: C.th_state(f.State), self: C.uint32_t(f.Self), ticks: C.uint32_t(f.Ticks), tick_rate: C.uint32_t(f.TickRate),
		predicted_tick: C.uint32_t(f.PredictedTick), confirmed_tick: C.uint32_t(f.ConfirmedTick), shown_tick: C.uint32_t(f.ShownTick),
		answers: C.uint32_t(f.Answers), missed_events: C.uint32_t(f.MissedEvents), rewound: C.bool(f.Rewound),
		rtt_seconds: C.double(f.RTTSeconds), loss: C.double(f.Loss), corrections: C.uint64_t(f.Corrections),
		messages: C.uint32_t(f.Messages), rearranged: C.bool(f.Rearranged),
	})
	return result
}

func readArray(client C.th_client, out unsafe.Pointer, size, capacity C.size_t, count *C.size_t,
	read func(*binding.Client, binding.Array) (int, error),
) C.th_status {
	if count == nil || out == nil && capacity > 0 {
		return null("out and count")
	}
	*count = 0
	return with(client, func(c *binding.Client) error {
		n, err := read(c, binding.Array{Size: uint64(size), Capacity: uint64(capacity), First: func(n int) []byte {
			return memory((*byte)(out), n*int(size))
		}})
		*count = C.size_t(n)
		return err
	})
}

//export th_read_entities
func th_read_entities(client C.th_client, kind C.uint32_t, out unsafe.Pointer, size, capacity C.size_t, count *C.size_t) C.th_status {
	return readArray(client, out, size, capacity, count, func(c *binding.Client, out binding.Array) (int, error) {
		return c.ReadEntities(uint32(kind), out)
	})
}

//export th_read_items
func th_read_items(client C.th_client, version C.uint32_t, out unsafe.Pointer, size, capacity C.size_t, count *C.size_t) C.th_status {
	return readArray(client, out, size, capacity, count, func(c *binding.Client, out binding.Array) (int, error) {
		return c.ReadItems(uint32(version), out)
	})
}

//export th_read_events
func th_read_events(client C.th_client, out unsafe.Pointer, size, capacity C.size_t, count *C.size_t) C.th_status {
	return readArray(client, out, size, capacity, count, (*binding.Client).ReadEvents)
}

//export th_read_despawns
func th_read_despawns(client C.th_client, out *C.th_despawn, capacity C.size_t, count *C.size_t) C.th_status {
	return readArray(client, unsafe.Pointer(out), C.sizeof_th_despawn, capacity, count, (*binding.Client).ReadDespawns)
}

func readText(client C.th_client, out *C.char, capacity C.size_t, length *C.size_t, read func(*binding.Client) (string, error)) C.th_status {
	if length == nil || out == nil && capacity > 0 {
		return null("out and length")
	}
	return with(client, func(c *binding.Client) error {
		text, err := read(c)
		*length = C.size_t(len(text))
		layout.PutText(memory(out, int(min(capacity, *length+1))), text)
		return err
	})
}

//export th_read_setting
func th_read_setting(client C.th_client, name *C.const_char, out *C.char, capacity C.size_t, length *C.size_t) C.th_status {
	return readText(client, out, capacity, length, func(c *binding.Client) (string, error) { return c.Setting(C.GoString(name)) })
}

//export th_request
func th_request(client C.th_client, method *C.const_char, body *C.const_void, size C.size_t, request *C.uint64_t) C.th_status {
	if method == nil || body == nil && size > 0 {
		return null("method and body")
	}
	if size > C.TH_MAX_BODY {
		return status(binding.Fail(binding.Invalid, "a request holds at most %d bytes, not %d", C.TH_MAX_BODY, size))
	}
	return with(client, func(c *binding.Client) error {
		number, err := c.Request(C.GoString(method), memory(body, int(size)))
		if request != nil {
			*request = C.uint64_t(number)
		}
		return err
	})
}

//export th_read_answer
func th_read_answer(client C.th_client, index C.uint32_t, out *C.th_answer, size C.size_t) C.th_status {
	if out == nil {
		return null("answer")
	}
	if err := checkSize("th_answer", size, C.sizeof_th_answer); err != nil {
		return status(err)
	}
	return with(client, func(c *binding.Client) error {
		a, err := c.Answer(uint32(index))
		answer := C.th_answer{request: C.uint64_t(a.Request), code: C.uint32_t(a.Code)}
		answer.size = C.uint32_t(copy(memory(&answer.body, C.TH_MAX_BODY), a.Body))
		layout.PutText(memory(&answer.reason, C.TH_MAX_REASON), a.Reason)
		put(out, size, &answer)
		return err
	})
}

//export th_read_result
func th_read_result(client C.th_client, out *C.th_result, size C.size_t) C.th_status {
	if out == nil {
		return null("result")
	}
	if err := checkSize("th_result", size, C.sizeof_th_result); err != nil {
		return status(err)
	}
	return with(client, func(c *binding.Client) error {
		whole, own, err := c.Result()
		result := C.th_result{outcome: C.th_outcome(whole.GetOutcome()), rank: C.uint32_t(own.GetRank()), score: C.int64_t(own.GetScore())}
		layout.PutText(memory(&result.reason, C.TH_MAX_REASON), whole.GetReason())
		put(out, size, &result)
		return err
	})
}
