//! The text form of a game or strategy with its options: `NAME[:key=value,...]`.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, excerpt, limits};

/// The hider that draws from a file, and its option for the path, which alone keeps its case.
pub const LISTED: &str = "listed";
pub const LISTED_FILE: &str = "file";

/// A name with options, in lower case but not yet checked against any list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub name: String,
    pub pairs: Vec<(String, String)>,
}

impl Spec {
    /// Whether it has this `name`, or would without the accents on its vowels, as `torpedó` does.
    pub fn is_named(&self, name: &str) -> bool {
        let vowels = ["aáàâä", "eéèêë", "iíìîï", "oóòôöő", "uúùûüű"];
        let plain = |letter| {
            let family = vowels.iter().find(|family| family.contains(letter));
            family.and_then(|it| it.chars().next()).unwrap_or(letter)
        };
        // A Mac may send an accent as a sign of its own.
        let is_letter = |sign: &char| !('\u{300}'..='\u{36f}').contains(sign);
        let letters = self.name.chars().filter(is_letter);
        self.name == name || letters.map(plain).eq(name.chars())
    }

    /// Removes the option `key` and returns its value.
    pub fn take(&mut self, key: &str) -> Option<String> {
        let at = self.pairs.iter().position(|pair| pair.0 == key)?;
        Some(self.pairs.remove(at).1)
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = |why: &str| Error::new(format!("`{}` {why}", excerpt(text)));
        if text.len() > limits::SPEC_BYTES {
            return Err(wrong(&format!("is over {} bytes", limits::SPEC_BYTES)));
        }
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_lowercase();
        if name.is_empty() {
            return Err(wrong("has no name; write NAME or NAME:key=value,key=value"));
        }
        let parts = split_outside_parentheses(options, ',')
            .ok_or_else(|| wrong("has a parenthesis without its partner"))?;
        let mut pairs: Vec<(String, String)> = Vec::new();
        for part in parts.iter().filter(|part| !part.trim().is_empty()) {
            let Some((key, value)) = part.split_once('=') else {
                let part = excerpt(part.trim());
                return Err(wrong(&format!(
                    "has `{part}` without a value; write NAME:key=value,key=value"
                )));
            };
            let (key, value) = (key.trim().to_lowercase(), unwrap(value.trim()));
            if pairs.iter().any(|pair| pair.0 == key) {
                return Err(wrong(&format!("sets `{}` twice; keep one", excerpt(&key))));
            }
            let value = match (name.as_str(), key.as_str()) {
                (LISTED, LISTED_FILE) => value.to_owned(),
                _ => lowered(value),
            };
            pairs.push((key, value));
        }
        Ok(Self { name, pairs })
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (at, (key, value)) in self.pairs.iter().enumerate() {
            let separator = if at == 0 { ':' } else { ',' };
            if value.contains([':', ',']) {
                write!(f, "{separator}{key}=({value})")?;
            } else {
                write!(f, "{separator}{key}={value}")?;
            }
        }
        Ok(())
    }
}

/// Splits at each `separator` that no parentheses enclose; `None` if they do not pair up.
pub fn split_outside_parentheses(text: &str, separator: char) -> Option<Vec<&str>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            _ if letter == separator && depth == 0 => {
                parts.push(&text[start..at]);
                start = at + letter.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    (depth == 0).then_some(parts)
}

/// `value` in lower case, but for a path in it, if it is a spec itself.
fn lowered(value: &str) -> String {
    match value.contains(':').then(|| value.parse::<Spec>()) {
        Some(Ok(spec)) if spec.to_string() != spec.to_string().to_lowercase() => spec.to_string(),
        _ => value.to_lowercase(),
    }
}

/// Strips the parentheses around a nested spec.
fn unwrap(value: &str) -> &str {
    value
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .filter(|inner| split_outside_parentheses(inner, ',').is_some())
        .map_or(value, str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_spec_survives_a_round_trip() {
        let mut spec: Spec = " Density : Hider=(Evasive:a=2,b=3), blunder = 0.1"
            .parse()
            .unwrap();
        assert_eq!(
            spec.to_string(),
            "density:hider=(evasive:a=2,b=3),blunder=0.1"
        );
        assert_eq!(spec.take("hider").unwrap(), "evasive:a=2,b=3");
    }

    #[test]
    fn only_the_path_of_listed_keeps_its_case() {
        let spec: Spec = "X:File=A,Hider=(Listed:FILE=(C:/A,b.txt))".parse().unwrap();
        assert_eq!(
            spec.to_string(),
            "x:file=a,hider=(listed:file=(C:/A,b.txt))"
        );
    }

    #[test]
    fn a_malformed_spec_names_its_fault() {
        for (text, fault) in [
            (":a=1", "no name"),
            ("x:a", "`a` without a value"),
            ("x:a=1,A=2", "`a` twice"),
            ("x:a=(b", "parenthesis"),
            ("x:a=b)", "parenthesis"),
        ] {
            let message = text.parse::<Spec>().unwrap_err().to_string();
            assert!(message.contains(fault), "{message}");
        }
    }
}
