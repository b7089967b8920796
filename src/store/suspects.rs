//! Finds bots whose wins contradict their own shot counts.
//!
//! Without `--fair` a round shows a bot the same board more than once. Its first hunt of a board is
//! the one that is counted, so a bot that remembers boards wins far more than its counts allow.

use super::tallies::GameTallies;
use crate::run::HuntTally;

/// How far above its due a win rate may lie. A bot that watches its rival, and claims early when
/// behind, honestly wins more than its counts suggest: `gambler` by some 15 points.
const LEEWAY: f64 = 0.25;

impl GameTallies {
    /// A warning for each such bot.
    pub fn suspicions(&self) -> Vec<String> {
        let bots = (0..self.lineup.rivals()).filter(|_| !self.lineup.is_fair);
        bots.filter_map(|bot| self.suspicion(bot)).collect()
    }

    fn suspicion(&self, bot: usize) -> Option<String> {
        let (lineup, tally) = (&self.lineup, &self.tally);
        let hunts =
            |bot: usize, rival| &tally.hunts[lineup.bots[bot].seeker][lineup.hider_of(rival)];
        let is_sound = |rival: usize| !tally.failures.contains_key(&lineup.bots[rival].label);
        let (mut rivals, mut won, mut surely_won, mut due) = (0.0, 0.0, 0.0, 0.0);
        for rival in (0..lineup.rivals()).filter(|&rival| rival != bot && is_sound(rival)) {
            let rate = self.pairing(bot, rival).win_rate?;
            due += share_due(hunts(bot, rival), hunts(rival, bot))?;
            (rivals, won, surely_won) = (rivals + 1.0, won + rate.value, surely_won + rate.low);
        }
        (surely_won > due + LEEWAY * rivals).then(|| {
            format!(
                "`{}` won {:.0}% of its games in {}, but its own shot counts would win {:.0}%; it \
                 may remember boards, which --fair prevents",
                lineup.bots[bot].label,
                100.0 * won / rivals,
                lineup.game,
                100.0 * due / rivals
            )
        })
    }
}

/// The share of games that hunts like `own` win against hunts like the `rival`'s, from both seats.
/// Every hunt that the rival left unsolved counts as a win.
fn share_due(own: &HuntTally, rival: &HuntTally) -> Option<f64> {
    let (mut sooner, mut wins) = (0.0, 0.0);
    for (shots, &hunts) in rival.solved.iter().enumerate() {
        let level = own.solved.get(shots).map_or(0.0, |&count| count as f64);
        wins += hunts as f64 * (sooner + level / 2.0);
        sooner += level;
    }
    wins += (rival.total() - rival.solved_count()) as f64 * own.total() as f64;
    Some(wins / (own.total() as f64 * rival.total() as f64)).filter(|share| share.is_finite())
}
