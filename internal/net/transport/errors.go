package transport

import (
	"errors"
	"fmt"
	"strings"
	"syscall"
	"unicode"
)

// The ways in which connecting fails.
var (
	ErrUnreachable = errors.New("no answer: check the address, and that no firewall blocks UDP to that port")
	ErrBusy        = errors.New("the session process has too many handshakes under way: try again shortly")
	ErrPinMismatch = errors.New("the peer's certificate matches no pin: get fresh pins from the lobby")
)

// The ways in which a connection fails.
var (
	ErrLost      = errors.New("connection lost")
	ErrQueueFull = errors.New("datagram dropped because the send queue is full")
	ErrTooLarge  = errors.New("message too large")
)

// DatagramTooLarge is the error for a datagram of more than [MaxDatagram] bytes.
func DatagramTooLarge(p []byte) error {
	return fmt.Errorf("%w: a datagram of %d bytes, where the limit is %d", ErrTooLarge, len(p), MaxDatagram)
}

// AddressInUse reports whether listening failed because another socket has the port.
func AddressInUse(err error) bool {
	const onWindows = syscall.Errno(10048) // which is not syscall.EADDRINUSE there
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, onWindows)
}

// Code tells a program why a connection was closed.
type Code uint32

// The codes that the transport itself uses.
const (
	CodeNormal   Code = iota // Nothing went wrong.
	CodeFull                 // A limit on connections was reached.
	CodeShutdown             // The listener was closed.

	// FirstProtocolCode and above are for the protocol on top.
	FirstProtocolCode Code = 16
)

// CloseError reports that one end called [Conn.Close].
type CloseError struct {
	Code   Code
	Reason string // For people. It has been through CleanReason.
	Remote bool   // Whether it was the peer.
}

func (e *CloseError) Error() string {
	text := "connection closed"
	if e.Remote {
		text += " by the peer"
	}
	if e.Reason == "" {
		return fmt.Sprintf("%s (code %d)", text, e.Code)
	}
	return text + ": " + e.Reason
}

// maxReasonBytes keeps a reason within one packet.
const maxReasonBytes = 512

// CleanReason makes a reason one printable line of at most 512 bytes, since it
// may come from an untrusted peer and end up on a terminal.
func CleanReason(reason string) string {
	reason = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, reason)
	return strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], "")
}
