#ifndef _WIN32
#pragma GCC visibility push(hidden)
#endif

enum { MESSAGE_SIZE = 2048 };

/* The calling thread's buffer, or NULL if memory has run out. */
char *thread_message(void);

/* Its text, which is never NULL. */
const char *last_message(void);

#ifndef _WIN32
#pragma GCC visibility pop
#endif
