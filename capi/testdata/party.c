/* Two players form a party and play together, through th_call.
 *
 *     party LOBBY
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "arena.h"

#define TRUE(condition) check(__LINE__, condition)
#define OK(call) TRUE((call) == TH_OK)

static void check(int line, bool holds) {
    if (!holds) {
        fprintf(stderr, "party.c:%d failed; the last error is: %s\n", line, th_last_error());
        exit(1);
    }
}

static th_client guest(const char *lobby, const char *name) {
    th_client client;
    OK(th_connect(&(th_config){.schema = ARENA_SCHEMA, .lobby = lobby, .display_name = name}, sizeof(th_config), &client));
    return client;
}

static uint64_t call(th_client client, const char *name, const char *argument, const char *text) {
    uint64_t number;
    OK(th_call(client, name, &(th_attribute){argument, text}, argument ? 1 : 0, &number));
    return number;
}

/* Runs frames until a message about a call has something at a path, or the call has failed. */
static th_message await(th_client client, uint64_t number, const char *notice, const char *path, char text[64]) {
    for (int frames = 0; frames < 6000; frames++) {
        th_frame frame;
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        OK(th_update(client, 0.01, &frame, sizeof frame));
        for (uint32_t i = 0; i < frame.messages; i++) {
            th_message message;
            size_t length;
            OK(th_read_message(client, i, &message, sizeof message));
            OK(th_read_value(client, i, path, text, 64, &length));
            if (message.call == number && strcmp(message.notice, notice) == 0 && (length > 0 || message.status != TH_OK)) {
                return message;
            }
        }
    }
    fprintf(stderr, "gave up waiting for %s\n", path);
    exit(1);
}

/* The library has it for the C# package, and tickhall.h does not declare it. */
th_status th_exchange(th_client client, const void *request, size_t size, void *out, size_t capacity, size_t *length);

int main(int argc, char **argv) {
    TRUE(argc == 2);
    th_client ann = guest(argv[1], "Ann"), bob = guest(argv[1], "Bob");
    char code[64], text[64], match[64];

    th_message refusal = await(bob, call(bob, TH_CALL_JOIN_PARTY, "code", "\"no such"), "", "code", text);
    TRUE(refusal.status == TH_REFUSED && refusal.code != 0 && *refusal.reason);
    await(ann, call(ann, TH_CALL_CREATE_PARTY, NULL, NULL), "", "code", code);
    await(bob, call(bob, TH_CALL_JOIN_PARTY, "code", code), "", "members.0.displayName", text);
    TRUE(strcmp(text, "Ann") == 0);
    await(bob, call(bob, TH_CALL_OFFER_ROLES, "roles", "tank"), "", "members.1.roles.0", text);
    TRUE(strcmp(text, "tank") == 0);

    uint64_t watch = call(bob, TH_CALL_WATCH_PARTY, NULL, NULL), seat = call(ann, TH_CALL_PLAY, "queue", "pair");
    await(bob, watch, TH_NOTICE_PARTY, "ticketId", text);
    await(bob, call(bob, TH_CALL_FOLLOW_TICKET, "ticketId", text), "", "matchId", match);
    await(ann, seat, "", "matchId", text);
    TRUE(strcmp(text, match) == 0);
    await(ann, call(ann, TH_CALL_STATS, NULL, NULL), "", "connected", text);
    TRUE(strcmp(text, "true") == 0);

    /* The other's fighter goes when they leave. */
    th_frame frame;
    th_despawn despawn;
    size_t count = 0;
    for (int frames = 0; count < 2; frames++) {
        TRUE(frames < 6000);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        OK(th_update(ann, 0.01, &frame, sizeof frame));
        OK(arena_read_fighter(ann, NULL, 0, &count));
    }
    OK(th_close(bob));
    for (int frames = 0; th_read_despawns(ann, &despawn, 1, &count) == TH_OK && count == 0; frames++) {
        TRUE(frames < 6000);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        OK(th_update(ann, 0.01, &frame, sizeof frame));
    }
    TRUE(count > 0 && despawn.serial != 0 && despawn.reason == TH_DESPAWN_DESTROYED && frame.rearranged);

    TRUE(th_call(ann, "fly", NULL, 0, NULL) == TH_INVALID);
    TRUE(th_call(ann, TH_CALL_PLAY, NULL, 0, NULL) == TH_WRONG_STATE);
    th_attribute many[257];
    for (int i = 0; i < 257; i++) {
        many[i] = (th_attribute){"noSmoothing", "true"};
    }
    OK(th_call(ann, TH_CALL_TUNE, many, 256, NULL));
    TRUE(th_call(ann, TH_CALL_TUNE, many, 257, NULL) == TH_INVALID);
    TRUE(th_exchange(ann, NULL, 0, NULL, 0, &count) == TH_INVALID);
    OK(th_close(ann));
    return 0;
}
