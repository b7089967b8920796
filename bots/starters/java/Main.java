// A starter bot. In Battleship it shoots beside its hits, or else at random. In LAP it shoots
// every window, then claims a board that fits the answers.
//
// Try it in this folder, and add `--game lap` for LAP:
//
//     fogbench check --bot dir:.
//     fogbench tourney --bot mine=dir:. --bot density
//
// To make it stronger, skip the cells where no ship can be, or claim once only one board fits.

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public class Main extends Fogbot {
    public static void main(String[] args) {
        run("starter", hunt -> hunt.game.equals("lap") ? playLap(hunt) : playBattleship(hunt));
    }

    static Move playBattleship(Hunt hunt) {
        List<Cell> cells = hunt.openShots();
        List<Cell> targets = new ArrayList<>(); // The cells beside the hits since a ship last sank.
        for (Turn turn : hunt.turns) {
            if (turn.answer.equals("sunk")) targets.clear();
            if (!turn.answer.equals("hit")) continue;
            for (Cell cell : cells) {
                int distance = Math.abs(cell.x - turn.shot.x) + Math.abs(cell.y - turn.shot.y);
                if (distance == 1) targets.add(cell);
            }
        }
        return hunt.pick(targets.isEmpty() ? cells : targets);
    }

    static Move playLap(Hunt hunt) {
        List<Cell> windows = hunt.openShots();
        if (!windows.isEmpty()) return windows.get(0);
        // A board is text, as in "1122/1122/33??/????", where "?" is a cell not yet filled in.
        String blank = String.join("/", Collections.nCopies(hunt.height, "?".repeat(hunt.width)));
        return new Claim(complete(hunt, blank));
    }

    /** Tries each region for the first "?", and so on. Returns "" at a dead end. */
    static String complete(Hunt hunt, String board) {
        int at = board.indexOf('?');
        if (at < 0) return isLegal(hunt, board) ? board : "";
        for (char region = '1'; region < '1' + hunt.regions; region++) {
            String guess = board.substring(0, at) + region + board.substring(at + 1);
            String found = fits(hunt, guess, region) ? complete(hunt, guess) : "";
            if (!found.isEmpty()) return found;
        }
        return "";
    }

    /** Whether no window holds more of the region than its answer said. */
    static boolean fits(Hunt hunt, String board, char region) {
        int row = hunt.width + 1; // The "/" takes a place too.
        for (Turn turn : hunt.turns) {
            int at = turn.shot.y * row + turn.shot.x;
            int count = 0;
            for (int cell : new int[] {at, at + 1, at + row, at + row + 1}) {
                if (board.charAt(cell) == region) count++;
            }
            if (count > turn.counts[region - '1']) return false;
        }
        return true;
    }

    /** Whether each region has its share of the cells in one connected piece. */
    static boolean isLegal(Hunt hunt, String board) {
        for (char region = '1'; region < '1' + hunt.regions; region++) {
            int size = erase(board.toCharArray(), hunt.width + 1, board.indexOf(region), region);
            if (size != hunt.width * hunt.height / hunt.regions) return false;
        }
        return true;
    }

    /** Erases the piece of the region that holds the cell `at`, and counts its cells. */
    static int erase(char[] board, int row, int at, char region) {
        if (at < 0 || at >= board.length || board[at] != region) return 0;
        board[at] = '?';
        return 1 + erase(board, row, at - 1, region) + erase(board, row, at - row, region)
                + erase(board, row, at + 1, region) + erase(board, row, at + row, region);
    }
}
