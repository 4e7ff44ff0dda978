//! Splits text into tokens.
//!
//! Code is lexed by logos. A stack of open interpolations says which `}` returns to the text of a
//! string or heredoc. Quotes, heredocs and interpolations always come out properly nested.

mod scan;
mod template;

use logos::Logos;
use pcl_diagnostics::{Code, FileId, TextRange};
use unicode_id_start::{is_id_continue, is_id_start};

use self::template::Sequence;
use crate::brackets::{Newlines, Pairing};
use crate::report::Reporter;
use crate::token::{TokenKind, Tokens};
use crate::{Comment, room_for, run};

/// How often the text is lexed again because something unclosed ran over later lines.
const MAX_RETRIES: usize = 8;

/// Whether `text` can be written as a bare name.
pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && identifier_length(text) == text.len()
}

fn identifier_length(text: &str) -> usize {
    if text.starts_with(|char| char == '_' || is_id_start(char)) { tail_length(text) } else { 0 }
}

fn tail_length(text: &str) -> usize {
    text.find(|char| char != '-' && !is_id_continue(char)).unwrap_or(text.len())
}

/// What lexing a text yields.
pub(crate) struct Lexed<'t> {
    pub(crate) tokens: Tokens,
    pub(crate) reporter: Reporter<'t>,
    /// Whether each bracket has its partner.
    pub(crate) is_balanced: bool,
}

/// The tokens of `text`, in place of those in `memory`. [`Pairing::new`] says what `top` is.
pub(crate) fn lex(
    file: FileId,
    text: &str,
    top: Option<Newlines>,
    mut memory: Tokens,
) -> Lexed<'_> {
    let mut unclosed = Vec::new();
    loop {
        memory.reset(room_for(text.len() / 5));
        let mut lexer = Lexer::new(file, text, top, memory, &unclosed);
        lexer.run();
        let Lexer { tokens, reporter, pairing, runaway, .. } = lexer;
        match runaway {
            Some(start) if unclosed.len() < MAX_RETRIES => unclosed.push(start),
            _ => return Lexed { tokens, reporter, is_balanced: pairing.is_balanced() },
        }
        memory = tokens;
    }
}

struct Lexer<'t, 'u> {
    text: &'t str,
    code: logos::Lexer<'t, TokenKind>,
    tokens: Tokens,
    pairing: Pairing,
    reporter: Reporter<'t>,
    /// The open interpolations and directives, innermost last.
    sequences: Vec<Sequence<'t>>,
    /// The starts of heredocs and interpolations that an earlier run found unclosed.
    known_unclosed: &'u [u32],
    /// The start of the first other one that this run finds.
    runaway: Option<u32>,
}

impl<'t, 'u> Lexer<'t, 'u> {
    fn new(
        file: FileId,
        text: &'t str,
        top: Option<Newlines>,
        tokens: Tokens,
        known_unclosed: &'u [u32],
    ) -> Self {
        let mut code = TokenKind::lexer(text);
        if text.starts_with('\u{feff}') {
            code.bump('\u{feff}'.len_utf8());
        }
        let (pairing, reporter) = (Pairing::new(top), Reporter::new(file, text));
        Self {
            text,
            code,
            tokens,
            pairing,
            reporter,
            sequences: Vec::new(),
            known_unclosed,
            runaway: None,
        }
    }

    fn run(&mut self) {
        while let Some(kind) = self.next_start() {
            match kind.unwrap_or(TokenKind::Invalid) {
                TokenKind::Word => self.word(),
                TokenKind::Newline => self.newline(),
                TokenKind::OpenQuote => self.open_quote(),
                TokenKind::OpenHeredoc => self.open_heredoc(),
                TokenKind::LineComment => self.line_comment(),
                TokenKind::BlockComment => self.block_comment(),
                TokenKind::Invalid => self.unknown_character(),
                kind @ (TokenKind::OpenBrace | TokenKind::CloseBrace)
                    if self.sequences.is_empty() =>
                {
                    self.push(kind)
                }
                kind
                @ (TokenKind::OpenBrace | TokenKind::CloseBrace | TokenKind::CloseSequence) => {
                    self.brace(kind);
                }
                kind => self.push(kind),
            }
        }
        self.abandon_sequences(0, self.offset());
        self.push_at(TokenKind::End, TextRange::empty(self.offset()));
    }

    #[inline(always)]
    fn next_start(&mut self) -> Option<Result<TokenKind, ()>> {
        // Most tokens follow no blank or one, which the processor learns to foresee.
        match self.code.remainder().as_bytes() {
            [b' ', b'!'..=u8::MAX, ..] => self.code.bump(1),
            rest @ [b' ' | b'\t', ..] => self.code.bump(run::blanks(rest)),
            _ => {}
        }
        self.code.next()
    }

    /// The token that logos matched, with what has been added to it.
    fn range(&self) -> TextRange {
        let span = self.code.span();
        TextRange::new(span.start as u32, span.end as u32)
    }

    fn offset(&self) -> u32 {
        self.code.span().end as u32
    }

    #[inline(always)]
    fn push(&mut self, kind: TokenKind) {
        self.push_at(kind, self.range());
    }

    #[inline(always)]
    fn push_at(&mut self, kind: TokenKind, range: TextRange) {
        self.tokens.push_verbatim(kind, range);
        self.pairing.push(&mut self.tokens, self.text, kind, range);
    }

    /// Passes over `length` more bytes and returns their range.
    fn take(&mut self, length: usize) -> TextRange {
        let start = self.offset();
        self.code.bump(length);
        TextRange::new(start, self.offset())
    }

    /// What recovery may search for a closing quote: little enough to keep lexing linear.
    fn lookahead(&self) -> &'t str {
        let rest = self.code.remainder();
        &rest[..rest.floor_char_boundary(1024)]
    }

    fn word(&mut self) {
        self.code.bump(run::name(self.code.remainder().as_bytes()));
        if self.code.remainder().as_bytes().first().is_some_and(|byte| !byte.is_ascii()) {
            self.code.bump(tail_length(self.code.remainder()));
        }
        self.push(TokenKind::Word);
    }

    fn newline(&mut self) {
        if self.sequences.is_empty() || !self.end_line_in_sequence() {
            self.push(TokenKind::Newline);
        }
    }

    fn push_comment(&mut self, kind: TokenKind) {
        self.tokens.comments.push(Comment { range: self.range() });
        self.tokens.push_verbatim(kind, self.range());
    }

    fn line_comment(&mut self) {
        self.code.bump(first_line(self.code.remainder()).len());
        self.push_comment(TokenKind::LineComment);
        if self.code.remainder().is_empty() {
            self.check_line_endings();
        }
    }

    /// Where carriage returns alone end the lines, a comment would silently swallow the program.
    fn check_line_endings(&mut self) {
        if self.code.slice().trim_end().contains('\r') && !self.text.contains('\n') {
            let message = "this comment never ends, because the file's lines end in a lone CR";
            let marker = TextRange::new(self.range().start, self.range().start + 1);
            let error = self.reporter.error(Code::UnclosedDelimiter, message, marker, "");
            self.reporter.report(error.help("save the file with LF or CRLF line endings"));
        }
    }

    fn block_comment(&mut self) {
        let rest = self.code.remainder();
        let end = rest.find("*/");
        if end.is_none() {
            let message = "this comment is never closed";
            let error = self.reporter.error(Code::UnclosedDelimiter, message, self.range(), "");
            self.reporter.report(error.help("end it with `*/`"));
            self.tokens.runaway_ends.push(self.text.len() as u32);
            self.tokens.may_hide_items = true;
        }
        self.code.bump(end.map_or(rest.len(), |end| end + 2));
        self.push_comment(TokenKind::BlockComment);
    }

    #[cold]
    fn unknown_character(&mut self) {
        let (found, rest) = (self.code.slice(), self.lookahead());
        if is_identifier(found) {
            self.code.bump(tail_length(self.code.remainder()));
            return self.push(TokenKind::Word);
        }
        let closers: &[char] = match found {
            "'" => &['\''],
            "`" => &['`'],
            "‘" | "’" => &['‘', '’', '\''],
            "“" | "”" | "„" => &['“', '”', '"'],
            _ => return self.push(TokenKind::Invalid),
        };
        match rest.match_indices(|char| char == '\n' || closers.contains(&char)).next() {
            None | Some((_, "\n")) => self.push(TokenKind::Invalid),
            Some((at, closer)) => {
                self.code.bump(at + closer.len());
                self.push(TokenKind::ForeignString);
            }
        }
    }
}

/// `text` up to its first line break.
fn first_line(text: &str) -> &str {
    let Some(end) = memchr::memchr(b'\n', text.as_bytes()) else { return text };
    text[..end].strip_suffix('\r').unwrap_or(&text[..end])
}
