//go:build cgo

/* Go has no thread-local storage, so the message of a failure is kept here, under a key of the system's. A
 * _Thread_local would not do: glibc has too little room for it in a Go library that dlopen loads, and with mingw-w64
 * it makes the DLL import libgcc. */
#include <stdlib.h>

#include "message.h"

#ifdef _WIN32
#include <windows.h>

static DWORD key;
static VOID WINAPI release(PVOID message) { free(message); }
__attribute__((constructor)) static void make_key(void) { key = FlsAlloc(release); }
static char *get(void) { return FlsGetValue(key); }
static void set(char *message) { FlsSetValue(key, message); }
#else
#include <pthread.h>

static pthread_key_t key;
__attribute__((constructor)) static void make_key(void) { pthread_key_create(&key, free); }
static char *get(void) { return pthread_getspecific(key); }
static void set(char *message) { pthread_setspecific(key, message); }
#endif

char *thread_message(void) {
    if (!get()) {
        set(calloc(1, MESSAGE_SIZE));
    }
    return get();
}

const char *last_message(void) { return get() ? get() : ""; }
