/* A program from the time of the first header, which it is compiled against. It must go on working as it is.
 * Every struct is on the heap, so that the sanitizer sees a library that goes beyond its size.
 *
 *     v1 LOBBY
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "arena.h"

#define MUST(condition) ((condition) ? (void)0 : (fprintf(stderr, "v1.c:%d: %s\n", __LINE__, th_last_error()), exit(1)))

int main(int argc, char **argv) {
    MUST(argc == 2 && TH_VERSION == 1 && th_version() >= 1);
    th_config *config = calloc(1, sizeof *config);
    th_frame *frame = calloc(1, sizeof *frame);
    th_answer *answer = calloc(1, sizeof *answer);
    th_result *result = calloc(1, sizeof *result);
    th_client client;
    *config = (th_config){.schema = ARENA_SCHEMA, .lobby = argv[1]};
    MUST(th_connect(config, sizeof *config, &client) == TH_OK);
    MUST(th_queue(client, "practice", NULL, 0) == TH_OK);

    uint64_t request = 0;
    while (frame->answers == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        MUST(th_update(client, 0.01, frame, sizeof *frame) == TH_OK);
        if (frame->state == TH_PLAYING && request == 0) {
            MUST(th_request(client, ARENA_METHOD_SET_LOADOUT, "\x08\x63", 2, &request) == TH_OK);
        }
    }
    MUST(frame->self != 0 && frame->tick_rate == 60);
    MUST(th_read_answer(client, 0, answer, sizeof *answer) == TH_OK);
    MUST(answer->request == request && answer->code == 3 && strlen(answer->reason) > 0);
    MUST(th_read_result(client, result, sizeof *result) == TH_WRONG_STATE);
    MUST(th_close(client) == TH_OK);
    free(config);
    free(frame);
    free(answer);
    free(result);
    return 0;
}
