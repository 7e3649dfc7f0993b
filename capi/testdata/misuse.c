/* Each mistake that an engine can make gets a status and a message, and harms nothing.
 *
 *     misuse LOBBY
 */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "arena.h"

#define EXPECT(status, words, call) expect(__LINE__, status, words, call)
#define OK(call) EXPECT(TH_OK, "", call)
#define TRUE(condition) OK((condition) ? TH_OK : -1)

static void expect(int line, th_status want, const char *words, th_status got) {
    if (got != want || !strstr(th_last_error(), words)) {
        fprintf(stderr, "misuse.c:%d: got %d (%s); want %d (%s)\n", line, got, th_last_error(), want, words);
        exit(1);
    }
}

/* Updates for as long as the client waits. */
static th_status settle(th_client client, th_frame *frame) {
    th_status status;
    do {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        status = th_update(client, 0.01, frame, sizeof *frame);
    } while (status == TH_OK && frame->state == TH_WAITING);
    return status;
}

static void *update_until_closed(void *client) {
    TRUE(*th_last_error() == 0); /* the main thread's failures are its own */
    th_frame frame;
    th_status status;
    while ((status = th_update(*(th_client *)client, 0.001, &frame, sizeof frame)) == TH_OK) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    EXPECT(TH_STALE, "closed", status);
    return NULL;
}

/* The library takes the structs of a header that is later than its own. */
static void come_from_the_future(void) {
    struct { th_config known; const char *later; } config = {{.schema = ARENA_SCHEMA}, "set"};
    struct { th_frame known; uint64_t later; } frame = {.later = 7};
    th_client client;
    TRUE(th_version() >= TH_VERSION);
    EXPECT(TH_INVALID, "sizeof", th_connect(&config.known, sizeof(void *), &client));
    if (th_version() == TH_VERSION) {
        EXPECT(TH_INVALID, "later Tickhall", th_connect(&config.known, sizeof config, &client));
    }
    config.later = NULL;
    OK(th_connect(&config.known, sizeof config, &client));
    EXPECT(TH_INVALID, "sizeof", th_update(client, 0, &frame.known, SIZE_MAX));
    OK(th_update(client, 0, &frame.known, sizeof frame));
    TRUE(frame.later == 0);
    OK(th_close(client));
}

int main(int argc, char **argv) {
    TRUE(argc == 2);
    th_client client;
    th_frame frame;
    size_t count;
    arena_input input = {.aim = NAN};

    come_from_the_future();
    EXPECT(TH_INVALID, "NULL", th_connect(NULL, sizeof(th_config), &client));
    EXPECT(TH_WRONG_SCHEMA, ARENA_SCHEMA, th_connect(&(th_config){.schema = "0+old"}, sizeof(th_config), &client));
    EXPECT(TH_STALE, "th_connect", th_update(client, 0, &frame, sizeof frame));
    EXPECT(TH_STALE, "12345", th_leave(12345));
    EXPECT(TH_INVALID, "give one", th_connect(&(th_config){.schema = ARENA_SCHEMA, .id_token = "a", .guest_secret = "b"}, sizeof(th_config), &client));

    OK(th_connect(&(th_config){.schema = ARENA_SCHEMA, .lobby = argv[1], .access_token = "expired"}, sizeof(th_config), &client));
    OK(th_set_token(client, "still no token"));
    OK(th_queue(client, NULL, NULL, 0));
    EXPECT(TH_REFUSED, "token", settle(client, &frame));
    OK(th_close(client));

    OK(th_connect(&(th_config){.schema = ARENA_SCHEMA, .lobby = argv[1]}, sizeof(th_config), &client));
    EXPECT(TH_INVALID, "invite", th_join_invite(client, "hello"));
    EXPECT(TH_INVALID, "seconds", th_update(client, NAN, &frame, sizeof frame));
    EXPECT(TH_INVALID, "attributes", th_queue(client, NULL, NULL, 1));
    th_attribute attributes[65] = {{0}};
    EXPECT(TH_INVALID, "at most 64", th_queue(client, NULL, attributes, 65));
    OK(th_queue(client, NULL, attributes, 64));
    OK(th_leave(client));
    th_attribute arguments[257];
    for (size_t i = 0; i < 257; i++) {
        arguments[i] = (th_attribute){"queue", "nowhere"};
    }
    EXPECT(TH_INVALID, "at most 256", th_call(client, TH_CALL_ROOMS, arguments, 257, NULL));
    OK(th_call(client, TH_CALL_ROOMS, arguments, 256, NULL));
    EXPECT(TH_WRONG_SCHEMA, "input", th_set_input(client, &input, 1));
    EXPECT(TH_WRONG_STATE, "TH_PLAYING", th_request(client, ARENA_METHOD_SAY, NULL, 0, NULL));
    EXPECT(TH_WRONG_STATE, "TH_OVER", th_read_result(client, &(th_result){0}, sizeof(th_result)));
    OK(th_queue(client, "nowhere", NULL, 0));
    EXPECT(TH_REFUSED, "nowhere", settle(client, &frame));
    TRUE(frame.state == TH_IDLE);

    /* Leaving and queueing again at once gets a new match. */
    OK(arena_set_input(client, &input));
    for (int i = 0; i < 2; i++) {
        OK(th_leave(client));
        OK(th_queue(client, "practice", NULL, 0));
        EXPECT(TH_WRONG_STATE, "th_leave", th_queue(client, "practice", NULL, 0));
        OK(settle(client, &frame));
        TRUE(frame.state == TH_PLAYING && frame.self != 0 && frame.tick_rate == 60);
    }

    /* The sanitizer guards the ends of these buffers. */
    arena_pickup *one = malloc(sizeof *one);
    char *three = malloc(3);
    OK(arena_read_pickup(client, NULL, 0, &count));
    TRUE(count > 1);
    OK(arena_read_pickup(client, one, 1, &count));
    TRUE(count > 1 && one->entity.id != 0 && one->global.position.x > 0);
    OK(th_read_setting(client, "map", three, 3, &count));
    TRUE(count == strlen("foundry") && strcmp(three, "fo") == 0);
    EXPECT(TH_WRONG_SCHEMA, "fighter", th_read_entities(client, ARENA_CLASS_FIGHTER, one, sizeof *one, 1, &count));
    EXPECT(TH_INVALID, "no class 99", th_read_entities(client, 99, one, sizeof *one, 1, &count));
    EXPECT(TH_INVALID, "NULL", arena_read_events(client, NULL, 1, &count));
    EXPECT(TH_INVALID, "at most", th_request(client, ARENA_METHOD_SAY, three, SIZE_MAX, NULL));
    EXPECT(TH_INVALID, "index 7", th_read_answer(client, 7, &(th_answer){0}, sizeof(th_answer)));
    free(one);
    free(three);

    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        TRUE(pthread_create(&threads[i], NULL, update_until_closed, &client) == 0);
    }
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    OK(th_close(client));
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
    }
    EXPECT(TH_STALE, "closed", th_close(client));
    return 0;
}
