/* What travels between a server and its clients. wire.h has the encodings.
 *
 * A packet starts with its kind, in one byte. The *epoch* counts the server's scenes, and the
 * *time* is the server's, in milliseconds. A list ends with a zero. */
#ifndef RW_MODULES_NET_PROTOCOL_H
#define RW_MODULES_NET_PROTOCOL_H

#include "rowan/net.h"

enum {
    RW_PROTOCOL_VERSION = 2,
};

typedef enum rw_packet_kind {
    /* From a client. */
    RW_PACKET_HELLO = 1, /* version (in every version), the game's fingerprint */
    RW_PACKET_INPUT,     /* unreliable: epoch, the number of the first sample, samples */

    /* From either. */
    RW_PACKET_MESSAGE, /* epoch, then a name and a value for each of one or more messages */

    /* From the server. */
    RW_PACKET_WELCOME, /* the client's number, and a bit for each client that is there */
    RW_PACKET_JOINED,  /* a client's number */
    RW_PACKET_LEFT,    /* a client's number, and why */
    RW_PACKET_SCENE,   /* epoch, time, path, first id, shape, and all that differs from the file */
    RW_PACKET_CHANGES, /* epoch, time, pause, spawns, records of nodes, runs of destroyed ids */
    RW_PACKET_MOTION,  /* unreliable: epoch, time, rounded transforms */
    RW_PACKET_CORRECTION, /* unreliable: epoch, time, id, the last sample used, state */
    RW_PACKET_RELOAD,     /* prefabs have been read again, and later spawns are of the new files */
} rw_packet_kind;

/* A node's record is its id and a list of these. */
typedef enum rw_record_field {
    RW_RECORD_POSITION = 1, /* these three are exact, and say where a part has come to rest */
    RW_RECORD_ROTATION,
    RW_RECORD_SCALE,
    RW_RECORD_JUMP, /* the count of jumps, the parent, and the whole transform */
    RW_RECORD_ACTIVE,
    RW_RECORD_LAYER,
    RW_RECORD_NAME,
    RW_RECORD_TAGS,
    RW_RECORD_COMPONENT, /* which, an rw_presence, and a list of properties */
} rw_record_field;

typedef enum rw_presence {
    RW_ABSENT,
    RW_ENABLED,
    RW_DISABLED,
} rw_presence;

typedef enum rw_pause {
    RW_PAUSE_SAME,
    RW_PAUSE_OFF,
    RW_PAUSE_ON,
} rw_pause;

/* The parts of a transform. Motion starts with a bit for each, under the count of jumps. */
typedef enum rw_part_kind {
    RW_PART_POSITION,
    RW_PART_ROTATION,
    RW_PART_SCALE,
    RW_PART_COUNT,
} rw_part_kind;

/* Why a link has ended. */
typedef enum rw_parting {
    RW_PARTING_LOST,
    RW_PARTING_QUIT,
    RW_PARTING_KICKED,
    RW_PARTING_VERSION,
    RW_PARTING_PASSWORD,
    RW_PARTING_OTHER_GAME,
    RW_PARTING_FULL,
    RW_PARTING_MALFORMED,
    RW_PARTING_OVERSIZED,
    RW_PARTING_FLOODING,
    RW_PARTING_BEHIND,
    RW_PARTING_COUNT,
} rw_parting;

enum {
    RW_MAX_MESSAGE_NAME = 64,
    RW_MAX_MESSAGE_BYTES = 16 << 10,
    RW_MAX_MESSAGE_VALUES = 4096,
    RW_MAX_MESSAGE_DEPTH = 16,
    RW_MAX_CLIENT_PACKET = RW_MAX_MESSAGE_BYTES + 2 * RW_MAX_MESSAGE_NAME,
    /* What a client may send in a second, counted in bytes, with so many more for each message. */
    RW_CLIENT_COST_A_SECOND = 256 << 10,
    RW_MESSAGE_COST = 16,
    RW_MAX_OUTBOX_COST = 8 << 20,
    /* What a pause may hold of one client's messages, and of all peers' together. */
    RW_MAX_HELD_BYTES = 8 << 20,
    RW_MAX_HELD_BYTES_IN_ALL = RW_MAX_CLIENTS * RW_MAX_HELD_BYTES,
    RW_MAX_SERVER_PACKET = 32 << 20,
    RW_DATAGRAM_BYTES = 1200, /* an unreliable packet that is larger would be split */

    RW_MAX_SAMPLES_IN_PACKET = 32,
    RW_MAX_PRESSES = 32, /* in one sample */

    RW_SNAPSHOT_MILLISECONDS = 50,
    RW_JUMP_MODULUS = 256 >> RW_PART_COUNT,
};

#endif
