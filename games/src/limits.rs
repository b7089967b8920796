//! The limits on what a game may be. Rules past them are refused.

/// The most bytes in a game or bot spec.
pub const SPEC_BYTES: usize = 4096;
/// The most additions in a count of Battleship layouts: about half a minute.
pub(crate) const FRONTIER_WORK: u64 = 12_000_000_000;
/// The most 16-byte counts that one layer of that count may hold.
pub(crate) const FRONTIER_COUNTS: usize = 1 << 26;
/// By the number of regions from 2, the longest that a counted LAP board's shorter side may be.
pub(crate) const LAP_COUNTED_SIDE: [usize; 5] = [10, 9, 8, 7, 6];
/// The most labelled LAP boards that are visited one by one.
pub(crate) const LAP_LISTED_BOARDS: u128 = 1_000_000;
/// The most boards that `solo --exact` takes where each fits in 64 bits.
pub(crate) const PACKED_BOARDS: u64 = 100_000_000;
/// The most boards that it takes otherwise.
pub(crate) const LISTED_BOARDS: u64 = 2_000_000;
/// The longest side of a Battleship board.
pub(crate) const BATTLESHIP_SIDE: usize = 16;
/// The most ships in a fleet: board text has one letter for each.
pub(crate) const SHIPS: usize = 26;
/// The most cells in a ship that may bend.
pub(crate) const BENT_SHIP_CELLS: usize = 5;
/// The most fresh starts that drawing one fleet may take, on average.
pub(crate) const DRAW_RESTARTS: usize = 100_000;
/// The most placements tried in listing the layouts of a fleet that is too tight to draw.
pub(crate) const TIGHT_FLEET_STEPS: usize = 20_000_000;
/// The most ships, over all layouts, in such a list.
pub(crate) const TIGHT_FLEET_SHIPS: usize = 2_000_000;
/// The most regions on a LAP board.
pub(crate) const LAP_REGIONS: usize = 6;
