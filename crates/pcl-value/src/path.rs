//! Paths into values, written `rules.0.port`, `rules[0].port` or `tags["a.b"]`.

use std::fmt;
use std::str::FromStr;

use smol_str::SmolStr;

use crate::display::write_quoted;

/// A way into a value. The empty path is the whole value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub(crate) Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Text between dots: an index, `#`, a key, or a piece of a key that holds dots.
    Word(SmolStr),
    /// Text in brackets: a whole key or an index.
    Exact(SmolStr),
}

/// The text of a path is malformed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} at character {position} of the path")]
pub struct PathError {
    expected: &'static str,
    position: usize,
}

impl Step {
    /// The step to a key, in the plainest form that finds it.
    pub(crate) fn key(key: &SmolStr) -> Self {
        let special = |c: char| matches!(c, '.' | '[' | ']' | '"') || c.is_control();
        let plain = !key.is_empty() && !key.contains(special);
        if plain { Self::Word(key.clone()) } else { Self::Exact(key.clone()) }
    }

    pub(crate) fn text(&self) -> &SmolStr {
        let (Self::Word(text) | Self::Exact(text)) = self;
        text
    }
}

impl FromStr for Path {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let (mut steps, mut rest) = (Vec::new(), text);
        while !rest.is_empty() {
            let position = || text[..text.len() - rest.len()].chars().count() + 1;
            let (step, after) = next_step(rest, steps.is_empty())
                .map_err(|expected| PathError { expected, position: position() })?;
            steps.push(step);
            rest = after;
        }
        Ok(Self(steps))
    }
}

fn next_step(text: &str, first: bool) -> Result<(Step, &str), &'static str> {
    if let Some(inside) = text.strip_prefix('[') {
        return bracketed(inside).ok_or("an index or a quoted key in brackets");
    }
    let text = if first { text } else { text.strip_prefix('.').ok_or("`.` or `[`")? };
    let (word, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    Ok((Step::Word(word.into()), rest))
}

fn bracketed(text: &str) -> Option<(Step, &str)> {
    if !text.starts_with('"') {
        let (index, rest) = text.split_once(']')?;
        return Some((Step::Exact(index.into()), rest));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let key = strings.next()?.ok()?;
    Some((Step::Exact(key.into()), text[strings.byte_offset()..].strip_prefix(']')?))
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Word(word) => write!(f, "{}{word}", if position == 0 { "" } else { "." }),
            Step::Exact(key) => {
                f.write_str("[")?;
                write_quoted(f, key)?;
                f.write_str("]")
            }
        })
    }
}
