//! HCL native syntax, in which PCL is written.
//!
//! Text is split into tokens, its brackets are paired, and a grammar builds a [`SyntaxTree`].
//! No stage gives up: a mistake is reported once, and what surrounds it is still in the tree.
//!
//! ```
//! use pcl_diagnostics::FileId;
//! use pcl_syntax::{Item, parse};
//!
//! let text = "region = \"eu-west-1\"\n";
//! let parsed = parse(FileId(0), text);
//! let [Item::Attribute(region)] = &parsed.tree[parsed.tree.root().items] else { panic!() };
//! assert_eq!(&text[region.name], "region");
//! ```

mod brackets;
mod dump;
mod escape;
mod lexer;
mod parser;
mod report;
mod run;
mod token;
mod tree;

use std::mem::take;

use pcl_diagnostics::{Diagnostic, FileId};

use brackets::Newlines;
use lexer::Lexed;
pub use lexer::is_identifier;
use parser::Spare;
use report::Reporter;
use token::Tokens;
pub use token::{Token, TokenKind};
pub use tree::*;

/// How deep brackets, blocks, templates, conditionals, unary operators and splats may nest.
pub const MAX_NESTING: usize = 512;

/// A parsed file.
#[derive(Clone, Debug)]
pub struct Parse {
    /// Everything that could be understood.
    pub tree: SyntaxTree,
    /// The syntax errors, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// A parsed expression.
#[derive(Clone, Debug)]
pub struct ExpressionParse {
    /// The expression's nodes, under an empty root.
    pub tree: SyntaxTree,
    /// The expression.
    pub expr: ExprId,
    /// The syntax errors, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses a file, which must be shorter than 4 GiB.
pub fn parse(file: FileId, text: &str) -> Parse {
    let (tokens, reporter) = paired_tokens(file, text, Newlines::Kept, Tokens::default());
    let mut parsed = parser::file(&tokens, reporter);
    parsed.tree.comments = tokens.comments;
    parsed
}

/// Parses one expression, which may span lines. Ranges count from the start of `text`.
pub fn parse_expression(file: FileId, text: &str) -> ExpressionParse {
    let (tokens, reporter) = paired_tokens(file, text, Newlines::Ignored, Tokens::default());
    let mut parsed = parser::lone_expression(&tokens, reporter);
    parsed.tree.comments = tokens.comments;
    parsed
}

/// The tokens of a file that has no syntax errors, comments and line breaks included.
///
/// Only spaces, tabs and a byte order mark lie outside them.
pub fn tokenize(file: FileId, text: &str) -> Result<Vec<Token>, Vec<Diagnostic>> {
    Tokenizer::default().tokenize(file, text).map(Vec::from)
}

/// Does what [`tokenize`] does for file after file, in the same memory.
#[derive(Default)]
pub struct Tokenizer {
    tokens: Tokens,
    spare: Spare,
}

impl Tokenizer {
    /// See [`tokenize`].
    pub fn tokenize(&mut self, file: FileId, text: &str) -> Result<&[Token], Vec<Diagnostic>> {
        self.tokens.verbatim.get_or_insert_default();
        let (tokens, reporter) = paired_tokens(file, text, Newlines::Kept, take(&mut self.tokens));
        let diagnostics = parser::errors(&tokens, reporter, &mut self.spare);
        self.tokens = tokens;
        self.tokens.verbatim.as_deref().filter(|_| diagnostics.is_empty()).ok_or(diagnostics)
    }
}

/// Tokens in which every bracket has its partner and every line break means something.
fn paired_tokens(
    file: FileId,
    text: &str,
    top: Newlines,
    memory: Tokens,
) -> (Tokens, Reporter<'_>) {
    let lexed = lexer::lex(file, text, Some(top), memory);
    if lexed.is_balanced {
        return (lexed.tokens, lexed.reporter);
    }
    // Mending goes by the line breaks, some of which are gone by now.
    let Lexed { tokens, mut reporter, .. } = lexer::lex(file, text, None, lexed.tokens);
    let tokens = brackets::mend(tokens, &mut reporter);
    (brackets::drop_ignored_newlines(tokens, text, top), reporter)
}

/// A capacity for about `count` items. Small files share a few sizes, so that each gets the memory
/// that the last has freed and not fresh pages.
fn room_for(count: usize) -> usize {
    if count < 1 << 14 { count.max(64).next_power_of_two() } else { count }
}
