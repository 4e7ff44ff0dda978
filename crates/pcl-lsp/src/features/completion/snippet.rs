//! Text to insert, with tab stops if the editor has them.

use pcl::syntax::is_identifier;
use pcl::types::{Constant, Ty, TyKind};

use crate::query::View;

pub(super) struct Snippet {
    /// With each stop as its default.
    plain: String,
    /// In the protocol's snippet syntax, unless the editor lacks that.
    marked: Option<String>,
    stops: usize,
}

impl Snippet {
    pub(super) fn new(view: &View) -> Self {
        Self {
            plain: String::new(),
            marked: view.workspace.client.has_snippets.then(String::new),
            stops: 0,
        }
    }

    pub(super) fn text(mut self, text: &str) -> Self {
        self.plain.push_str(text);
        self.marked = self.marked.map(|marked| marked + &escaped(text, &['$', '\\']));
        self
    }

    /// A place for the cursor, which holds `default` until that is typed over.
    pub(super) fn stop(mut self, default: &str) -> Self {
        self.stops += 1;
        self.plain.push_str(default);
        let stop = match default {
            "" => format!("${{{}}}", self.stops),
            _ => format!("${{{}:{}}}", self.stops, escaped(default, &['$', '\\', '}'])),
        };
        self.marked = self.marked.map(|marked| marked + &stop);
        self
    }

    /// `open`, a stop, and `close`.
    pub(super) fn around(self, open: &str, close: &str) -> Self {
        self.text(open).stop("").text(close)
    }

    /// A line `name = value` for each property, laid out as the formatter would.
    pub(super) fn properties(
        mut self,
        view: &View,
        properties: &[(&str, Ty)],
        indent: &str,
    ) -> Self {
        let width = properties.iter().map(|(name, _)| key(name).chars().count()).max().unwrap_or(0);
        for (at, &(name, ty)) in properties.iter().enumerate() {
            let start = if at == 0 { "" } else { "\n" };
            self = self.text(&format!("{start}{indent}{:width$} = ", key(name))).value(view, ty);
        }
        self
    }

    /// The simplest value of a type.
    fn value(self, view: &View, ty: Ty) -> Self {
        let first = view.types.members(&view.types.required(ty))[0];
        match view.types.kind(first) {
            TyKind::Bool => self.stop("false"),
            TyKind::Int | TyKind::Number => self.stop("0"),
            TyKind::String | TyKind::Id => self.around("\"", "\""),
            TyKind::Constant(value) => self.text(&literal(value)),
            TyKind::Enum(enumeration) => {
                self.stop(&enumeration.values().next().as_ref().map(literal).unwrap_or_default())
            }
            TyKind::List(_) | TyKind::Set(_) | TyKind::Tuple(_) => self.around("[", "]"),
            TyKind::Map(_) => self.around("{", "}"),
            _ if view.is_settable(first) => self.around("{", "}"),
            _ => self.stop("null"),
        }
    }

    pub(super) fn has_stops(&self) -> bool {
        self.stops > 0 && self.marked.is_some()
    }

    pub(super) fn finish(self) -> String {
        self.marked.filter(|_| self.stops > 0).unwrap_or(self.plain)
    }
}

fn escaped(text: &str, special: &[char]) -> String {
    text.chars()
        .flat_map(|char| special.contains(&char).then_some('\\').into_iter().chain([char]))
        .collect()
}

/// `text` as it is written between quotes.
pub(super) fn in_string(text: &str) -> String {
    let text = escaped(text, &['\\', '"']).replace('\n', "\\n").replace('\r', "\\r");
    text.replace("${", "$${").replace("%{", "%%{")
}

/// A constant as it is written.
pub(super) fn literal(value: &Constant) -> String {
    match value {
        Constant::String(text) => format!("\"{}\"", in_string(text)),
        Constant::Bool(_) | Constant::Number(_) => value.to_string(),
    }
}

/// A name as the key of an object.
pub(super) fn key(name: &str) -> String {
    // A first key `for` would start a loop.
    if is_identifier(name) && name != "for" {
        name.into()
    } else {
        literal(&Constant::String(name.into()))
    }
}
