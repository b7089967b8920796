//! Who won a tourney: the standings, and each bot against each rival.

use indicatif::HumanCount;
use maud::{Markup, html};

use super::hunts::UNSOLVED;
use super::numbers::{counted, decimal, percent, span, whole_percent};
use super::page::{figure, name};
use super::plot::Axis;
use super::table::{bar, scrolling, shade, shade_key, with_bars};
use crate::store::{GameTallies, Pairing, Standing};

/// With more bots than this the matrix names its columns by number alone, and drops the decimal.
const ROOMY_BOTS: usize = 8;

pub(super) fn standings(game: &GameTallies, lines: &[Standing]) -> Markup {
    let axis = Axis::shares(2);
    let figures = ["Elo", "95% interval", "Mean shots", "Solved", "Forfeits"];
    let body = html! {
        @for line in lines {
            @let rate = line.win_rate.map(|rate| rate.value);
            tr {
                td { (line.rank) @if line.is_tied_with_next { span.tie { "~" } } }
                th.label scope="row" { (name(line.label)) }
                td.main { (percent(rate)) }
                (bar(&axis, rate, line.win_rate))
                td.aside { (span(line.win_rate, 100.0, 1)) }
                td { (decimal(line.elo.map(|elo| elo.value), 0)) }
                td.aside { (span(line.elo, 1.0, 0)) }
                td { (decimal(line.shots.mean(), 2)) }
                td { (percent(line.hunts.solved_share())) }
                td { (HumanCount(line.forfeits)) }
            }
        }
    };
    let caption = html! {
        "The share of its games that each bot won. Whiskers bound the 95% interval, which counts "
        "rounds as independent, not games. Shots are those of whole hunts on uniform boards. "
        (UNSOLVED)
        @if lines.iter().any(|line| line.is_tied_with_next) {
            " A bot marked ~ cannot be told apart from the next in this many rounds."
        }
        @if let Some(anchor) = game.lineup.anchor_label() {
            " Elo and its intervals are relative to " i { (name(anchor)) } "."
        }
        @if game.is_lopsided() {
            " Some bots won every game against the rest, so that Elo gap may be far wider."
        }
    };
    let table = with_bars(true, "Bot", "Win rate", &axis, &figures, body);
    figure("standings", "Standings", caption, table)
}

pub(super) fn matrix(game: &GameTallies, lines: &[Standing]) -> Markup {
    let is_roomy = lines.len() <= ROOMY_BOTS;
    let head = html! {
        tr {
            td.label {}
            @for (number, rival) in (1..).zip(lines) {
                th scope="col" title=(rival.label) {
                    span.number { (number) }
                    @if is_roomy { span.rival { (name(rival.label)) } }
                }
            }
        }
    };
    let body = html! {
        @for (number, line) in (1..).zip(lines) {
            tr {
                th.label scope="row" { span.number { (number) } (name(line.label)) }
                @for rival in lines {
                    @if rival.bot == line.bot {
                        td.itself {}
                    } @else {
                        (cell(&game.pairing(line.bot, rival.bot), is_roomy))
                    }
                }
            }
        }
    };
    let caption = html! {
        "The percentage of games that the bot of each row won against the bot of each column, in "
        (counted(2 * game.tally.rounds, "game")) " a pair. A figure is in "
        i { "italics" } " if its 95% interval includes 50%."
    };
    let content = html! {
        (scrolling(if is_roomy { "matrix roomy" } else { "matrix" }, head, body))
        (shade_key("Games won by the row", ["0%", "50%", "100%"]))
    };
    figure("pairs", "Head to head", caption, content)
}

fn cell(pair: &Pairing, is_roomy: bool) -> Markup {
    let Some(rate) = pair.win_rate else {
        return html! { td {} };
    };
    let is_close = (rate.low..=rate.high).contains(&0.5);
    let exact = percent(Some(rate.value));
    let tip = format!("{exact} ({})", span(Some(rate), 100.0, 1));
    html! {
        td.close[is_close] style=(shade(2.0 * rate.value - 1.0)) title=(tip) {
            @if is_roomy { (exact.trim_end_matches('%')) } @else { (whole_percent(rate.value)) }
        }
    }
}
