//! Stored files, spoilt at random: each is refused or gives tables, and none causes a panic.

use fogbench_games::Stream;
use serde_json::{Value, json};

use crate::store::durable::extent::Extent;
use crate::store::durable::progress::Progress;
use crate::store::durable::shard::Shard;
use crate::store::runs::difference;
use crate::store::runs::plan::Plan;
use crate::store::tables::summaries;

macro_rules! fixture {
    ($path:literal) => {
        include_str!(concat!("../../../../tests/fixtures/format-1/", $path))
    };
}

const RUNS: [(&str, &str); 2] = [
    (
        fixture!("tourney/run.toml"),
        fixture!("tourney/tallies.json"),
    ),
    (fixture!("solo/run.toml"), fixture!("solo/tallies.json")),
];

/// Whether `tallies` is accepted. If it is, everything is computed from it.
fn opens(plan: &Plan, tallies: &str) -> bool {
    let progress = Progress::from_tallies(tallies, plan);
    let render = |progress: Progress| {
        progress.next_game(plan);
        summaries::all(plan.command, &progress.games)
    };
    progress.map(render).is_ok()
}

/// The JSON pointer of every value in `value`, but only of the first few in a long list.
fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => (items.iter().enumerate().take(4))
            .for_each(|(at, item)| pointers(item, format!("{path}/{at}"), all)),
        Value::Object(fields) => {
            (fields.iter()).for_each(|(key, field)| pointers(field, format!("{path}/{key}"), all))
        }
        _ => {}
    }
    all.push(path);
}

fn spoil_value(value: &mut Value, dice: &mut Stream) {
    match value {
        Value::Array(items) if !items.is_empty() => match dice.below(3) {
            0 => items.clear(),
            1 => drop(items.pop()),
            _ => items.push(items[0].clone()),
        },
        Value::Number(number) => {
            let next = number.as_u64().unwrap_or(0).wrapping_add(1);
            *value = json!([0, 1, next, 1 << 20, u32::MAX.into(), u64::MAX][dice.below(6)]);
        }
        _ => *value = [json!(null), json!(""), json!([]), json!(true)][dice.below(4)].clone(),
    }
}

fn spoil_text(text: &str, dice: &mut Stream) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..=dice.below(3) {
        let at = dice.below(bytes.len());
        match dice.below(4) {
            0 => bytes.truncate(at + 1),
            1 => bytes[at] = dice.bits() as u8,
            2 => bytes.insert(at, b"0123456789-[]{}\"\n"[dice.below(17)]),
            _ => bytes[at] = bytes[dice.below(bytes.len())],
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn spoilt_tallies_are_refused_or_safe_to_use() {
    let mut dice = Stream::new(1);
    for (plan, tallies) in RUNS {
        let (plan, sound) = (Plan::parse(plan).unwrap().0, tallies.parse().unwrap());
        assert!(opens(&plan, tallies));
        let mut places = Vec::new();
        pointers(&sound, String::new(), &mut places);
        for _ in 0..600 {
            let mut spoilt: Value = sound.clone();
            for _ in 0..=dice.below(2) {
                if let Some(value) = spoilt.pointer_mut(dice.pick(&places).unwrap()) {
                    spoil_value(value, &mut dice);
                }
            }
            opens(&plan, &spoilt.to_string());
            opens(&plan, &spoil_text(tallies, &mut dice));
        }
    }
}

#[test]
fn a_change_to_any_one_count_of_games_or_hunts_is_refused() {
    let (plan, tallies) = RUNS[0];
    let (plan, sound) = (Plan::parse(plan).unwrap().0, tallies.parse().unwrap());
    let mut places = Vec::new();
    pointers(&sound, String::new(), &mut places);
    let is_count = |place: &String| {
        let names = [
            "/rounds",
            "/pairs/",
            "/win_products/",
            "/solved/",
            "/wrong_claims",
        ];
        names.iter().any(|name| place.contains(name)) && sound.pointer(place).unwrap().is_u64()
    };
    places.retain(is_count);
    assert!(places.len() > 50);
    for place in places {
        let mut spoilt: Value = sound.clone();
        let count = spoilt.pointer_mut(&place).unwrap();
        *count = json!(count.as_u64().unwrap() + 1);
        assert!(!opens(&plan, &spoilt.to_string()), "{place}");
    }
}

#[test]
fn a_spoilt_plan_is_refused_or_safe_to_use() {
    let mut dice = Stream::new(2);
    for (text, tallies) in RUNS {
        let sound = Plan::parse(text).unwrap().0;
        for _ in 0..500 {
            if let Ok((plan, source)) = Plan::parse(&spoil_text(text, &mut dice)) {
                opens(&plan, tallies);
                plan.unknown_key(&source).unwrap();
                let differences = difference::between(&sound, &plan).unwrap();
                assert!(plan.seed == sound.seed || !differences.is_empty());
            }
        }
    }
}

#[test]
fn a_spoilt_checkpoint_is_refused_and_a_forged_one_is_checked() {
    let plan = Plan::parse(fixture!("shards/run.toml")).unwrap().0;
    let sound = fixture!("shards/shards/1-of-2/sums");
    let shard = "1/2".parse::<Shard>().ok();
    let read = |text: &str| Progress::from_checkpoint(text, &plan, shard);
    let (progress, mut dice) = (read(sound).unwrap(), Stream::new(3));
    for _ in 0..500 {
        let spoilt = spoil_text(sound, &mut dice);
        assert!(read(&spoilt).ok().is_none_or(|read| read == progress));
        let line = spoilt.lines().next().unwrap_or_default();
        let forged = format!("{line}\n{:08x}\n", Extent::of(line.as_bytes()).crc32);
        if let Ok(forged) = read(&forged) {
            summaries::all(plan.command, &forged.games);
        }
    }
}
