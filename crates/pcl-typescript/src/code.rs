//! JavaScript's syntax as pretty-printer documents. Parentheses go in only where they are needed.

mod js;

pub(crate) use js::Js;
use pretty::{Arena, DocAllocator, DocBuilder};

use crate::names::is_identifier;
use crate::text;

pub(crate) type Doc<'a> = DocBuilder<'a, Arena<'a>>;

pub(crate) const WIDTH: usize = 110;
pub(crate) const INDENT: isize = 4;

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
