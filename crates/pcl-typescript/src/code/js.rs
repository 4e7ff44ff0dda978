//! Literals, functions and lines: the code that starts from no other expression.

use pretty::{Arena, DocAllocator};

use super::{Code, Doc, Indented, Item, Tightness, WIDTH, key};
use crate::names::is_identifier;
use crate::text;

/// Makes the expressions that start from no other.
#[derive(Clone, Copy)]
pub(crate) struct Js<'a>(pub(crate) &'a Arena<'a>);

impl<'a> Js<'a> {
    pub(crate) fn text(self, text: impl Into<String>) -> Doc<'a> {
        self.0.text(text.into())
    }

    /// A name, a dotted path or a keyword.
    pub(crate) fn name(self, name: impl Into<String>) -> Code<'a> {
        Code { is_path: true, ..Code::new(self.text(name), Tightness::Tight) }
    }

    pub(crate) fn string(self, value: &str) -> Code<'a> {
        Code::new(self.text(text::quoted(value)), Tightness::Tight)
    }

    pub(crate) fn number(self, value: &str) -> Code<'a> {
        Code::new(self.text(text::number(value)), Tightness::Unary)
    }

    /// A template literal of pieces that are escaped already.
    pub(crate) fn template(self, tag: &str, pieces: impl IntoIterator<Item = Doc<'a>>) -> Code<'a> {
        Code::new(self.text(tag) + "`" + self.0.concat(pieces) + "`", Tightness::Tight).hugging()
    }

    /// `${value}`, on one line unless it holds a line break of its own.
    pub(crate) fn placeholder(self, value: Code<'a>) -> Doc<'a> {
        self.text(format!("${{{}}}", value.doc.pretty(usize::MAX / 2)))
    }

    pub(crate) fn array(self, items: Vec<Item<'a>>, breaks: bool) -> Code<'a> {
        Code::new(self.list("[", items, "]", self.0.line_(), breaks), Tightness::Tight).hugging()
    }

    /// An array of values that opens and closes with them: `[{` and `}]`.
    pub(crate) fn tight_array(self, values: impl IntoIterator<Item = Code<'a>>) -> Code<'a> {
        Code::new(
            self.0.intersperse(values.into_iter().map(|value| value.doc), ", ").brackets(),
            Tightness::Tight,
        )
        .hugging()
    }

    pub(crate) fn object(self, items: Vec<Item<'a>>, breaks: bool) -> Code<'a> {
        Code::new(self.list("{", items, "}", self.0.line(), breaks), Tightness::Object).hugging()
    }

    /// `name: value`
    pub(crate) fn entry(self, name: &str, value: Code<'a>) -> Doc<'a> {
        if value.is_path
            && is_identifier(name)
            && value.doc.pretty(0).to_string() == name
            && !matches!(name, "null" | "true" | "false" | "this")
        {
            return value.doc;
        }
        // Written any other way, this key would set the prototype.
        let key = if name == "__proto__" { "[\"__proto__\"]".into() } else { key(name) };
        self.text(key) + ": " + value.doc
    }

    pub(crate) fn spread(self, value: Code<'a>) -> Code<'a> {
        Code::new(self.text("...") + value.at_least(Tightness::Object), Tightness::Loose)
    }

    pub(crate) fn prefixed(self, operator: &str, operand: Code<'a>) -> Code<'a> {
        Code::new(self.text(operator) + operand.at_least(Tightness::Tight), Tightness::Unary)
    }

    pub(crate) fn construct(
        self,
        class: impl AsRef<str>,
        args: impl IntoIterator<Item = Code<'a>>,
    ) -> Code<'a> {
        self.name(format!("new {}", class.as_ref())).call(args)
    }

    pub(crate) fn arrow(self, parameters: &[String], body: Code<'a>) -> Code<'a> {
        let head = match parameters {
            [only] if is_identifier(only) => self.text(only),
            _ => self.text(parameters.join(", ")).parens(),
        };
        let body = match body.tightness {
            Tightness::Object => self.0.space() + body.doc.parens(),
            _ if body.hugs || body.is_path => self.0.space() + body.doc,
            _ => (self.0.line() + body.doc).indented().group(),
        };
        Code::new(head + " =>" + body, Tightness::Loose).hugging()
    }

    /// An arrow function whose body moves to the next line if its own first line would not fit.
    pub(crate) fn roomy_arrow(self, parameters: &[String], body: Code<'a>) -> Code<'a> {
        let first_line =
            body.doc.pretty(usize::MAX / 2).to_string().lines().next().map_or(0, str::len);
        let head = format!("({}) =>", parameters.join(", "));
        let body = self.0.column(move |column| {
            let fits = column + first_line < WIDTH;
            if fits {
                self.0.space() + body.doc.clone()
            } else {
                (self.0.hardline() + body.doc.clone()).indented()
            }
            .into_doc()
        });
        Code::new(self.text(head) + body, Tightness::Loose).hugging()
    }

    /// The options of a call, which take lines of their own only if there are several.
    pub(crate) fn options(self, mut items: Vec<Item<'a>>) -> Option<Code<'a>> {
        match &items[..] {
            [] => None,
            [only] if only.above.is_empty() && only.beside.is_empty() => {
                items.pop().map(|only| self.tight_object(only.doc))
            }
            _ => Some(self.object(items, false)),
        }
    }

    /// An object of one entry that stays on its line.
    pub(crate) fn tight_object(self, entry: Doc<'a>) -> Code<'a> {
        Code::new(entry.enclose("{ ", " }"), Tightness::Object).hugging()
    }

    /// `{`, the lines indented, and `}`.
    pub(crate) fn block(self, lines: Doc<'a>) -> Doc<'a> {
        ((self.0.hardline() + lines).indented() + self.0.hardline()).braces()
    }

    /// Lines, where an empty one has no indentation.
    pub(crate) fn lines(self, lines: impl IntoIterator<Item = Option<Doc<'a>>>) -> Doc<'a> {
        let mut lines = lines.into_iter().skip_while(Option::is_none);
        let first = lines.next().flatten().unwrap_or_else(|| self.0.nil());
        let (mut doc, mut is_apart) = (first, false);
        for line in lines {
            if let Some(line) = line.clone() {
                doc = doc + if is_apart { "\n" } else { "" } + self.0.hardline() + line;
            }
            is_apart = line.is_none();
        }
        doc
    }

    /// `item` with `end` after it, between its comments. An empty line above it stays empty.
    pub(crate) fn commented(self, item: Item<'a>, end: Doc<'a>) -> Doc<'a> {
        let comment = |line: &String| (!line.is_empty()).then(|| self.text(line));
        let mut beside = item.beside.iter().filter_map(comment);
        let last = item.doc + end + beside.next().map(|first| self.0.space() + first);
        self.lines(item.above.iter().map(comment).chain([Some(last)]).chain(beside.map(Some)))
    }

    pub(super) fn list(
        self,
        open: &'a str,
        items: Vec<Item<'a>>,
        close: &'a str,
        edge: Doc<'a>,
        breaks: bool,
    ) -> Doc<'a> {
        let count = items.len();
        if count == 0 {
            return self.0.text(open) + close;
        }
        let breaks =
            breaks || items.iter().any(|item| !item.above.is_empty() || !item.beside.is_empty());
        let edge = if breaks { self.0.hardline() } else { edge };
        let comma = |at| {
            if at + 1 < count { self.text(",") } else { self.text(",").flat_alt(self.0.nil()) }
        };
        let items = items.into_iter().enumerate().map(|(at, item)| self.commented(item, comma(at)));
        (self.0.text(open)
            + (edge.clone() + self.0.intersperse(items, self.0.line())).indented()
            + edge
            + close)
            .group()
    }
}
