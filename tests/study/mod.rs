//! `exploit`, `analyse` and the hider `listed`.

mod analyse;
mod exploit;
mod listed;
mod minimax;
mod prior;
mod stored;

/// A shipped seeker as another program.
fn served(seeker: &str) -> String {
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_fogbench")).unwrap();
    format!("served=exec:{program} serve {seeker}")
}

/// Each phase with the shots lost in it, and their bounds.
fn phases(found: &fogbench::Analysis) -> Vec<(String, [f64; 3])> {
    let (_, text) = found.records()[0].to_csv();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let phase = |row: crate::common::Row| {
        let figures = ["shots_lost", "lost_low", "lost_high"];
        (
            row["phase"].clone(),
            figures.map(|it| crate::common::number(&row, it)),
        )
    };
    reader
        .deserialize()
        .map(|row| phase(row.unwrap()))
        .collect()
}
