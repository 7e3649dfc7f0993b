package bridge

// A page cannot listen on a port.
var hostingCalls []Call

type hosted struct{} //nolint:unused // it keeps Client the same on every platform
