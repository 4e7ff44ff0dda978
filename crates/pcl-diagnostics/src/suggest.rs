//! Finds the name that was meant.

use std::iter::zip;

use crate::{Applicability, Diagnostic, Fix, Span};

/// A known name that is close to a written one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion<'a> {
    /// The known name.
    pub name: &'a str,
    /// Certain if it is the only name that differs in nothing but case and separators.
    pub applicability: Applicability,
    /// Another name that is just as close.
    pub rival: Option<&'a str>,
}

impl<'a> Suggestion<'a> {
    /// The suggestion of `name` alone.
    pub fn new(name: &'a str, applicability: Applicability) -> Self {
        Self { name, applicability, rival: None }
    }
}

/// The candidate closest to `written`, if any is close. The order of candidates does not matter.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<Suggestion<'a>> {
    let wanted: Vec<u8> = folded(written).collect();
    let mut scratch = Vec::new();
    let mut close: Vec<(usize, &str)> = Vec::new();
    let mut least = usize::MAX;
    for name in candidates.into_iter().filter(|&name| name != written) {
        scratch.clear();
        scratch.extend(folded(name));
        if let Some(cost) = cost(&wanted, &scratch, least) {
            least = least.min(cost);
            close.push((cost, name));
        }
    }
    close.sort_unstable();
    close.dedup();
    let &(_, name) = close.first()?;
    let rival = close.get(1).filter(|&&(cost, _)| cost == least).map(|&(_, name)| name);
    let is_certain = least == 0 && rival.is_none();
    let applicability = if is_certain { Applicability::Certain } else { Applicability::Guess };
    Some(Suggestion { name, applicability, rival })
}

/// The number of edits that turn one name into the other.
pub fn distance(a: &str, b: &str) -> usize {
    strsim::levenshtein(a, b)
}

impl Diagnostic {
    /// Offers `suggestion`, if there is one, as the help and as a fix that replaces `span`.
    #[must_use]
    pub fn suggest(self, span: Span, suggestion: Option<Suggestion<'_>>) -> Self {
        let Some(Suggestion { name, applicability, rival }) = suggestion else { return self };
        let or = rival.map(|rival| format!(" or `{rival}`")).unwrap_or_default();
        let fixes =
            [name].into_iter().chain(rival).map(|name| Fix::replace(span, name, applicability));
        fixes.fold(self.help(format!("did you mean `{name}`{or}?")), Self::fix)
    }
}

/// A name without what sets `camelCase`, `snake_case` and `kebab-case` apart.
pub fn folded(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !matches!(byte, b'_' | b'-')).map(|byte| byte.to_ascii_lowercase())
}

/// Names longer than this are never typed by hand, and comparing them is quadratic.
const LONGEST_NAME: usize = 256;

/// How far apart two folded names are: 0 if equal, 1 for singular and plural, more for typos.
/// A typo that would cost more than `most` is not worked out.
fn cost(written: &[u8], known: &[u8], most: usize) -> Option<usize> {
    if written == known {
        return Some(0);
    }
    if is_plural_of(written, known) || is_plural_of(known, written) {
        return Some(1);
    }
    let most_edits = most.checked_sub(1).filter(|&edits| edits > 0)?;
    let longer = written.len().max(known.len());
    let budget = match longer {
        _ if written.starts_with(known) && known.len() > 1 => 2.max(longer / 3).min(3),
        0..=2 => usize::from(longer == 2 && letters_apart(written, known) == 0),
        3..=5 => 1,
        6..=9 => 2,
        _ => 3,
    };
    let budget = budget.min(most_edits);
    let (written, known) = differing_parts(written, known);
    if longer > LONGEST_NAME
        || written.len().abs_diff(known.len()) > budget
        || letters_apart(written, known) > budget
    {
        return None;
    }
    let distance = strsim::generic_damerau_levenshtein(written, known);
    (distance <= budget).then_some(distance + 1)
}

/// Two names without the start and the end that they share, which no edit touches.
fn differing_parts<'a>(a: &'a [u8], b: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let start = zip(a, b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = zip(a.iter().rev(), b.iter().rev()).take_while(|(x, y)| x == y).count();
    (&a[..a.len() - end], &b[..b.len() - end])
}

fn is_plural_of(plural: &[u8], singular: &[u8]) -> bool {
    matches!(plural.strip_prefix(singular), Some(b"s" | b"es"))
        || plural.strip_suffix(b"ies").is_some_and(|stem| singular.strip_suffix(b"y") == Some(stem))
}

/// A lower bound on the edit distance that takes linear time, and rules out nearly every name.
fn letters_apart(a: &[u8], b: &[u8]) -> usize {
    let mut surplus = [0i16; 64];
    a.iter().for_each(|&byte| surplus[usize::from(byte) % 64] += 1);
    b.iter().for_each(|&byte| surplus[usize::from(byte) % 64] -= 1);
    let unmatched: usize = surplus.iter().map(|count| usize::from(count.unsigned_abs())).sum();
    (unmatched + a.len().abs_diff(b.len())) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(written: &str, known: &[&'static str]) -> Option<(&'static str, Applicability)> {
        closest(written, known.iter().copied()).map(|found| (found.name, found.applicability))
    }

    #[test]
    fn only_a_single_respelling_is_certain() {
        let certain = Some(("forceDestroy", Applicability::Certain));
        assert_eq!(meant("force_destroy", &["forceDestroys", "forceDestroy"]), certain);
        assert_eq!(meant("a_b", &["ab", "aB"]), Some(("aB", Applicability::Guess)));
    }

    #[test]
    fn plurals_and_typos_are_guesses() {
        assert_eq!(
            meant("policy", &["police", "policies"]),
            Some(("policies", Applicability::Guess))
        );
        assert_eq!(meant("widht", &["weight", "width"]), Some(("width", Applicability::Guess)));
    }

    #[test]
    fn the_closest_and_its_rival_are_found_in_any_order() {
        let mut known = ["server123Name", "server21Name", "server345Name", "server9Name"];
        for _ in 0..known.len() {
            known.rotate_left(1);
            let found = closest("server12Name", known).unwrap();
            assert_eq!((found.name, found.rival), ("server123Name", Some("server21Name")));
        }
    }

    #[test]
    fn distant_names_are_not_offered() {
        assert_eq!(meant("a", &["b"]), None);
        assert_eq!(meant("bucket", &["region"]), None);
    }
}
