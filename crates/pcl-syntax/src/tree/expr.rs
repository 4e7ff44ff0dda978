//! Expressions. Operator runs and traversals are flat lists, so only nesting makes a tree deep.

use pcl_diagnostics::TextRange;

use crate::{Id, List, TemplatePart, Text};

/// The id of an [`Expr`].
pub type ExprId = Id<Expr>;

/// An expression and its place.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    /// The whole expression, with its quotes or brackets.
    pub range: TextRange,
    /// What it is.
    pub kind: ExprKind,
}

/// The forms of an [`Expr`].
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// Something missing or malformed, which has been reported.
    Error,
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// Digits with an optional fraction and exponent, under the range. A sign is an operator.
    Number,
    /// A quoted string or heredoc that is only text.
    String(Text),
    /// `"${value}"` and nothing else, which yields the value itself and not a string.
    LoneInterpolation(ExprId),
    /// Any other quoted string or heredoc.
    Template(List<TemplatePart>),
    /// A variable, whose name is under the range.
    Name,
    /// `[a, b]`
    Tuple(List<ExprId>),
    /// `{ a = 1 }`
    Object(Object),
    /// `(value)`
    Paren(ExprId),
    /// `-value` or `!value`
    Unary(UnaryOp, ExprId),
    /// `a + b - c`: operators of one precedence, applied from left to right.
    Binary {
        /// The leftmost operand.
        first: ExprId,
        /// The others, at least one.
        rest: List<Operation>,
    },
    /// `condition ? then : otherwise`
    Conditional {
        /// What decides.
        condition: ExprId,
        /// The value when it is true.
        then: ExprId,
        /// The value when it is false.
        otherwise: ExprId,
    },
    /// `[for ..]` or `{for ..}`
    For(Id<For>),
    /// `name(a, b)`
    Call(Call),
    /// `base.a[0][*].b`
    Traversal {
        /// What is read from.
        base: ExprId,
        /// The steps, at least one.
        steps: List<Step>,
    },
}

/// `{ a = 1 }`
#[derive(Clone, Copy, Debug)]
pub struct Object {
    /// The entries.
    pub items: List<ObjectItem>,
    /// Whether a syntax error may have hidden an entry, so that what seems missing may not be.
    pub broken: bool,
}

/// `key = value` or `key : value`
#[derive(Clone, Copy, Debug)]
pub struct ObjectItem {
    /// The key.
    pub key: ObjectKey,
    /// The value.
    pub value: ExprId,
    /// Whether the key stands alone. It may be half typed, so says nothing yet.
    pub key_only: bool,
}

/// The key of an [`ObjectItem`].
#[derive(Clone, Copy, Debug)]
pub enum ObjectKey {
    /// A bare word, which stands for itself, `null` and `true` included.
    Word(TextRange),
    /// Anything else, which is evaluated.
    Expr(ExprId),
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// `-`
    Negate,
    /// `!`
    Not,
}

impl UnaryOp {
    /// The operator as it is written.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Not => "!",
        }
    }
}

/// An operator and its right operand.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    /// The operator.
    pub op: BinaryOp,
    /// Where it is written.
    pub op_range: TextRange,
    /// The right operand.
    pub operand: ExprId,
}

macro_rules! binary_ops {
    ($($variant:ident $symbol:literal $precedence:literal,)*) => {
        /// An operator with two operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum BinaryOp {
            $(#[doc = concat!("`", $symbol, "`")] $variant,)*
        }

        impl BinaryOp {
            /// The operator as it is written.
            pub const fn symbol(self) -> &'static str {
                match self { $(Self::$variant => $symbol,)* }
            }

            /// How tightly it binds, from 1 for `||` to 6 for `*`.
            pub const fn precedence(self) -> u8 {
                match self { $(Self::$variant => $precedence,)* }
            }
        }
    };
}

binary_ops! {
    Or "||" 1,
    And "&&" 2,
    Equal "==" 3,
    NotEqual "!=" 3,
    Less "<" 4,
    LessOrEqual "<=" 4,
    Greater ">" 4,
    GreaterOrEqual ">=" 4,
    Add "+" 5,
    Subtract "-" 5,
    Multiply "*" 6,
    Divide "/" 6,
    Modulo "%" 6,
}

/// `[for k, v in collection : value if condition]`, or with `key => value` in braces.
#[derive(Clone, Copy, Debug)]
pub struct For {
    /// The first of two variables.
    pub key_variable: Option<TextRange>,
    /// The last variable.
    pub value_variable: TextRange,
    /// What is iterated.
    pub collection: ExprId,
    /// The key of each entry. It is there if and only if the result is an object.
    pub key: Option<ExprId>,
    /// Each element.
    pub value: ExprId,
    /// Whether `...` gathers the values of equal keys.
    pub grouped: bool,
    /// The `if` clause.
    pub condition: Option<ExprId>,
}

/// `name(a, b)`
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The function's name, with any `namespace::`.
    pub name: TextRange,
    /// The arguments. If a syntax error may have hidden some, one of them is an error.
    pub args: List<ExprId>,
    /// Whether `...` spreads the last argument.
    pub expand_last: bool,
}

/// One step of a traversal.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The step, with its dot or brackets and, for a splat, the steps that it holds.
    pub range: TextRange,
    /// What it is.
    pub kind: StepKind,
}

/// The forms of a [`Step`].
#[derive(Clone, Copy, Debug)]
pub enum StepKind {
    /// `.name`, or a dot with no name yet.
    Attribute(Option<TextRange>),
    /// `.0`, which means `[0]`. The expression is a number.
    LegacyIndex(ExprId),
    /// `[key]`
    Index(ExprId),
    /// `[*]` or `.*`
    Splat {
        /// The steps applied to each element: all that follow `[*]`, or the `.name` and `.0`
        /// steps that follow `.*`. Steps after these apply to the resulting list.
        each: List<Step>,
        /// Whether it is written `.*`.
        legacy: bool,
    },
}
