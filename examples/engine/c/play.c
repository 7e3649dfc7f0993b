/* Plays one match of the arena, as an engine's main loop would. docs/engines/c.md says how to build it.
 *
 *     play LOBBY QUEUE
 */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "arena.h"

#define LEN(array) (sizeof(array) / sizeof *(array))

static void check(th_status status) {
    if (status != TH_OK) {
        fprintf(stderr, "play: %s\n", th_last_error());
        exit(1);
    }
}

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

typedef struct player {
    th_client client;
    arena_fighter self;
    double metres;
    unsigned shots;
} player;

/* Runs in circles, and fires at any opponent in sight. */
static void steer(player *p, double time) {
    arena_fighter fighters[64];
    size_t count;
    check(arena_read_fighter(p->client, fighters, LEN(fighters), &count));

    arena_input input = {.move = {cos(time), sin(time)}, .fire = true};
    th_vec2 at = p->self.global.position;
    for (size_t i = 0; i < count && i < LEN(fighters); i++) {
        const arena_fighter *f = &fighters[i];
        th_vec2 to = {f->global.position.x - at.x, f->global.position.y - at.y};
        if (f->entity.owned) {
            p->metres += p->self.entity.id ? hypot(to.x, to.y) : 0;
            p->self = *f;
        } else if (f->global.team != p->self.global.team) {
            input.aim = atan2(to.y, to.x);
        }
    }
    check(arena_set_input(p->client, &input));
}

static void hear(player *p, const th_frame *frame) {
    arena_event events[256];
    size_t count;
    check(arena_read_events(p->client, events, LEN(events), &count));
    for (size_t i = 0; i < count && i < LEN(events); i++) {
        const arena_event *e = &events[i];
        if (e->event.kind == ARENA_EVENT_FIRED && e->event.source == p->self.entity.id) {
            p->shots++;
        } else if (e->event.kind == ARENA_EVENT_SAID) {
            printf("chat: %s\n", e->said.text);
        }
    }
    for (uint32_t i = 0; i < frame->answers; i++) {
        th_answer answer;
        check(th_read_answer(p->client, i, &answer, sizeof answer));
        printf("request %u: code %u %s\n", (unsigned)answer.request, answer.code, answer.reason);
    }
}

static void arrive(const player *p) {
    char map[32];
    size_t length;
    check(th_read_setting(p->client, "map", map, sizeof map, &length));
    printf("map: %s\n", map);

    arena_player players[16];
    size_t count;
    check(arena_read_player(p->client, players, LEN(players), &count));
    for (size_t i = 0; i < count && i < LEN(players); i++) {
        printf("player: %s\n", players[i].global.name);
    }

    /* A real engine encodes these with its protobuf library. The last names a loadout that does not exist. */
    check(th_request(p->client, ARENA_METHOD_SAY, "\x0a\x05hello", 7, NULL));
    check(th_request(p->client, ARENA_METHOD_SET_LOADOUT, "\x08\x02", 2, NULL));
    check(th_request(p->client, ARENA_METHOD_SET_LOADOUT, "\x08\x63", 2, NULL));
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: play LOBBY QUEUE\n");
        return 2;
    }
    player p = {0};
    th_config config = {.schema = ARENA_SCHEMA, .lobby = argv[1], .display_name = "Zoë in C"};
    check(th_connect(&config, sizeof config, &p.client));
    check(th_queue(p.client, argv[2], NULL, 0));

    bool arrived = false;
    th_frame frame = {0};
    for (double last = now(); frame.state != TH_OVER;) {
        nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
        double time = now();
        check(th_update(p.client, time - last, &frame, sizeof frame));
        last = time;
        if (frame.state == TH_PLAYING && !arrived) {
            arrived = true;
            arrive(&p);
        }
        steer(&p, time);
        hear(&p, &frame);
    }

    th_result result;
    check(th_read_result(p.client, &result, sizeof result));
    printf("ran %.0f m, fired %u shots, and holds weapon %u\n", p.metres, p.shots, p.self.global.weapon);
    printf("outcome %d, rank %u: %s\n", result.outcome, result.rank, result.reason);
    check(th_close(p.client));
    return 0;
}
