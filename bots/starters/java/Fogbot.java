import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Speaks fogbench's bot protocol, so that Main.java is only its strategy. */
class Fogbot {
    private static final PrintStream REPLIES = System.out;

    static {
        // Stdout belongs to the protocol, so `System.out` goes to the bot's log.
        System.setOut(System.err);
    }

    /** A Cell to shoot at, or a Claim. */
    interface Move {
        String toJson();
    }

    /** (x, y) from (0, 0) at the top left. A LAP window is its top-left cell. */
    static final class Cell implements Move {
        final int x, y;

        Cell(int x, int y) { this.x = x; this.y = y; }

        @Override public String toJson() { return "{\"shot\":[" + x + "," + y + "]}"; }
        @Override public String toString() { return "(" + x + ", " + y + ")"; }
        @Override public int hashCode() { return 31 * x + y; }
        @Override public boolean equals(Object other) {
            return other instanceof Cell && ((Cell) other).x == x && ((Cell) other).y == y;
        }
    }

    /** The move that names the whole board, as in `new Claim("1122/1122/3344/3344")`. */
    static final class Claim implements Move {
        final String board;

        Claim(String board) { this.board = board; }

        @Override public String toJson() { return "{\"claim\":\"" + board + "\"}"; }
    }

    /** A shot with its answer. */
    static final class Turn {
        final Cell shot;
        /** In Battleship: "miss", "hit" or "sunk". */
        final String answer;
        /** The size of the ship that sank, if the rules tell it, or else 0. */
        final int length;
        /** Under named=yes, the struck ship's place in the fleet, or else -1. */
        final int ship;
        /** Under sunk=cells, the cells of the ship that sank. */
        final List<Cell> cells = new ArrayList<>();
        /** In LAP: the count of the window's cells in each region. */
        final int[] counts;

        Turn(String json) {
            int[] place = numbers(field(json, "shot"));
            shot = new Cell(place[0], place[1]);
            answer = field(json, "answer");
            length = number(field(json, "length"));
            ship = field(json, "ship").isEmpty() ? -1 : number(field(json, "ship"));
            int[] wreck = numbers(field(json, "cells"));
            for (int i = 0; i < wreck.length; i += 2) cells.add(new Cell(wreck[i], wreck[i + 1]));
            counts = numbers(answer);
        }
    }

    /** What the bot knows in one search of one board. Each hunt has a new one. */
    static final class Hunt {
        /** "battleship" or "lap". */
        final String game;
        /** Only LAP has regions. */
        final int width, height, regions;
        /** In Battleship: the ships' sizes, largest first. */
        final int[] fleet;
        /** In Battleship: "any", "corners" or "none"; and "straight" or "bent". */
        final String touch, shape;
        final List<Turn> turns = new ArrayList<>();
        /** Draw all chance from this, and a run repeats from its seed. */
        final Random random;

        Hunt(String hello, long seed) {
            String rules = field(hello, "rules");
            game = field(hello, "game");
            width = number(field(rules, "width"));
            height = number(field(rules, "height"));
            regions = number(field(rules, "regions"));
            fleet = numbers(field(rules, "fleet"));
            touch = field(rules, "touch");
            shape = field(rules, "shape");
            random = new Random(seed);
        }

        /** The shots that may still be fired, row by row. */
        List<Cell> openShots() {
            int margin = game.equals("lap") ? 1 : 0;
            List<Cell> cells = new ArrayList<>();
            for (int y = 0; y < height - margin; y++) {
                for (int x = 0; x < width - margin; x++) cells.add(new Cell(x, y));
            }
            for (Turn turn : turns) cells.remove(turn.shot);
            return cells;
        }

        /** A random item. */
        <T> T pick(List<T> items) {
            return items.get(random.nextInt(items.size()));
        }
    }

    /** Plays until the input ends. `choose` makes each move. */
    static void run(String name, Function<Hunt, Move> choose) {
        String hello = "";
        Hunt hunt = null;
        Scanner lines = new Scanner(System.in, "UTF-8").useDelimiter("\n");
        while (lines.hasNext()) {
            String message = lines.next();
            String type = field(message, "type");
            if (type.equals("hello")) {
                hello = message;
                REPLIES.println(List.of("battleship", "lap").contains(field(hello, "game"))
                        ? "{\"name\":\"" + name + "\"}"
                        : "{\"unsupported\":\"it plays only battleship and lap\"}");
            } else if (type.equals("move")) {
                if (number(field(message, "turn")) == 1) {
                    hunt = new Hunt(hello, Long.parseLong(field(message, "seed")));
                }
                String last = field(message, "last");
                if (last.startsWith("{")) hunt.turns.add(new Turn(last));
                REPLIES.println(choose.apply(hunt).toJson());
            }
            REPLIES.flush();
        }
    }

    /** The text of a field of a JSON object, without a string's quotes, or "" if there is none. */
    private static String field(String json, String key) {
        int depth = 0, start = 0;
        boolean isQuoted = false, isWanted = false;
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (isQuoted && c == '\\') i++;
            if (c == '"') isQuoted = !isQuoted;
            if (isQuoted) continue;
            if (depth == 1 && (c == ':' || c == ',' || c == '}')) {
                String text = json.substring(start, i).trim();
                if (text.startsWith("\"")) text = text.substring(1, text.length() - 1);
                if (isWanted) return text;
                isWanted = c == ':' && text.equals(key);
                start = i + 1;
            }
            if ((c == '{' || c == '[') && ++depth == 1) start = i + 1;
            if (c == '}' || c == ']') depth--;
        }
        return "";
    }

    private static int number(String json) {
        return json.isEmpty() ? 0 : Integer.parseInt(json);
    }

    private static int[] numbers(String json) {
        return Pattern.compile("\\d+").matcher(json).results()
                .mapToInt(digits -> number(digits.group())).toArray();
    }
}
