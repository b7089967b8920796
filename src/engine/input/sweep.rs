//! Sweeps: `density:blunder=0|0.1|0.2` stands for one bot for each value.

use fogbench_games::{Result, bail, excerpt, split_outside_parentheses};

use crate::limits;
use crate::store::{Entrant, OutsideSettings};

/// One entrant for each combination of the values that `entrant` lists, with them in its label.
pub(super) fn expand(entrant: &Entrant) -> Result<Vec<Entrant>> {
    let expanded = match &entrant.outside {
        Some(outside) => sweep_params(entrant, outside),
        None => sweep_spec(entrant),
    };
    expanded.map_err(|error| error.within(format_args!("`{}`", excerpt(&entrant.label))))
}

/// One choice among the values of a sweep.
#[derive(Clone)]
struct Choice<T> {
    value: T,
    /// The `key=value` pairs that set it apart from the other choices.
    marks: Vec<String>,
}

impl<T> Choice<T> {
    fn only(value: T) -> Self {
        let marks = Vec::new();
        Self { value, marks }
    }

    fn label(&self, stem: &str) -> String {
        match self.marks.join(",") {
            marks if marks.is_empty() => stem.to_owned(),
            marks => format!("{stem}:{marks}"),
        }
    }
}

/// Every way to extend one of `choices` by one of `next`.
fn cross<T: Clone, U>(
    choices: &[Choice<T>],
    next: &[Choice<U>],
    extend: impl Fn(&mut T, &U),
) -> Result<Vec<Choice<T>>> {
    if choices.len() * next.len() > limits::BOTS {
        let most = limits::BOTS;
        bail!("the sweep makes more than the {most} bots that a game takes");
    }
    let pairs = choices
        .iter()
        .flat_map(|a| next.iter().map(move |b| (a, b)));
    let joined = pairs.map(|(choice, next)| {
        let mut choice = choice.clone();
        extend(&mut choice.value, &next.value);
        choice.marks.extend_from_slice(&next.marks);
        choice
    });
    Ok(joined.collect())
}

fn sweep_spec(entrant: &Entrant) -> Result<Vec<Entrant>> {
    // An overlong spec is left for the parser to refuse.
    if !entrant.spec.contains('|') || entrant.spec.len() > fogbench_games::SPEC_BYTES {
        return Ok(vec![entrant.clone()]);
    }
    let entrants = specs(&entrant.spec)?.into_iter().map(|choice| Entrant {
        label: match entrant.label == entrant.spec {
            true => choice.value.clone(),
            false => choice.label(&entrant.label),
        },
        spec: choice.value,
        ..entrant.clone()
    });
    Ok(entrants.collect())
}

/// The specs that `text` stands for. A malformed one stands for itself, for the parser to refuse.
fn specs(text: &str) -> Result<Vec<Choice<String>>> {
    let (name, options) = text.split_once(':').unwrap_or((text, ""));
    let options = split_outside_parentheses(options, ',').filter(|_| options.contains('|'));
    let mut choices = vec![Choice::only(text.to_owned())];
    for (at, option) in options.iter().flatten().enumerate() {
        if at == 0 {
            choices[0].value = name.to_owned();
        }
        choices = cross(&choices, &alternatives(option)?, |spec, option| {
            spec.push(if at == 0 { ':' } else { ',' });
            spec.push_str(option);
        })?;
    }
    Ok(choices)
}

/// The `key=value` pairs that one option stands for.
fn alternatives(option: &str) -> Result<Vec<Choice<String>>> {
    let Some((key, values)) = option.split_once('=').filter(|_| option.contains('|')) else {
        return Ok(vec![Choice::only(option.to_owned())]);
    };
    let (key, mut pairs) = (key.trim(), Vec::new());
    for value in split_outside_parentheses(values, '|').unwrap_or_else(|| vec![values]) {
        let value = value.trim();
        match in_parentheses(value) {
            Some(nested) => {
                let nested = specs(nested)?.into_iter();
                pairs.extend(nested.map(|spec| format!("{key}=({})", spec.value)));
            }
            None => pairs.push(format!("{key}={value}")),
        }
    }
    let marked = pairs.into_iter().map(|pair| Choice {
        marks: vec![pair.clone()],
        value: pair,
    });
    Ok(marked.collect())
}

fn sweep_params(entrant: &Entrant, outside: &OutsideSettings) -> Result<Vec<Entrant>> {
    let mut choices = vec![Choice::only(outside.clone())];
    for (key, value) in &outside.params {
        if let Some(text) = value.as_str() {
            choices = cross(&choices, &param_values(key, text), |outside, value| {
                outside.params.insert(key.clone(), value.clone());
            })?;
        }
    }
    let labelled = choices.into_iter().map(|choice| Entrant {
        label: choice.label(&entrant.label),
        outside: Some(choice.value),
        ..entrant.clone()
    });
    Ok(labelled.collect())
}

/// The values that a text among the `params` stands for. In it `\|` is a plain bar.
fn param_values(key: &str, text: &str) -> Vec<Choice<toml::Value>> {
    let mut parts: Vec<String> = Vec::new();
    for piece in text.split('|') {
        match parts.last_mut() {
            Some(part) if part.ends_with('\\') => {
                part.pop();
                part.extend(["|", piece]);
            }
            _ => parts.push(piece.to_owned()),
        }
    }
    if let [plain] = &parts[..] {
        return vec![Choice::only(plain.as_str().into())];
    }
    let choice = |part: &str| Choice {
        value: typed(part),
        marks: vec![format!("{key}={part}")],
    };
    parts.iter().map(|part| choice(part.trim())).collect()
}

/// What `text` holds, if it stands in parentheses.
pub(super) fn in_parentheses(text: &str) -> Option<&str> {
    text.trim().strip_prefix('(')?.strip_suffix(')')
}

/// A number or a truth value if `text` spells one, and else the text.
pub(super) fn typed(text: &str) -> toml::Value {
    let whole = text.parse().ok().map(toml::Value::Integer);
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    whole
        .or(number.map(toml::Value::Float))
        .or(text.parse().ok().map(toml::Value::Boolean))
        .unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swept(label: &str, spec: &str) -> Vec<String> {
        let entrants = expand(&Entrant::labelled(label, spec)).unwrap();
        let shown = entrants.iter().map(|e| format!("{} {}", e.label, e.spec));
        shown.collect()
    }

    #[test]
    fn each_combination_is_a_bot_with_its_values_in_the_label() {
        assert_eq!(swept("x:a=1|2", "x:a=1|2"), ["x:a=1 x:a=1", "x:a=2 x:a=2"]);
        assert_eq!(
            swept("m", "x:a=1|2,b=3,c=p | q"),
            [
                "m:a=1,c=p x:a=1,b=3,c=p",
                "m:a=1,c=q x:a=1,b=3,c=q",
                "m:a=2,c=p x:a=2,b=3,c=p",
                "m:a=2,c=q x:a=2,b=3,c=q"
            ]
        );
        assert_eq!(
            swept("m", "x:hider=u|(v:a=1|2,b=3)"),
            [
                "m:hider=u x:hider=u",
                "m:hider=(v:a=1,b=3) x:hider=(v:a=1,b=3)",
                "m:hider=(v:a=2,b=3) x:hider=(v:a=2,b=3)"
            ]
        );
        assert_eq!(swept("m", "exec:sh -c 'a=1|b'"), ["m exec:sh -c 'a=1|b'"]);
    }

    #[test]
    fn params_sweep_with_their_types() {
        let entrant = r"label = 'm'
            spec = 'exec:bot'
            params = { a = '1|0.5|true|deep', b = 'x\|y', c = ['p|q'] }";
        let entrant: Entrant = toml::from_str(entrant).unwrap();
        let entrants = expand(&entrant).unwrap();
        let labels: Vec<&str> = entrants.iter().map(|e| e.label.as_str()).collect();
        assert_eq!(labels, ["m:a=1", "m:a=0.5", "m:a=true", "m:a=deep"]);
        for (entrant, a) in entrants.iter().zip(["1", "0.5", "true", "\"deep\""]) {
            let json = serde_json::to_string(&entrant.outside.as_ref().unwrap().params).unwrap();
            assert_eq!(json, format!(r#"{{"a":{a},"b":"x|y","c":["p|q"]}}"#));
        }
    }

    #[test]
    fn a_huge_sweep_is_refused_before_it_is_built() {
        let options: Vec<String> = (0..60).map(|key| format!("k{key}=1|2")).collect();
        let entrant = Entrant::unlabelled(&format!("x:{}", options.join(",")));
        assert!(
            expand(&entrant)
                .unwrap_err()
                .to_string()
                .contains("100 bots")
        );
    }
}
