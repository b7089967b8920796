// A starter bot. In Battleship it shoots beside its hits, or else at random. In LAP it shoots
// every window, then claims a board that fits the answers.
//
// Try it in this folder, and add `--game lap` for LAP:
//
//     fogbench check --bot dir:.
//     fogbench tourney --bot mine=dir:. --bot density
//
// To make it stronger, skip the cells where no ship can be, or claim once only one board fits.

#include "fogbot.h"

// Whether the cell is beside one of the hits since a ship last sank.
bool is_target(const Hunt *hunt, Cell cell) {
    for (int i = hunt->turn_count - 1; i >= 0 && hunt->turns[i].answer != SUNK; i--) {
        Turn turn = hunt->turns[i];
        int distance = abs(cell.x - turn.shot.x) + abs(cell.y - turn.shot.y);
        if (turn.answer == HIT && distance == 1) return true;
    }
    return false;
}

Move play_battleship(Hunt *hunt) {
    Cell cells[MAX_CELLS], targets[MAX_CELLS];
    int cell_count = open_shots(hunt, cells), target_count = 0;
    for (int i = 0; i < cell_count; i++) {
        if (is_target(hunt, cells[i])) targets[target_count++] = cells[i];
    }
    if (target_count > 0) return shoot(targets[random_below(hunt, target_count)]);
    return shoot(cells[random_below(hunt, cell_count)]);
}

// A LAP board is text, as in "1122/1122/33??/????", where "?" is a cell not yet filled in.
// Whether no window holds more of the region than its answer said.
bool fits(const Hunt *hunt, const char *board, char region) {
    int row = hunt->width + 1; // The "/" takes a place too.
    for (int i = 0; i < hunt->turn_count; i++) {
        Turn turn = hunt->turns[i];
        int at = turn.shot.y * row + turn.shot.x;
        int count = (board[at] == region) + (board[at + 1] == region) +
                    (board[at + row] == region) + (board[at + row + 1] == region);
        if (count > turn.counts[region - '1']) return false;
    }
    return true;
}

// Erases the piece of the region that holds the cell `at`, and counts its cells.
int erase(char *board, int row, int at, char region) {
    if (at < 0 || at >= MAX_CELLS || board[at] != region) return 0;
    board[at] = '?';
    return 1 + erase(board, row, at - 1, region) + erase(board, row, at - row, region) +
           erase(board, row, at + 1, region) + erase(board, row, at + row, region);
}

// Whether each region has its share of the cells in one connected piece.
bool is_legal(const Hunt *hunt, const char *board) {
    char copy[MAX_CELLS] = "";
    strcpy(copy, board);
    for (char region = '1'; region < '1' + hunt->regions; region++) {
        const char *first = strchr(copy, region);
        int size = first ? erase(copy, hunt->width + 1, first - copy, region) : 0;
        if (size != hunt->width * hunt->height / hunt->regions) return false;
    }
    return true;
}

// Tries each region for the first "?", and so on. Returns false at a dead end.
bool complete(const Hunt *hunt, char *board) {
    char *cell = strchr(board, '?');
    if (cell == NULL) return is_legal(hunt, board);
    for (char region = '1'; region < '1' + hunt->regions; region++) {
        *cell = region;
        if (fits(hunt, board, region) && complete(hunt, board)) return true;
    }
    *cell = '?';
    return false;
}

Move play_lap(Hunt *hunt) {
    Cell windows[MAX_CELLS];
    if (open_shots(hunt, windows) > 0) return shoot(windows[0]);
    char board[MAX_CELLS] = "";
    int row = hunt->width + 1;
    for (int at = 0; at < hunt->height * row - 1; at++) {
        board[at] = at % row < hunt->width ? '?' : '/';
    }
    complete(hunt, board);
    return claim(board);
}

Move choose(Hunt *hunt) { return hunt->game == LAP ? play_lap(hunt) : play_battleship(hunt); }

int main(void) { run("starter", choose); }
