//! JavaScript's syntax as pretty-printer documents. Parentheses go in only where they are needed.

use pretty::{Arena, DocAllocator, DocBuilder};

use crate::names::is_identifier;
use crate::text;

pub(crate) type Doc<'a> = DocBuilder<'a, Arena<'a>>;

pub(crate) const WIDTH: usize = 110;
const INDENT: isize = 4;

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tightness {
    /// An arrow function or a conditional.
    Loose,
    /// An object literal, which is read as a block where it starts the body of a function.
    Object,
    /// `??`, which mixes with no other logical operator.
    Coalesce,
    Or,
    And,
    Equality,
    /// Also `as`.
    Comparison,
    Sum,
    Product,
    Unary,
    /// A call, a member or a literal.
    Tight,
}

/// An expression.
#[derive(Clone)]
pub(crate) struct Code<'a> {
    pub(crate) doc: Doc<'a>,
    tightness: Tightness,
    /// Whether it ends in brackets that can open on the line where it starts.
    hugs: bool,
    /// Whether it is a name or a chain of members, which is fine to repeat.
    pub(crate) is_path: bool,
}

/// One member of a literal, with the lines of its comments.
pub(crate) struct Item<'a> {
    pub(crate) doc: Doc<'a>,
    pub(crate) above: Vec<String>,
    pub(crate) beside: Vec<String>,
}

impl<'a> From<Doc<'a>> for Item<'a> {
    fn from(doc: Doc<'a>) -> Self {
        Self { doc, above: Vec::new(), beside: Vec::new() }
    }
}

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

    fn list(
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

impl<'a> Code<'a> {
    fn new(doc: Doc<'a>, tightness: Tightness) -> Self {
        Self { doc, tightness, hugs: false, is_path: false }
    }

    fn hugging(self) -> Self {
        Self { hugs: true, ..self }
    }

    fn js(&self) -> Js<'a> {
        Js(self.doc.0)
    }

    fn at_least(self, tightness: Tightness) -> Doc<'a> {
        if self.tightness < tightness { self.doc.parens() } else { self.doc }
    }

    fn above(self, tightness: Tightness) -> Doc<'a> {
        if self.tightness <= tightness { self.doc.parens() } else { self.doc }
    }

    fn suffixed(self, suffix: String) -> Self {
        let (hugs, is_path) = (self.hugs, self.is_path);
        Self {
            doc: self.at_least(Tightness::Tight) + suffix,
            tightness: Tightness::Tight,
            hugs,
            is_path,
        }
    }

    pub(crate) fn member(self, name: &str) -> Self {
        self.suffixed(if is_identifier(name) {
            format!(".{name}")
        } else {
            format!("[{}]", text::quoted(name))
        })
    }

    pub(crate) fn index(self, key: Self) -> Self {
        let hugs = self.hugs;
        Self {
            hugs,
            ..Self::new(self.at_least(Tightness::Tight) + key.doc.brackets(), Tightness::Tight)
        }
    }

    /// `value!`
    pub(crate) fn asserted(self) -> Self {
        self.suffixed("!".into())
    }

    pub(crate) fn cast(self, ty: &str) -> Self {
        Self::new(self.at_least(Tightness::Comparison) + format!(" as {ty}"), Tightness::Comparison)
    }

    pub(crate) fn call(self, args: impl IntoIterator<Item = Self>) -> Self {
        let (js, args): (_, Vec<_>) = (self.js(), args.into_iter().collect());
        let functions =
            args.iter().filter(|arg| arg.hugs && arg.tightness == Tightness::Loose).count();
        let hugs = functions < 2 && args.iter().any(|arg| arg.hugs);
        let args = if hugs || args.len() < 2 {
            js.0.intersperse(args.into_iter().map(|arg| arg.doc), ", ").parens()
        } else {
            js.list(
                "(",
                args.into_iter().map(|arg| arg.doc.into()).collect(),
                ")",
                js.0.line_(),
                false,
            )
        };
        Self {
            hugs: hugs || self.hugs,
            ..Self::new(self.at_least(Tightness::Tight) + args, Tightness::Tight)
        }
    }

    pub(crate) fn method(self, name: &str, args: impl IntoIterator<Item = Self>) -> Self {
        self.member(name).call(args)
    }

    /// Calls of methods with one argument each, on lines of their own if they do not fit on one.
    pub(crate) fn chain(self, calls: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let arena = self.js().0;
        let calls =
            calls.into_iter().map(|(name, arg)| arena.line_() + "." + name + arg.doc.parens());
        let doc = self.at_least(Tightness::Tight) + arena.concat(calls).indented().group();
        Self::new(doc, Tightness::Tight).hugging()
    }

    /// A run of operators of one tightness.
    pub(crate) fn operated(
        self,
        tightness: Tightness,
        rest: impl IntoIterator<Item = (&'a str, Self)>,
    ) -> Self {
        let arena = self.js().0;
        let operand = |operand: Self| {
            operand.above(if tightness == Tightness::Coalesce { Tightness::And } else { tightness })
        };
        let mut doc =
            if tightness == Tightness::Coalesce { operand(self) } else { self.at_least(tightness) };
        let mut tail = arena.nil();
        for (operator, right) in rest {
            match right.tightness {
                Tightness::Object | Tightness::Tight
                    if right.hugs && tightness == Tightness::Coalesce =>
                {
                    doc = doc + " " + operator + " " + right.doc
                }
                _ => tail = tail + " " + operator + arena.line() + operand(right),
            }
        }
        Self::new(doc + tail.indented().group(), tightness)
    }

    /// `self ?? fallback`
    pub(crate) fn or_else(self, fallback: Self) -> Self {
        self.operated(Tightness::Coalesce, [("??", fallback)])
    }

    /// `self ? then : otherwise`
    pub(crate) fn choose(self, then: Self, otherwise: Self) -> Self {
        let line = self.js().0.line();
        let branches =
            line.clone() + "? " + then.at_least(Tightness::Object) + line + ": " + otherwise.doc;
        Self::new((self.above(Tightness::Object) + branches.indented()).group(), Tightness::Loose)
    }
}

/// The name of a property where it is declared.
pub(crate) fn key(name: &str) -> String {
    if is_identifier(name) { name.into() } else { text::quoted(name) }
}

trait Indented {
    /// One level deeper, up to a limit: without one, the spaces of deep code grow with its square.
    fn indented(self) -> Self;
}

impl Indented for Doc<'_> {
    fn indented(self) -> Self {
        let (flat, nested) = (self.clone().into_doc(), self.clone().nest(INDENT).into_doc());
        self.0.nesting(move |depth| if depth < WIDTH { nested } else { flat })
    }
}
