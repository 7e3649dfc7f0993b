//go:build cgo

/* Go has no thread-local storage, so the message of a failure is kept here. */
#include "tickhall.h"

static _Thread_local char message[2048];

const char *th_last_error(void) { return message; }

__attribute__((visibility("hidden"))) char *error_buffer(size_t *size) {
    *size = sizeof message;
    return message;
}
