/* Reads large lists and maps, and follows their changes.
 *
 *     collections INVITE
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "attic.h"

#define TRUE(condition) check(__LINE__, condition)
#define OK(call) TRUE((call) == TH_OK)

static void check(int line, bool holds) {
    if (!holds) {
        fprintf(stderr, "collections.c:%d failed; the last error is: %s\n", line, th_last_error());
        exit(1);
    }
}

/* Runs frames until the chest has all of its ground, in another version than the one given. */
static attic_chest await_ground(th_client client, uint32_t version) {
    for (int frames = 0; frames < 6000; frames++) {
        th_frame frame;
        attic_chest chest;
        size_t count;
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        OK(th_update(client, 0.01, &frame, sizeof frame));
        OK(attic_read_chest(client, &chest, 1, &count));
        if (count == 1 && !chest.global.ground.pending && chest.global.ground.version != version) {
            return chest;
        }
    }
    fprintf(stderr, "gave up waiting for the ground\n");
    exit(1);
}

int main(int argc, char **argv) {
    TRUE(argc == 2);
    th_client client;
    OK(th_connect(&(th_config){.schema = ATTIC_SCHEMA}, sizeof(th_config), &client));
    OK(th_call(client, TH_CALL_JOIN_INVITE, &(th_attribute){"invite", argv[1]}, 1, NULL));

    static uint8_t ground[ATTIC_CHEST_GLOBAL_GROUND_MAX];
    attic_chest_global_shelves_bags_item wares[2];
    attic_chest_internal_seen_item seen[4];
    size_t count;
    attic_chest first = await_ground(client, 0);
    OK(attic_read_chest_global_ground(client, first.global.ground, ground, sizeof ground, &count));
    TRUE(count == 20000 && first.global.ground.count == 20000 && ground[7] == 7 && ground[19999] == 19999 % 251);
    OK(attic_read_chest_global_shelves_bags(client, first.global.shelves.bags[1], wares, 2, &count));
    TRUE(count == 1 && strcmp(wares[0].key, "меч") == 0 && strcmp(wares[0].value.label, "é") == 0 && wares[0].value.pair[1] == -2);
    OK(attic_read_chest_global_shelves_bags(client, first.global.shelves.bags[0], NULL, 0, &count));
    TRUE(count == 0);

    OK(attic_set_input(client, &(attic_input){.on = true}));
    attic_chest edited = await_ground(client, first.global.ground.version);
    OK(attic_read_chest_global_ground(client, edited.global.ground, ground, 8, &count));
    TRUE(count == 20000 && ground[7] == 200 && edited.global.shelves.bags[1].count == 0);
    TRUE(edited.global.corners.version == first.global.corners.version);
    OK(attic_read_chest_internal_seen(client, edited.internal.seen, seen, 4, &count));
    TRUE(count == 3 && seen[0].key == -3 && seen[1].key == 0 && seen[2].key == 4);

    TRUE(attic_read_chest_global_ground(client, first.global.ground, ground, 8, &count) == TH_INVALID);
    TRUE(th_read_items(client, edited.global.ground.version, ground, 2, 8, &count) == TH_WRONG_SCHEMA);
    OK(th_close(client));
}
