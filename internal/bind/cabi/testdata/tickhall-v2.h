/* Tickhall's client, for an engine that is not written in Go. This header is the same for every game. The game's
 * own header has its structs, and typed forms of the functions here that take a void pointer.
 *
 * Memory   The caller owns every buffer. The library copies what it is given and keeps no pointer.
 *          Text is UTF-8 and ends with a NUL.
 * Errors   A function that fails returns a status other than TH_OK, and th_last_error has the message.
 * Handles  A th_client is a number that is never given out twice. One that is closed or made up gets TH_STALE.
 * Threads  Any thread may call any function. Calls on one client take turns, and clients are independent.
 *          The library never calls back, and only th_close waits for the network. The th_read functions
 *          return the frame of the last th_update, so make those calls and that one from the same thread.
 * Growth   A program that is compiled against this header works with a later library. That may add functions,
 *          constants, and members at the end of each struct whose size a function takes: pass sizeof. The other
 *          structs never change. Take an unknown th_status as a failure, an unknown th_state as TH_WAITING, and
 *          an unknown outcome as TH_OUTCOME_ENDED.
 * Loading  The library runs threads of its own. Never unload it, and do not call it in the child of a fork.
 */
#ifndef TICKHALL_H
#define TICKHALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It rises with each addition. */
#define TH_VERSION 2

/* The library's TH_VERSION. One that is below the program's lacks the later functions, refuses a th_config that sets
 * a later member, and leaves the later members of other structs zero. */
uint32_t th_version(void);

typedef int32_t th_status;
enum {
    TH_OK = 0,
    TH_INVALID = 1,      /* An argument is wrong. */
    TH_STALE = 2,        /* The handle is not of an open client. */
    TH_WRONG_STATE = 3,  /* The call does not fit the client's th_state. */
    TH_WRONG_SCHEMA = 4, /* The game's header is from another version of the game than the library. */
    TH_REFUSED = 5,      /* The lobby or the match said no. */
    TH_UNAVAILABLE = 6,  /* The lobby or the match is out of reach. */
    TH_INTERNAL = 7,     /* The game's Go code panicked. The client has left its match. */
    TH_CANCELED = 8      /* Only in a th_message: the call was given up. */
};

typedef int32_t th_state;
enum {
    TH_IDLE = 0,
    TH_WAITING = 1,      /* In a queue, or joining. */
    TH_PLAYING = 2,
    TH_RECONNECTING = 3, /* Prediction goes on while the library looks for the match. */
    TH_OVER = 4          /* The result and the last frame can be read. */
};

typedef uint64_t th_client;

typedef struct th_vec2 { double x, y; } th_vec2;
typedef struct th_vec3 { double x, y, z; } th_vec3;
typedef struct th_quat { double x, y, z, w; } th_quat;

/* The message of this thread's last failure. It is never NULL, and is valid until the thread's next call. */
const char *th_last_error(void);

/* ---- Finding a match ---- */

/* Start from {0}. All but schema may be NULL. */
typedef struct th_config {
    const char *schema;       /* GAME_SCHEMA, from the game's header. */
    const char *lobby;        /* host:port, or several with commas. Without it, there is only th_join_invite. */
    const char *display_name;
    /* Give at most one of these. With none, the player is a new guest. */
    const char *guest_secret; /* 16 to 256 random characters. Save them to be the same guest next time. */
    const char *id_token;     /* From the lobby's OIDC provider. */
    const char *access_token; /* Minted by the studio's backend. */
} th_config;

/* Makes a client. It reaches the lobby at th_queue, so th_update reports one that does not answer. */
th_status th_connect(const th_config *config, size_t size, th_client *client);

/* Replaces the id_token or access_token before it expires. */
th_status th_set_token(th_client client, const char *token);

typedef struct th_attribute { const char *name, *value; } th_attribute;

/* Enters a queue, "default" if NULL, and joins the match that comes of it. It needs TH_IDLE or TH_OVER. */
th_status th_queue(th_client client, const char *queue, const th_attribute *attributes, size_t count);

/* Joins a host by its invite. It needs TH_IDLE or TH_OVER. */
th_status th_join_invite(th_client client, const char *invite);

/* Leaves the queue or gives up the seat, if there is one. The client is TH_IDLE afterwards. */
th_status th_leave(th_client client);

/* Leaves, waits a moment for the server to hear of it, and frees the client. */
th_status th_close(th_client client);

/* ---- Each frame ---- */

/* Sets the input of every tick from now on. Hold a press until an update has run a tick: see th_frame.ticks. */
th_status th_set_input(th_client client, const void *input, size_t size);

typedef struct th_frame {
    th_state state;
    uint32_t self;  /* This player's id, or 0 until the world has arrived. */
    uint32_t ticks; /* How many took the input during this update. */
    uint32_t tick_rate, predicted_tick, confirmed_tick, shown_tick;
    uint32_t answers;       /* For th_read_answer. */
    uint32_t missed_events; /* Those that the player was away too long to get. */
    bool rewound;           /* The match was recovered from a crash, and its last moments never happened. */
    double rtt_seconds;
    double loss;          /* From 0 to 1. */
    uint64_t corrections; /* In this match so far. */
    /* From version 2 on. */
    uint32_t messages; /* For th_read_message. */
    bool rearranged;   /* An entity has come, gone or changed its index since the last update. */
} th_frame;

/* Runs one frame, seconds after the last. It fills frame even if it fails. When a queue or a match has failed, it
 * says why once, and the client is TH_IDLE again. */
th_status th_update(th_client client, double seconds, th_frame *frame, size_t size);

/* Each class's struct starts with this. */
typedef struct th_entity {
    uint64_t serial; /* Key a scene's objects by this. It holds for as long as the entity is shown in this match. */
    uint32_t id;     /* What references hold. It changes once, when the server confirms a predicted spawn. */
    uint32_t owner;  /* A player's id, or 0 for the server. */
    bool owned;      /* By this player. The internal state is zero otherwise. */
    bool predicted;  /* It is shown ahead of the server, and not behind. */
} th_entity;

/* The game's event struct starts with this. */
typedef struct th_event {
    uint32_t kind;   /* Says which member of the union is set. */
    uint32_t source; /* The id of the entity that it is about, or 0. */
} th_event;

/* These two copy up to capacity structs of the given size, and set count to how many there are, which may be more.
 * With a capacity of 0, out may be NULL. Entities are by ascending id, and events in order. */
th_status th_read_entities(th_client client, uint32_t kind, void *out, size_t size, size_t capacity, size_t *count);
th_status th_read_events(th_client client, void *out, size_t size, size_t capacity, size_t *count);

/* Copies the items of a large list or map, as the two above do. Those of a map are by ascending key. An entity's struct has
 * only a count, a flag that says that newer items are pending, and a version, which is never 0 and changes with the items.
 * Pass a version of the last update. The game's header has a typed function for each such field. */
th_status th_read_items(th_client client, uint32_t version, void *out, size_t size, size_t capacity, size_t *count);

enum {
    TH_DESPAWN_DESTROYED = 0,
    TH_DESPAWN_LEFT_VIEW = 1, /* It may still exist, and come back. */
    TH_DESPAWN_REFUSED = 2    /* A predicted spawn that the server did not make. */
};

typedef struct th_despawn {
    uint64_t serial;
    uint8_t reason;
} th_despawn;

/* Copies why entities went in this update, as the two above do. Those that go with their match are not listed. */
th_status th_read_despawns(th_client client, th_despawn *out, size_t capacity, size_t *count);

/* Copies a setting of the match, or "", and sets length to that of the whole text. It needs th_frame.self. */
th_status th_read_setting(th_client client, const char *name, char *out, size_t capacity, size_t *length);

/* ---- Requests ---- */

enum { TH_MAX_BODY = 16384, TH_MAX_REASON = 256 };

/* Calls one of the game's methods with an encoded protobuf message. It takes effect once, also across a reconnect.
 * A later frame has the answer, under the number that this puts in request, which may be NULL. */
th_status th_request(th_client client, const char *method, const void *body, size_t size, uint64_t *request);

typedef struct th_answer {
    uint64_t request;
    /* 0, or the gRPC code of the game's refusal. 14 (unavailable) if the seat ended before the answer came. */
    uint32_t code;
    uint32_t size;
    char reason[TH_MAX_REASON];
    uint8_t body[TH_MAX_BODY];
} th_answer;

/* index is below th_frame.answers. */
th_status th_read_answer(th_client client, uint32_t index, th_answer *answer, size_t size);

/* ---- The end ---- */

typedef int32_t th_outcome;
enum {
    TH_OUTCOME_FINISHED = 1,  /* By the game's rules. */
    TH_OUTCOME_ABANDONED = 2, /* Its players left, or never came. */
    TH_OUTCOME_CRASHED = 3,   /* The game's code panicked on the server. */
    TH_OUTCOME_LOST = 4,      /* Its server went, and it could not be recovered. */
    TH_OUTCOME_ENDED = 5      /* By an operator or its host. */
};

typedef struct th_result {
    th_outcome outcome;
    uint32_t rank; /* This player's: 1 for the best, and 0 for unranked. */
    int64_t score;
    char reason[TH_MAX_REASON];
} th_result;

/* It needs TH_OVER. */
th_status th_read_result(th_client client, th_result *result, size_t size);

/* ---- The rest of the SDK: parties, private matches, hosting, statistics ---- */

/* Each comment has the call's arguments, and after the arrow the parts of its answer. schema.json, which the game's
 * sdk command writes, has them all with their types. A call that joins also takes connection.patienceMs and the like,
 * and is answered with matchId, player, code, seatKey and role. */
#define TH_CALL_CONFIGURE "configure"  /* addresses, displayName, guestSecret, idToken, accessToken, askFor, patienceMs,
                                        * ca. It is for a client whose th_config has no lobby. */
#define TH_CALL_SET_TOKEN "setToken"   /* token, account, lifetimeMs, error */
#define TH_CALL_SIGN_IN "signIn"       /* -> account */
#define TH_CALL_PINGS "pings"          /* -> byRegion.NAME */
#define TH_CALL_PLAY "play"            /* queue, attributes.NAME, startNow, roles, askToAccept, bots; room.id, room.code,
                                          room.create, room.unlisted, room.settings.NAME, room.friends. It joins. */
#define TH_CALL_CREATE_PRIVATE_MATCH "createPrivateMatch" /* queue, attributes.NAME, settings.NAME, startNow, roles,
                                                           * askToAccept. It joins. */
#define TH_CALL_JOIN_PRIVATE_MATCH "joinPrivateMatch"     /* code, roles. It joins. */
#define TH_CALL_FOLLOW_TICKET "followTicket"              /* ticketId, askToAccept. It joins. */
#define TH_CALL_REJOIN "rejoin"                           /* It joins the seat that the player has. */
#define TH_CALL_JOIN_ASSIGNMENT "joinAssignment"          /* assignment, as JSON. It joins. */
#define TH_CALL_JOIN_INVITE "joinInvite"                  /* invite, displayName, spectator. It joins. */
#define TH_CALL_SPECTATE "spectate"                       /* id, code or account. It joins. */
/* queue, attributes.NAME, properties.NAME, joinable, pageSize, pageToken -> rooms.N.id, rooms.N.players, nextPageToken and more */
#define TH_CALL_ROOMS "rooms"
#define TH_CALL_ACCEPT "accept"                           /* matchId, accept */
#define TH_CALL_CANCEL_TICKET "cancelTicket"
#define TH_CALL_CREATE_PARTY "createParty" /* -> code, members.N.account, members.N.displayName, ticketId */
#define TH_CALL_JOIN_PARTY "joinParty"     /* code -> the same */
#define TH_CALL_OFFER_ROLES "offerRoles"   /* roles -> the same, with members.N.roles.N */
#define TH_CALL_WATCH_PARTY "watchParty"   /* It sends TH_NOTICE_PARTY until the player leaves the party. */
#define TH_CALL_LEAVE_PARTY "leaveParty"
/* queue, season, aroundPlayer, pageSize, pageToken -> own.rating, own.rank, standings.N.displayName, nextPageToken and more */
#define TH_CALL_LEADERBOARD "leaderboard"
#define TH_CALL_HISTORY "history"      /* pageSize, pageToken -> matches.N.matchId, matches.N.own.rank, nextPageToken and more */
#define TH_CALL_PAST_MATCH "pastMatch" /* matchId -> own.rating.before, own.rating.after, players.N.displayName and more */

#define TH_CALL_DOCUMENTS "documents"      /* account, names -> documents.N.name, documents.N.version, documents.N.json */
#define TH_CALL_PUT_DOCUMENT "putDocument" /* name, json, ifVersion -> name, version, json */
#define TH_CALL_LINK_GUEST "linkGuest"     /* guestSecret, keep */

#define TH_CALL_REQUEST "request"                /* method, message as JSON -> the response's fields */
#define TH_CALL_FOLLOW "follow"                  /* player, for a spectator */
#define TH_CALL_SITUATION "situation"            /* -> kind, message, timeLeftMs */
#define TH_CALL_STATS "stats"                    /* -> rttMs, transport, downPerSecond, handoffs, mispredictions.N.field and more */
#define TH_CALL_BANDWIDTH "bandwidth"            /* -> usages.N.part, usages.N.field, usages.N.bits */
#define TH_CALL_TUNE "tune"                      /* noPrediction, noInterpolation, noSmoothing */
#define TH_CALL_LEAVE "leave"
#define TH_CALL_DISCONNECT "disconnect"    /* It leaves the seat waiting for the match's grace period. */
#define TH_CALL_CANCEL "cancel"            /* id, which is a call's number */
#define TH_CALL_HOST "host"                /* displayName, and those of serve. It joins. */
#define TH_CALL_JOIN_AS_HEIR "joinAsHeir"  /* Those of joinInvite, listen and advertise. It joins, and can take over. */
#define TH_CALL_INVITE "invite"            /* -> text, while this player hosts */
#define TH_CALL_SERVE "serve"              /* listen, advertise, settings.NAME, players, teams, spectators, keepEmpty,
                                            * tickRate, sendRate, joinTimeoutMs, graceMs -> text, the invite */
#define TH_CALL_KICK_FROM_SERVER "kickFromServer" /* player, reason */
#define TH_CALL_AWAIT_SERVER "awaitServer" /* -> the parts of TH_NOTICE_OVER */
#define TH_CALL_STOP_SERVER "stopServer"   /* -> the same */

#define TH_NOTICE_TICKET "ticket"            /* state, wait.reason, wait.message, wait.estimate, wait.shortRoles.N */
#define TH_NOTICE_PROPOSAL "proposal"        /* matchId, proposal.timeLeft, proposal.role. Answer with TH_CALL_ACCEPT. */
#define TH_NOTICE_PARTY "party"              /* As for createParty. Each member but the first follows its ticketId. */
#define TH_NOTICE_TOKEN_NEEDED "tokenNeeded" /* Answer with TH_CALL_SET_TOKEN. */
#define TH_NOTICE_MOVED "moved"              /* matchId, player, roomId, code. This frame is of another match. */
#define TH_NOTICE_OVER "over"                /* outcome, reason, players.N.player, players.N.rank, players.N.score */
#define TH_NOTICE_LOST "lost"                /* kind, code, message */

/* Makes a call. Each argument is a path and a text: {"attributes.map", "pit"}, {"startNow", "true"}. Repeat a path for
 * a list. Unless this fails, a later frame has the answer, under the number that it puts in call, which may be NULL. */
th_status th_call(th_client client, const char *name, const th_attribute *arguments, size_t count, uint64_t *call);

enum { TH_MAX_NAME = 32 };

typedef struct th_message {
    uint64_t call;            /* The one that it answers or is about, or 0. */
    char notice[TH_MAX_NAME]; /* Empty in an answer. Ignore one that you do not know. */
    th_status status;         /* Not TH_OK if the call has failed. */
    uint32_t code;            /* The gRPC code of a refusal, or 0. */
    char reason[TH_MAX_REASON];
} th_message;

/* index is below th_frame.messages. */
th_status th_read_message(th_client client, uint32_t index, th_message *message, size_t size);

/* Copies a part of that message as th_read_setting does, by a path such as "members.0.account" or "members.count".
 * A part that is missing is "", and one that has parts is JSON. */
th_status th_read_value(th_client client, uint32_t index, const char *path, char *out, size_t capacity, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
