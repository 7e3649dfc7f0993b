package capi

/*
#include "tickhall.h"

typedef const char const_char;
typedef const void const_void;
typedef const th_attribute const_attribute;
*/
import "C"

import (
	"unsafe"

	"github.com/tickhall/tickhall/capi/internal/binding"
	"github.com/tickhall/tickhall/internal/bind/helper"
	"github.com/tickhall/tickhall/internal/bind/layout"
)

// maxArguments has room for a ticket's attributes, a private match's settings and the rest.
const maxArguments = 256

//export th_call
func th_call(client C.th_client, name *C.const_char, arguments *C.const_attribute, count C.size_t, call *C.uint64_t) C.th_status {
	if count > maxArguments || count > 0 && arguments == nil {
		return status(binding.Fail(binding.Invalid, "arguments must point to count pairs, and count be at most %d", maxArguments))
	}
	var pairs [][2]string
	for _, a := range unsafe.Slice(arguments, count) {
		pairs = append(pairs, [2]string{C.GoString(a.name), C.GoString(a.value)})
	}
	return with(client, func(c *binding.Client) error {
		number, err := c.Call(C.GoString(name), pairs)
		if call != nil {
			*call = C.uint64_t(number)
		}
		return err
	})
}

//export th_read_message
func th_read_message(client C.th_client, index C.uint32_t, out *C.th_message, size C.size_t) C.th_status {
	if out == nil {
		return null("message")
	}
	if err := checkSize("th_message", size, C.sizeof_th_message); err != nil {
		return status(err)
	}
	return with(client, func(c *binding.Client) error {
		m, err := c.Message(uint32(index))
		message := C.th_message{call: C.uint64_t(m.ID)}
		layout.PutText(memory(&message.notice, C.TH_MAX_NAME), m.Notice)
		if m.Error != nil {
			message.status, message.code = C.th_status(binding.StatusOf(m.Error)), C.uint32_t(m.Error.Code)
			layout.PutText(memory(&message.reason, C.TH_MAX_REASON), m.Error.Message)
		}
		put(out, size, &message)
		return err
	})
}

//export th_read_value
func th_read_value(client C.th_client, index C.uint32_t, path *C.const_char, out *C.char, capacity C.size_t, length *C.size_t) C.th_status {
	return readText(client, out, capacity, length, func(c *binding.Client) (string, error) {
		m, err := c.Message(uint32(index))
		return binding.ValueAt(m.Value, C.GoString(path)), err
	})
}

// th_open makes a client that takes the packets of the helper process. Only th_exchange and th_close take it, and
// th_close then keeps the seat. The packets may change in a release, so tickhall.h declares neither this nor th_exchange.
//
//export th_open
func th_open(client *C.th_client) C.th_status {
	if client == nil {
		return null("client")
	}
	handle, err := library.Open()
	*client = C.th_client(handle)
	return status(err)
}

// th_exchange answers a request. It copies up to capacity bytes of the response, and sets length to that of the whole.
// With a size of 0, it copies the last response again.
//
//export th_exchange
func th_exchange(client C.th_client, request *C.const_void, size C.size_t, out unsafe.Pointer, capacity C.size_t, length *C.size_t) C.th_status {
	if length == nil || request == nil && size > 0 || out == nil && capacity > 0 {
		return null("request, out and length")
	}
	if size > helper.MaxRequest {
		return status(binding.Fail(binding.Invalid, "a request holds at most %d bytes, not %d", helper.MaxRequest, size))
	}
	return status(library.WithSession(binding.Handle(client), func(c *binding.Client) error {
		response, err := c.Exchange(memory(request, int(size)))
		*length = C.size_t(len(response))
		copy(memory((*byte)(out), int(min(capacity, *length))), response)
		return err
	}))
}
