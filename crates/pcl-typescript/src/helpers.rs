//! The functions that keep PCL's meaning where JavaScript's differs. A project gets those it uses.

use crate::imports::Needs;

/// The name of their file, without `.ts`.
pub(crate) const MODULE: &str = "helpers";

/// A paragraph of imports, and then one paragraph per function.
const SOURCE: &str = include_str!("helpers.ts");

macro_rules! helpers {
    ($($variant:ident = $name:literal,)*) => {
        /// A function of `helpers.ts`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Helper { $($variant,)* }

        impl Helper {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

helpers! {
    AsBoolean = "asBoolean",
    AsNumber = "asNumber",
    AsString = "asString",
    At = "at",
    Attempt = "attempt",
    Can = "can",
    Conform = "conform",
    Distinct = "distinct",
    Element = "element",
    Entries = "entries",
    Equals = "equals",
    FromBase64 = "fromBase64",
    Group = "group",
    Instances = "instances",
    Length = "length",
    Lookup = "lookup",
    MapValues = "mapValues",
    MimeType = "mimeType",
    NotImplemented = "notImplemented",
    OfType = "ofType",
    ParseConfig = "parseConfig",
    Present = "present",
    Range = "range",
    Recover = "recover",
    ResourcesIn = "resourcesIn",
    RunCommand = "runCommand",
    SingleOrNone = "singleOrNone",
    Split = "split",
    ToJson = "toJSON",
    ToList = "toList",
    ToMap = "toMap",
}

impl Helper {
    fn source(self) -> &'static str {
        SOURCE
            .split("\n\n")
            .find(|paragraph| mentions(paragraph, &format!("export function {}", self.name())))
            .unwrap_or_default()
            .trim_end()
    }
}

/// The text of the file, if any helper is needed. It adds the helpers that those call.
pub(crate) fn module(needs: &mut Needs) -> Option<String> {
    let mut pending: Vec<_> = needs.helpers.iter().copied().collect();
    while let Some(source) = pending.pop().map(Helper::source) {
        pending.extend(
            Helper::ALL
                .iter()
                .filter(|helper| mentions(source, helper.name()) && needs.helpers.insert(**helper)),
        );
    }
    let functions =
        needs.helpers.iter().map(|helper| helper.source()).collect::<Vec<_>>().join("\n\n");
    let is_used = |import: &&str| {
        import.split(' ').nth(3).is_some_and(|name| functions.contains(&format!("{name}.")))
    };
    let imports: String = SOURCE
        .lines()
        .take_while(|line| !line.is_empty())
        .filter(is_used)
        .map(|line| format!("{line}\n"))
        .collect();
    (!functions.is_empty()).then(|| format!("{imports}\n{functions}\n").trim_start().into())
}

/// Whether `source` has `name` before a `(` or `<`, and not as the end of another name or a member.
fn mentions(source: &str, name: &str) -> bool {
    source.match_indices(name).any(|(at, _)| {
        source[at + name.len()..].starts_with(['(', '<'])
            && !source[..at].ends_with(|last: char| last == '.' || last.is_alphanumeric())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_and_the_source_list_the_same_functions() {
        let listed: Vec<_> = Helper::ALL.iter().map(|helper| helper.source()).collect();
        assert_eq!(listed, SOURCE.trim_end().split("\n\n").skip(1).collect::<Vec<_>>());
    }
}
