//! The limits on sizes and counts. Input past them is refused; docs/reference/limits.md lists them.

/// The most characters in a bot's label.
pub(crate) const LABEL_CHARS: usize = 200;
/// The most bots in one game of a run.
pub(crate) const BOTS: usize = 100;
/// The most rounds in a run, which keeps every sum of squares within 64 bits.
pub(crate) const ROUNDS: u64 = 1_000_000_000_000;
/// The most games in a series.
pub(crate) const SERIES: u32 = 2000;
/// The time that an outside bot may be given for a move or to start, in seconds.
pub(crate) const BOT_SECONDS: std::ops::RangeInclusive<f64> = 0.001..=86_400.0;
/// The memory that an outside bot may be given, in megabytes.
pub(crate) const BOT_MEGABYTES: std::ops::RangeInclusive<u64> = 1..=1 << 24;
/// The most bytes in one line of the bot protocol.
pub(crate) const LINE_BYTES: usize = 1 << 20;
/// The most characters that are kept of a costly bot's note on a move, and of any other bot's.
pub(crate) const NOTE_CHARS: [usize; 2] = [50_000, 500];
/// The most bytes of one outside bot's stderr that a run keeps for each game.
pub(crate) const LOG_BYTES: u64 = 1 << 20;
/// The most bytes that an entrant's zip file may unpack to.
pub(crate) const ZIP_BYTES: u64 = 256 << 20;
/// The most files and folders that it may unpack to.
pub(crate) const ZIP_FILES: usize = 20_000;
/// The most shards of one run.
pub(crate) const SHARDS: u64 = 1_000_000;
/// The most bytes in a run.toml, a tallies.json or a checkpoint.
pub(crate) const STORED_BYTES: u64 = 1 << 30;
/// The most worker threads.
pub(crate) const THREADS: usize = 1024;
/// The most failures of one bot in one game that a run lists.
pub(crate) const LISTED_FAILURES: usize = 1000;
/// The rounds of a game in which the hunts of slow bots are kept for `--reuse`.
pub(crate) const SLOW_HUNT_ROUNDS: u64 = 20_000;
/// The largest seed, which is the largest whole number in TOML.
pub(crate) const SEED: u64 = i64::MAX as u64;
/// The most bytes in a text file of a user's: boards, moves, a config or a baseline.
pub(crate) const TEXT_BYTES: u64 = 128 << 20;
/// The boards that `exploit` reports.
pub(crate) const WORST_BOARDS: usize = 20;
/// The hunts that its search may be given.
pub(crate) const SEARCH_HUNTS: std::ops::RangeInclusive<u64> = 100..=10_000_000_000;
/// The most rounds of `analyse`, which holds every move in memory.
pub(crate) const ANALYSED_ROUNDS: u64 = 10_000;
/// The most boards on which it plays a move out.
pub(crate) const SAMPLED_BOARDS: u64 = 100_000;
/// The largest lead in Elo, either way, that `compare` tests for.
pub(crate) const ELO_LEAD: f64 = 2000.0;
/// The most rows in a baseline.
pub(crate) const BASELINE_ROWS: usize = 10_000;
/// The most bytes in a line that is typed into `play` or `advise`.
pub(crate) const TYPED_LINE_BYTES: usize = 1 << 16;

/// The most hunts that a costly bot plays, unless the user gives a number.
pub(crate) const COSTLY_HUNTS: u64 = 10;
/// An outside bot's time for a move or a board, unless it is given another.
pub(crate) const USUAL_MOVE_SECONDS: f64 = 10.0;
/// The same for a costly one.
pub(crate) const COSTLY_MOVE_SECONDS: f64 = 600.0;
/// The same for its start.
pub(crate) const USUAL_START_SECONDS: f64 = 30.0;
/// The same for the memory of its processes together.
pub(crate) const USUAL_MEMORY_MB: u64 = 8 << 10;

/// The files and folders of a bot that its fingerprint looks at.
pub(crate) const BOT_FILES: usize = 10_000;
/// The bytes of those files that are read for it.
pub(crate) const BOT_BYTES_READ: u64 = 64 << 20;
