//! Keeps the values of a bot's variables out of all that is stored or shown. They come from a
//! config's `env`, or stand in a command, as in `exec:env KEY=value python3 bot.py`.

use std::collections::BTreeMap;
use std::path::Path;

use super::entrant::{Entrant, command_words};
use super::fingerprint::digest;
use crate::store::files::shell::quoted;

/// Stands in a command for a value.
const MASK: &str = "...";

/// Enough to notice a changed value, and too little to find one by.
pub(crate) fn check_digits(name: &str, value: &str) -> String {
    digest(&format!("fogbench env {name}={value}"))[..4].to_owned()
}

impl Entrant {
    /// Moves the values of its variables, and its hider's, to where nothing stores them.
    pub fn conceal(&mut self, config: Option<&Path>) {
        if let Some(hider) = &mut self.hider_program {
            let label = hider.label.clone();
            hider.conceal(config);
            self.label = self.label.replace(&label, &hider.label);
            self.hider_label = self.hider_label.take().filter(|name| *name != label);
        }
        let Some(settings) = &mut self.outside else {
            return;
        };
        let mut values = std::mem::take(&mut settings.env);
        values.extend(mask(&mut self.spec));
        mask(&mut self.label);
        for (name, value) in values.into_iter().filter(|(_, value)| value != MASK) {
            let check = check_digits(&name, &value);
            settings.env_checks.insert(name.clone(), check);
            settings.secrets.insert(name, value);
            settings.env_from = config.map(Path::to_owned);
        }
    }

    /// Whether concealing would change it.
    pub fn shows_values(&self) -> bool {
        let mut concealed = self.clone();
        concealed.conceal(None);
        concealed != *self
    }

    /// The names of its concealed variables whose values it lacks.
    pub fn unknown_secrets(&self) -> Vec<String> {
        let settings = self.settings();
        let mut masked = mask(&mut self.spec.clone());
        masked.retain(|_, value| value == MASK);
        masked.extend(settings.env_checks);
        let names = masked.into_keys();
        Vec::from_iter(names.filter(|name| !settings.secrets.contains_key(name)))
    }
}

/// Takes the values out of a `command`, and returns them by name.
fn mask(command: &mut String) -> BTreeMap<String, String> {
    let (mut words, mut values) = (command_words(command).unwrap_or_default(), BTreeMap::new());
    for word in assignments(&mut words) {
        if let Some((name, value)) = word.clone().split_once('=') {
            *word = format!("{name}={MASK}");
            values.insert(name.to_owned(), value.to_owned());
        }
    }
    if values.values().any(|value| value != MASK) {
        let words = Vec::from_iter(words.iter().map(|word| quoted(word)));
        *command = format!("{}{}", Entrant::EXEC, words.join(" "));
    }
    values
}

/// Puts the `values` back into the `words` of a command.
pub(in crate::store) fn unmask(words: &mut [String], values: &BTreeMap<String, String>) {
    for word in assignments(words) {
        if let Some((name, MASK)) = word.split_once('=')
            && let Some(value) = values.get(name)
        {
            *word = format!("{name}={value}");
        }
    }
}

/// The words by which `env` sets variables.
fn assignments(words: &mut [String]) -> impl Iterator<Item = &mut String> {
    let is_env = |word: &String| word == "env" || word.ends_with("/env");
    let start = words
        .iter()
        .position(is_env)
        .map_or(words.len(), |at| at + 1);
    let mut is_argument = false;
    let own = words[start..].iter_mut().take_while(move |word| {
        let is_own = is_argument || word.starts_with('-') || word.contains('=');
        is_argument = ["-u", "-C", "--unset", "--chdir"].contains(&word.as_str());
        is_own
    });
    own.filter(|word| !word.starts_with('-') && word.contains('='))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_loses_its_values_and_gets_them_back() {
        let typed = Entrant::unlabelled("exec:/bin/env -u X 'KEY=a b' N=1 bot --depth=3 M=2");
        let mut bot = typed.clone();
        bot.conceal(None);
        assert_eq!(
            bot.label,
            "exec:/bin/env -u X KEY=... N=... bot --depth=3 M=2"
        );
        assert_eq!(bot.spec, bot.label);
        assert_eq!(bot.words(), typed.words());
        assert!(typed.shows_values() && !bot.shows_values());
        assert_eq!(
            Entrant::unlabelled(&bot.spec).unknown_secrets(),
            ["KEY", "N"]
        );
    }
}
