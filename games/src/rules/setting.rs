//! Options of games and strategies: declared once, then checked, documented and named from that.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::spec::Spec;
use crate::{Error, Result, bail, excerpt};

type Normalise = dyn Fn(&str) -> Result<String> + Send + Sync;

/// The declaration of one `key=value` option of a game or a strategy.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::Setting;
///
/// let depth = Setting::whole("depth", "Moves to look ahead", 1..=8, 2);
/// let style = Setting::choice("style", "Where to begin", &["centre", "edge"]);
/// ```
#[derive(Clone)]
pub struct Setting {
    #[doc(hidden)]
    pub key: &'static str,
    #[doc(hidden)]
    pub summary: &'static str,
    /// The valid values, in words.
    #[doc(hidden)]
    pub values: String,
    #[doc(hidden)]
    pub default: String,
    is_optional: bool,
    normalise: Arc<Normalise>,
}

impl Setting {
    /// One of a few lower-case words. The first is the default.
    pub fn choice(key: &'static str, summary: &'static str, words: &[&'static str]) -> Self {
        let words = words.to_vec();
        let default = words.first().copied().unwrap_or_default();
        Self::custom(key, summary, &words.join(", "), default, move |text| {
            let word = words.iter().copied().find(|&word| word == text);
            word.ok_or_else(|| Error::unknown("value", text, &words))
        })
    }

    /// A whole number within `range`.
    pub fn whole(
        key: &'static str,
        summary: &'static str,
        range: RangeInclusive<u64>,
        default: u64,
    ) -> Self {
        Self::ranged(key, summary, "whole number", range, default)
    }

    /// A number within `range`.
    pub fn number(
        key: &'static str,
        summary: &'static str,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> Self {
        Self::ranged(key, summary, "number", range, default)
    }

    /// A value of any other form, which `values` describes in words. `read` checks the text, and
    /// what it returns is printed as the value's one canonical spelling.
    pub fn custom<T: fmt::Display>(
        key: &'static str,
        summary: &'static str,
        values: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        Self {
            key,
            summary,
            values: values.to_owned(),
            default: default.to_owned(),
            is_optional: false,
            normalise: Arc::new(move |text| Ok(read(text)?.to_string())),
        }
    }

    /// Leaves the option out of the canonical spec while it has its default. An option that is
    /// added later needs this, or stored runs would no longer match.
    #[must_use]
    pub fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    fn ranged<T>(
        key: &'static str,
        summary: &'static str,
        noun: &'static str,
        range: RangeInclusive<T>,
        default: T,
    ) -> Self
    where
        T: FromStr + fmt::Display + PartialOrd + Default + Send + Sync + 'static,
    {
        let values = format!("{} to {}", range.start(), range.end());
        let cure = format!("give a {noun} from {values}");
        Self::custom(key, summary, &values, &default.to_string(), move |text| {
            match text.parse().ok().filter(|value| range.contains(value)) {
                // Minus zero is zero, and must not spell a second bot.
                Some(value) if value == T::default() => Ok(T::default()),
                Some(value) => Ok(value),
                None => bail!("`{}` will not do; {cure}", excerpt(text)),
            }
        })
    }
}

impl fmt::Debug for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setting({}={})", self.key, self.default)
    }
}

/// Declares an option whose values are words. The first is the default.
macro_rules! word_option {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$value_doc])* $value,)*
        }

        impl $name {
            const WORDS: &[&str] = &[$($word),*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(Self::WORDS[*self as usize])
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match text {
                    $($word => Ok(Self::$value),)*
                    _ => Err($crate::Error::unknown("value", text, Self::WORDS)),
                }
            }
        }
    };
}
pub(crate) use word_option;

/// The checked value of every [`Setting`] that a game or a strategy declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    values: BTreeMap<&'static str, String>,
    /// The keys that the canonical spec leaves out.
    unspoken: Vec<&'static str>,
}

impl Options {
    /// Checks `pairs` against `settings` and fills in the defaults. A later pair overrides an
    /// earlier one, which is how a user's options override a preset's.
    pub(crate) fn resolve(settings: &[Setting], pairs: &[(String, String)]) -> Result<Self> {
        let keys = || settings.iter().map(|setting| setting.key);
        if let Some((key, _)) = pairs.iter().find(|pair| keys().all(|key| key != pair.0)) {
            return Err(Error::unknown("option", key, keys()));
        }
        let (mut values, mut unspoken) = (BTreeMap::new(), Vec::new());
        for setting in settings {
            let given = pairs.iter().rfind(|pair| pair.0 == setting.key);
            let value = (setting.normalise)(given.map_or(&setting.default, |pair| &pair.1))
                .map_err(|error| error.within(format_args!("option `{}`", setting.key)))?;
            if setting.is_optional && (setting.normalise)(&setting.default).as_ref() == Ok(&value) {
                unspoken.push(setting.key);
            }
            values.insert(setting.key, value);
        }
        Ok(Self { values, unspoken })
    }

    /// The value of the option `key`, as a number, a `String` or any type that parses from text.
    ///
    /// # Errors
    /// If no setting has that key, or its value is no `T`.
    pub fn get<T: FromStr>(&self, key: &str) -> Result<T> {
        let text = self.values.get(key);
        let text = text.ok_or_else(|| Error::unknown("option", key, self.values.keys()))?;
        text.parse().map_err(|_| {
            let wanted = std::any::type_name::<T>();
            Error::new(format!("option `{key}` is `{text}`, which is no {wanted}"))
        })
    }

    /// Replaces the value of `key` by another spelling.
    pub(crate) fn respell(&mut self, key: &'static str, value: &str) {
        self.values.insert(key, value.to_owned());
        self.unspoken.retain(|&other| other != key);
    }

    /// The canonical spec of `name` with these options: sorted keys, defaults filled in.
    #[doc(hidden)]
    pub fn spec(&self, name: &str) -> Spec {
        let all = self.values.iter();
        let pairs = all.filter(|(key, _)| !self.unspoken.contains(key));
        Spec {
            name: name.to_owned(),
            pairs: pairs.map(|(&k, v)| (k.to_owned(), v.clone())).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(text: &str) -> Result<String> {
        let settings = [
            Setting::choice("style", "", &["centre", "edge"]),
            Setting::number("risk", "", 0.0..=1.0, 0.5),
            Setting::whole("depth", "", 1..=8, 2),
        ];
        let spec: Spec = text.parse()?;
        let options = Options::resolve(&settings, &spec.pairs)?;
        Ok(options.spec(&spec.name).to_string())
    }

    #[test]
    fn every_spelling_has_one_canonical_spec() {
        assert_eq!(resolve("X").unwrap(), "x:depth=2,risk=0.5,style=centre");
        assert_eq!(resolve("x:risk=.50,DEPTH=02"), resolve("x"));
        assert_eq!(resolve("x:risk=-0"), resolve("x:risk=0"));
    }

    #[test]
    fn an_optional_default_is_left_out_however_it_is_spelled() {
        let shout = |text: &str| Ok(text.to_uppercase());
        let settings = [Setting::custom("call", "", "a word", "ahoy", shout).optional()];
        let options = Options::resolve(&settings, &[]).unwrap();
        assert_eq!(options.spec("x").to_string(), "x");
    }

    #[test]
    fn a_bad_option_gets_the_valid_choices() {
        for (text, cure) in [
            ("x:deph=1", "did you mean `depth`?"),
            ("x:depth=9", "whole number from 1 to 8"),
            ("x:risk=nan", "number from 0 to 1"),
            ("x:style=", "centre, edge"),
        ] {
            let message = resolve(text).unwrap_err().to_string();
            assert!(message.contains(cure), "{message}");
        }
    }
}
