// Speaks fogbench's bot protocol, so that main.c is only its strategy.

#ifndef FOGBOT_H
#define FOGBOT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// MAX_CELLS is also room enough for the text of any LAP board.
enum { MAX_CELLS = 16 * 16, MAX_SHIPS = 26, MAX_LENGTH = 16, MAX_REGIONS = 6 };

// (x, y) from (0, 0) at the top left. A LAP window is its top-left cell.
typedef struct {
    int x, y;
} Cell;

// A shot with its answer.
typedef struct {
    Cell shot;
    enum { MISS, HIT, SUNK } answer; // In Battleship.
    int length;                      // The size of the ship that sank, if the rules tell it.
    int ship;                        // Under named=yes, its place in the fleet, or else -1.
    Cell cells[MAX_LENGTH];          // Under sunk=cells, the `length` cells of the ship that sank.
    int counts[MAX_REGIONS];         // In LAP: the count of the window's cells in each region.
} Turn;

// What the bot knows in one search of one board. Each hunt has a new one.
typedef struct {
    enum { BATTLESHIP, LAP } game;
    int width, height;
    int regions;                      // In LAP.
    int fleet[MAX_SHIPS], ship_count; // In Battleship: the ships' sizes, largest first.
    enum { TOUCH_ANY, TOUCH_CORNERS, TOUCH_NONE } touch;
    bool may_bend;
    Turn turns[MAX_CELLS];
    int turn_count;
    uint64_t random;
} Hunt;

// Make one with `shoot` or `claim`.
typedef struct {
    char json[MAX_CELLS + 16];
} Move;

static inline Move shoot(Cell cell) {
    Move move;
    snprintf(move.json, sizeof move.json, "{\"shot\":[%d,%d]}\n", cell.x, cell.y);
    return move;
}

// The move that names the whole board, as in claim("1122/1122/3344/3344").
static inline Move claim(const char *board) {
    Move move;
    snprintf(move.json, sizeof move.json, "{\"claim\":\"%.*s\"}\n", MAX_CELLS, board);
    return move;
}

// Lists the shots that may still be fired, row by row, and returns how many they are.
static inline int open_shots(const Hunt *hunt, Cell cells[MAX_CELLS]) {
    bool is_fired[16][16] = {{false}};
    for (int i = 0; i < hunt->turn_count; i++) {
        is_fired[hunt->turns[i].shot.y][hunt->turns[i].shot.x] = true;
    }
    int margin = hunt->game == LAP, count = 0;
    for (int y = 0; y < hunt->height - margin; y++) {
        for (int x = 0; x < hunt->width - margin; x++) {
            if (!is_fired[y][x]) cells[count++] = (Cell){x, y};
        }
    }
    return count;
}

// A number from 0 to `limit` - 1. Draw all chance from this, and a run repeats from its seed.
static inline int random_below(Hunt *hunt, int limit) {
    hunt->random = hunt->random * 6364136223846793005u + 1442695040888963407u;
    return (int)(hunt->random >> 33) % limit;
}

// Where the value of a field of a JSON object begins, or the end of the text if there is none.
static inline const char *json_field(const char *json, const char *key) {
    int depth = 0;
    for (const char *at = json; *at; at++) {
        if (*at == '{' || *at == '[') depth++;
        if ((*at == '}' || *at == ']') && --depth <= 0) break;
        if (*at != '"') continue;
        const char *text = ++at;
        while (*at && *at != '"') at += at[0] == '\\' && at[1] ? 2 : 1;
        if (!*at) break;
        const char *next = at + 1 + strspn(at + 1, " \t");
        bool is_key = depth == 1 && *next == ':' && text + strlen(key) == at;
        if (is_key && strncmp(text, key, strlen(key)) == 0) return next + strspn(next, ": \t");
    }
    return json + strlen(json);
}

// Whether a field of a JSON object is the given string.
static inline bool json_is(const char *json, const char *key, const char *text) {
    const char *value = json_field(json, key);
    size_t size = strlen(text);
    return *value == '"' && strncmp(value + 1, text, size) == 0 && value[size + 1] == '"';
}

// Reads a field that is a list of numbers, and returns how many they are.
static inline int json_list(const char *json, const char *key, int *numbers, int most) {
    const char *at = json_field(json, key);
    int count = 0;
    while (count < most && (*at == '[' || *at == ',')) {
        numbers[count++] = atoi(++at);
        at += strcspn(at, ",]");
    }
    return count;
}

static inline Hunt read_hello(const char *json) {
    const char *rules = json_field(json, "rules");
    Hunt hunt = {.game = json_is(json, "game", "lap") ? LAP : BATTLESHIP};
    hunt.width = atoi(json_field(rules, "width"));
    hunt.height = atoi(json_field(rules, "height"));
    hunt.regions = atoi(json_field(rules, "regions"));
    hunt.ship_count = json_list(rules, "fleet", hunt.fleet, MAX_SHIPS);
    if (json_is(rules, "touch", "corners")) hunt.touch = TOUCH_CORNERS;
    if (json_is(rules, "touch", "none")) hunt.touch = TOUCH_NONE;
    hunt.may_bend = json_is(rules, "shape", "bent");
    return hunt;
}

static inline Turn read_turn(const char *json) {
    int place[2] = {0};
    json_list(json, "shot", place, 2);
    Turn turn = {.shot = {place[0], place[1]}, .length = atoi(json_field(json, "length"))};
    if (json_is(json, "answer", "hit")) turn.answer = HIT;
    if (json_is(json, "answer", "sunk")) turn.answer = SUNK;
    json_list(json, "answer", turn.counts, MAX_REGIONS);
    turn.ship = *json_field(json, "ship") ? atoi(json_field(json, "ship")) : -1;
    const char *at = json_field(json, "cells");
    for (int i = 0; i < turn.length && *at && (at = strchr(at + 1, '[')); i++) {
        turn.cells[i] = (Cell){atoi(at + 1), atoi(at + 1 + strcspn(at, ","))};
    }
    return turn;
}

// Plays until the input ends. `choose` makes each move.
static inline void run(const char *name, Move (*choose)(Hunt *)) {
    // Stdout belongs to the protocol, so `printf` goes to the bot's log.
    int replies = dup(1);
    dup2(2, 1);
    setvbuf(stdout, NULL, _IONBF, 0);

    static char line[1 << 20];
    static Hunt fresh, hunt;
    while (fgets(line, sizeof line, stdin)) {
        Move reply = {"{\"unsupported\":\"it plays only battleship and lap\"}\n"};
        if (json_is(line, "type", "hello")) {
            fresh = read_hello(line);
            if (json_is(line, "game", "battleship") || json_is(line, "game", "lap")) {
                snprintf(reply.json, sizeof reply.json, "{\"name\":\"%.200s\"}\n", name);
            }
        } else if (json_is(line, "type", "move")) {
            if (atoi(json_field(line, "turn")) == 1) {
                hunt = fresh;
                hunt.random = strtoull(json_field(line, "seed"), NULL, 10);
            }
            const char *last = json_field(line, "last");
            if (*last == '{') hunt.turns[hunt.turn_count++] = read_turn(last);
            reply = choose(&hunt);
        } else {
            continue;
        }
        if (write(replies, reply.json, strlen(reply.json)) < 0) return;
    }
}

#endif
