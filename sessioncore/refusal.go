package sessioncore

import (
	"errors"
	"fmt"
)

// Code is the kind of a [Refusal]. The numbers are gRPC's.
type Code uint32

// The codes mean what gRPC's of the same names do.
const (
	CodeCanceled           Code = 1
	CodeInvalidArgument    Code = 3
	CodeDeadlineExceeded   Code = 4
	CodeNotFound           Code = 5
	CodeAlreadyExists      Code = 6
	CodePermissionDenied   Code = 7
	CodeResourceExhausted  Code = 8
	CodeFailedPrecondition Code = 9
	CodeAborted            Code = 10
	CodeOutOfRange         Code = 11
	CodeUnimplemented      Code = 12
	CodeInternal           Code = 13
	CodeUnavailable        Code = 14
	CodeUnauthenticated    Code = 16
)

// String returns gRPC's name for the code, such as "NotFound".
func (c Code) String() string {
	return nameOf(c, "OK", "Canceled", "Unknown", "InvalidArgument", "DeadlineExceeded", "NotFound", "AlreadyExists",
		"PermissionDenied", "ResourceExhausted", "FailedPrecondition", "Aborted", "OutOfRange", "Unimplemented", "Internal",
		"Unavailable", "DataLoss", "Unauthenticated")
}

// Refusal is a server's or a lobby's no, to a request, a call or a connection.
type Refusal struct {
	Code   Code
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// Refuse returns a [*Refusal]. Any other error from a handler is sent with [CodeFailedPrecondition].
func Refuse(code Code, format string, args ...any) error {
	return &Refusal{code, fmt.Sprintf(format, args...)}
}

// CodeOf returns the code of the [*Refusal] in err's chain, and 0 if there is none.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal != nil {
		return refusal.Code
	}
	return 0
}
