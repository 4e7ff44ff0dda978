//! Tokens, stored as one byte of kind each with their ranges beside them.

use logos::Logos;
use pcl_diagnostics::TextRange;
use strum::VariantArray;

use crate::Comment;

/// A piece of source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub range: TextRange,
}

macro_rules! token_kinds {
    ($($symbol:ident $text:literal,)* ; $($rest:tt)*) => {
        /// The kinds of [`Token`]. Keywords are words, since each is one only in its place.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Logos, VariantArray)]
        pub enum TokenKind {
            $(#[doc = concat!("`", $text, "`")] #[token($text)] $symbol,)*
            $($rest)*
        }
    };
}

// Where a pattern matches only a token's start, the lexer finds its end.
token_kinds! {
    OpenBrace "{", CloseBrace "}", OpenBracket "[", CloseBracket "]", OpenParen "(", CloseParen ")",
    Assign "=", Arrow "=>", Colon ":", DoubleColon "::", Comma ",", Dot ".", Ellipsis "...",
    Question "?", Bang "!", Plus "+", Minus "-", Star "*", Slash "/", Percent "%",
    And "&&", Or "||", Equal "==", NotEqual "!=",
    Less "<", LessOrEqual "<=", Greater ">", GreaterOrEqual ">=",
    ;
    /// A name or keyword.
    #[regex("[a-zA-Z_]")]
    Word,
    /// Digits, with any dots and exponents among them.
    #[regex(r"[0-9](\.*([0-9]|[eE][+-]?[0-9]))*")]
    Number,
    /// A whole quoted string that is only text.
    String,
    /// The quote that opens any other string.
    #[token("\"")]
    OpenQuote,
    /// The quote that closes it.
    CloseQuote,
    /// `<<MARKER` and the line break after it.
    #[token("<<")]
    OpenHeredoc,
    /// The line that ends a heredoc, without its line break.
    CloseHeredoc,
    /// Literal text in a string or heredoc.
    Text,
    /// `${` or `${~`
    OpenInterpolation,
    /// `%{` or `%{~`
    OpenDirective,
    /// The `}` or `~}` that ends an interpolation or directive.
    #[token("~}")]
    CloseSequence,
    /// A `#` or `//` comment, without its line break.
    #[token("#")]
    #[token("//")]
    LineComment,
    /// A `/* */` comment.
    #[token("/*")]
    BlockComment,
    /// A line feed, with any carriage return before it.
    #[regex(r"\r?\n")]
    Newline,
    /// Text in quotes that HCL does not know, such as `'a'`.
    ForeignString,
    /// A character that means nothing.
    Invalid,
    /// The end of the text.
    End,
}

impl TokenKind {
    /// Every kind, in the order of their values.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Whether it opens a bracket, string, heredoc, interpolation or directive.
    pub(crate) fn opens(self) -> bool {
        use TokenKind::*;
        matches!(self, OpenBrace | OpenBracket | OpenParen)
            || matches!(self, OpenQuote | OpenHeredoc | OpenInterpolation | OpenDirective)
    }

    /// Whether it closes one, or the text.
    pub(crate) fn closes(self) -> bool {
        use TokenKind::*;
        matches!(self, CloseBrace | CloseBracket | CloseParen)
            || matches!(self, CloseQuote | CloseHeredoc | CloseSequence | End)
    }

    pub(crate) fn starts_expression(self) -> bool {
        use TokenKind::*;
        matches!(self, Word | Number | String | OpenQuote | OpenHeredoc | ForeignString)
            || matches!(self, OpenBrace | OpenBracket | OpenParen | Minus | Bang)
    }
}

/// What the grammar reads. The last token is [`TokenKind::End`], and a run of line breaks is one
/// token. Any other empty token stands in for a missing one, which has been reported.
#[derive(Debug, Default)]
pub(crate) struct Tokens {
    pub(crate) kinds: Vec<TokenKind>,
    pub(crate) ranges: Vec<TextRange>,
    pub(crate) comments: Vec<Comment>,
    /// Every token as it was lexed, with comments and all line breaks, if that is asked for.
    pub(crate) verbatim: Option<Vec<Token>>,
    /// Where each unclosed string or comment ends, in order. They may have swallowed brackets.
    pub(crate) runaway_ends: Vec<u32>,
    /// Whether an unclosed bracket, heredoc or comment may have swallowed whole items.
    pub(crate) may_hide_items: bool,
}

impl Tokens {
    /// Forgets every token, and makes room for `count`.
    pub(crate) fn reset(&mut self, count: usize) {
        fn reset<T>(list: &mut Vec<T>, count: usize) {
            list.clear();
            if list.capacity() < count {
                // Growing would copy, and so touch, the whole of the old room.
                *list = Vec::with_capacity(count.max(4 * list.capacity()));
            }
        }
        reset(&mut self.kinds, count);
        reset(&mut self.ranges, count);
        self.verbatim.iter_mut().for_each(|verbatim| reset(verbatim, count));
        self.comments.clear();
        self.runaway_ends.clear();
        self.may_hide_items = false;
    }

    #[inline]
    pub(crate) fn push(&mut self, kind: TokenKind, range: TextRange) {
        self.kinds.push(kind);
        self.ranges.push(range);
    }

    #[inline]
    pub(crate) fn push_verbatim(&mut self, kind: TokenKind, range: TextRange) {
        if let Some(verbatim) = &mut self.verbatim {
            verbatim.push(Token { kind, range });
        }
    }

    /// The kind at `index`, which may lie past the end.
    #[inline]
    pub(crate) fn kind(&self, index: usize) -> TokenKind {
        self.kinds.get(index).copied().unwrap_or(TokenKind::End)
    }

    /// The first token from `start` on, outside nested brackets, that is wanted or closes.
    pub(crate) fn find(&self, start: usize, wanted: impl Fn(TokenKind) -> bool) -> usize {
        let mut depth = 0_usize;
        let found = self.kinds[start..].iter().position(|&kind| {
            if depth == 0 && (kind.closes() || wanted(kind)) {
                return true;
            }
            depth = depth + usize::from(kind.opens()) - usize::from(kind.closes());
            false
        });
        found.map_or(self.kinds.len() - 1, |offset| start + offset)
    }
}

/// The width of the blanks that start the line of `offset`.
pub(crate) fn indentation(text: &str, offset: u32) -> usize {
    let before = &text.as_bytes()[..offset as usize];
    let line = &before[memchr::memrchr(b'\n', before).map_or(0, |at| at + 1)..];
    let blanks = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
    blanks.map(|&byte| if byte == b'\t' { 4 } else { 1 }).sum()
}

/// Whether `word` starts one of PCL's top-level blocks. Only error recovery asks.
pub(crate) fn starts_top_level_block(word: &str) -> bool {
    matches!(word, "component" | "config" | "hook" | "output" | "read" | "resource")
}
