//! Checks stored sums before anything indexes them or computes with them.

use std::ops::Range;

use crate::limits;
use crate::run::series_tally::SeriesTally;
use crate::run::{HeatMap, HuntTally, Lineup, Mode, Tally};
use crate::store::runs::plan::{GamePlan, Plan, RunKind};
use crate::store::tables::tallies::GameTallies;

/// Far more than any game allows, yet little enough that no sum of squares overflows.
const MOST_SHOTS: usize = 1 << 20;
const MOST_MAP_SIDE: usize = 64;

/// What is wrong, to follow "in torpedo, ".
type Check = Result<(), &'static str>;

/// Checks that `game` could have come from playing the first rounds of `share` as `planned`.
pub(in crate::store) fn check(
    game: &GameTallies,
    plan: &Plan,
    planned: &GamePlan,
    share: Range<u64>,
) -> Check {
    let (lineup, tally) = (&game.lineup, &game.tally);
    check_lineup(lineup, plan.command, planned)?;
    need(
        lineup.series == plan.series,
        "the series are not those of run.toml",
    )?;
    let is_planned = tally.rounds <= share.end - share.start;
    need(is_planned, "there are more rounds than run.toml has")?;
    let played = share.start..share.start + tally.rounds;
    check_hunts(lineup, tally, &played)?;
    check_games(lineup, tally)?;
    check_maps(lineup, tally)?;
    check_failures(lineup, tally, &played)
}

fn check_lineup(lineup: &Lineup, kind: RunKind, planned: &GamePlan) -> Check {
    let is_tourney = lineup.mode == Mode::Tourney;
    let labels = || lineup.bots.iter().map(|bot| &bot.label);
    need(
        is_tourney == (kind == RunKind::Tourney)
            && lineup.game == planned.name
            && labels().eq(planned.present_bots().map(|bot| &bot.label))
            && lineup.absent.keys().eq(planned.absent.keys()),
        "the command, the game or the bots are not those of run.toml",
    )?;
    let (seekers, hiders) = (lineup.seekers.len(), lineup.hiders.len());
    let is_in_place = lineup.bots.iter().all(|bot| {
        bot.seeker < seekers && bot.hider.is_some() == is_tourney && bot.hider < Some(hiders)
    });
    let is_matched = is_in_place
        && (1 + usize::from(is_tourney)..=limits::BOTS).contains(&planned.bots.len())
        && (1..=limits::BOTS + 1).contains(&hiders)
        && (0..seekers).all(|seeker| lineup.bots_with_seeker(seeker).next().is_some());
    need(is_matched, "the bots do not match the seekers and hiders")?;
    let mut names = labels().chain(lineup.hiders.iter().map(|hider| &hider.name));
    let mut absent = lineup.absent.iter().flat_map(|(label, why)| [label, why]);
    let are_printable = is_printable(&lineup.game)
        && names.all(|name| is_printable(name))
        && absent.all(|text| is_printable(text));
    need(are_printable, "a name holds a control character")
}

fn check_hunts(lineup: &Lineup, tally: &Tally, played: &Range<u64>) -> Check {
    let is_shaped = has_shape(&tally.hunts, lineup.seekers.len(), lineup.hiders.len());
    need(is_shaped, "the hunts do not match the seekers and hiders")?;
    need(
        lineup.shots < Some(MOST_SHOTS),
        "the game has too many shots",
    )?;
    // There are fewer where a hider failed to make a board.
    let most = u128::from(tally.rounds) * lineup.seats().len() as u128;
    let is_sound = |hunts: &HuntTally| {
        let unsolved = [hunts.wrong_claims, hunts.forfeits, hunts.resigned];
        let mut worst = hunts.worst.iter();
        sum(&hunts.solved) + sum(&unsolved) <= most
            && hunts.solved.len() <= MOST_SHOTS
            && hunts.solved.last() != Some(&0)
            && worst.all(|hunt| played.contains(&hunt.round) && hunt.shots as usize <= MOST_SHOTS)
    };
    let are_sound = tally.hunts.iter().flatten().all(is_sound);
    need(are_sound, "the hunts do not fit the rounds")?;
    let is_complete = |hider: usize| {
        let total = |seeker: usize| u128::from(tally.hunts[seeker][hider].total());
        let seekers = 0..lineup.seekers.len();
        let (met, unmet): (Vec<_>, Vec<_>) = seekers.partition(|&at| lineup.meets(at, hider));
        let is_alike = |&seeker: &usize| {
            total(seeker) == total(met[0]) && (total(seeker) == most || !tally.failures.is_empty())
        };
        met.iter().all(is_alike) && unmet.into_iter().all(|seeker| total(seeker) == 0)
    };
    need(
        (0..lineup.hiders.len()).all(is_complete),
        "hunts are missing",
    )
}

fn check_games(lineup: &Lineup, tally: &Tally) -> Check {
    let bots = lineup.rivals();
    let is_shaped = has_shape(&tally.pairs, bots, bots)
        && has_shape(&tally.win_products, bots, bots)
        && tally.forfeits.len() == bots;
    need(is_shaped, "the games do not match the bots")?;
    let tallied = if lineup.series.is_some() { bots } else { 0 };
    need(
        has_shape(&tally.series, tallied, tallied),
        "the series do not match the bots",
    )?;
    let adds_up = |bot, rival| match lineup.series {
        Some(games) => series_add_up(tally, games, bot, rival),
        None => pair_adds_up(tally, bot, rival),
    };
    let adds_up = (0..bots).all(|bot| (0..bots).all(|rival| adds_up(bot, rival)));
    need(adds_up, "the wins do not add up to the games")?;
    let rounds = u128::from(tally.rounds);
    let per_round = u128::from(lineup.pair_games()) * bots.saturating_sub(1) as u128;
    let fits = |bot: usize| {
        let (wins, products) = (u128::from(tally.wins(bot)), &tally.win_products[bot]);
        let squares = u128::from(products[bot]);
        // Each round has the same number of wins in all, and no variance is negative.
        sum(products) == wins * per_round * bots as u128 / 2
            && squares * rounds >= wins * wins
            && squares <= wins * per_round
            && (0..bots).all(|rival| products[rival] == tally.win_products[rival][bot])
            && u128::from(tally.forfeits[bot]) + wins <= rounds * per_round
    };
    let all_fit = (0..bots).all(fits);
    need(all_fit, "the sums per round do not fit the wins")
}

fn pair_adds_up(tally: &Tally, bot: usize, rival: usize) -> bool {
    let counts = |bot: usize, rival: usize| {
        let pair = tally.pairs[bot][rival];
        [pair.wins, pair.wins_as_starter, pair.won_both].map(i128::from)
    };
    let rounds = i128::from(if bot == rival { 0 } else { tally.rounds });
    let [wins, as_starter, won_both] = counts(bot, rival);
    let [losses, lost_as_second, lost_both] = counts(rival, bot);
    let splits = rounds - won_both - lost_both;
    wins == 2 * won_both + splits
        && (won_both..=won_both + splits).contains(&as_starter)
        && as_starter + losses - lost_as_second == rounds
}

fn series_add_up(tally: &Tally, games: u32, bot: usize, rival: usize) -> bool {
    let (own, blank) = (&tally.series[bot][rival], SeriesTally::new(games));
    let lengths = |it: &SeriesTally| [&it.by_score, &it.by_number, &it.squares].map(Vec::len);
    let (pair, rounds) = (
        tally.pairs[bot][rival],
        if bot == rival { 0 } else { tally.rounds },
    );
    let scored = (0u128..)
        .zip(&own.by_score)
        .map(|(score, &count)| score * u128::from(count));
    lengths(own) == lengths(&blank)
        && own
            .by_score
            .iter()
            .eq(tally.series[rival][bot].by_score.iter().rev())
        && sum(&own.by_score) == u128::from(rounds)
        && [scored.sum(), sum(&own.by_number)] == [u128::from(pair.wins); 2]
        && own.by_number.iter().all(|&wins| wins <= rounds)
        && pair.wins_as_starter <= pair.wins
}

fn check_maps(lineup: &Lineup, tally: &Tally) -> Check {
    let sides = lineup.map.as_ref().map(|map| [map.width, map.height]);
    let is_possible = |side| (1..=MOST_MAP_SIDE).contains(side);
    let has_size = sides.iter().flatten().all(is_possible);
    need(has_size, "the heat maps have an impossible size")?;
    let area = sides.map_or(0, |[width, height]| width * height);
    let fits = |map: &HeatMap| {
        map.cells.len() == if map.samples == 0 { 0 } else { area }
            && map.samples <= 2 * tally.rounds
            && map.cells.iter().all(|&count| count <= map.samples)
    };
    let all_fit = tally.first_shots.len() == lineup.seekers.len()
        && tally.marks.len() == lineup.hiders.len()
        && tally.first_shots.iter().chain(&tally.marks).all(fits);
    need(all_fit, "the heat maps do not fit the board")
}

fn check_failures(lineup: &Lineup, tally: &Tally, played: &Range<u64>) -> Check {
    // A bot may fail in each hunt, each game and each board, and a hider may share its name.
    let per_round =
        lineup.pair_games().max(2) * (lineup.hiders.len() + lineup.bots.len() + 2) as u64;
    let fit = tally.failures.iter().all(|(name, failures)| {
        let listed = &failures.listed;
        let is_known = lineup.bots.iter().any(|bot| bot.label == *name)
            || lineup.hiders.iter().any(|hider| hider.name == *name);
        is_known
            && !listed.is_empty()
            && (listed.len() as u64..=per_round * tally.rounds).contains(&failures.count)
            && listed.iter().all(|failure| played.contains(&failure.round))
    });
    need(fit, "the failures do not fit the rounds")
}

fn need(holds: bool, fault: &'static str) -> Check {
    if holds { Ok(()) } else { Err(fault) }
}

fn has_shape<T>(table: &[Vec<T>], rows: usize, columns: usize) -> bool {
    table.len() == rows && table.iter().all(|row| row.len() == columns)
}

fn sum(counts: &[u64]) -> u128 {
    counts.iter().copied().map(u128::from).sum()
}

fn is_printable(name: &str) -> bool {
    !name.contains(|letter: char| letter.is_control() && !letter.is_whitespace())
}

#[cfg(test)]
mod tests;
