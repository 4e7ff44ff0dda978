//! Finds the end of a run of literal text, and checks it on the way.

use pcl_diagnostics::{Code, TextRange};

use super::{Lexer, first_line};
use crate::escape::read_escape;
use crate::run;
use crate::token::starts_top_level_block;

/// What ends a run of literal text.
pub(super) enum Stop {
    Sequence,
    /// The closing quote or line, of this length.
    Close(usize),
    Unclosed,
}

impl Lexer<'_, '_> {
    /// The length of the text that comes next in a quoted string, and what ends it.
    #[inline(always)]
    pub(super) fn scan_quoted(&mut self) -> (usize, Stop) {
        let bytes = self.code.remainder().as_bytes();
        let mut at = 0;
        loop {
            at += run::quoted_text(&bytes[at..]);
            match bytes.get(at) {
                Some(b'"') => return (at, Stop::Close(1)),
                Some(b'\\') => at += self.escape_length(at),
                Some(b'{') if opens_sequence(&bytes[..at]) => return (at - 1, Stop::Sequence),
                Some(b'{') => at += 1,
                _ => return (at, Stop::Unclosed),
            }
        }
    }

    #[inline(never)]
    fn escape_length(&mut self, at: usize) -> usize {
        let rest = &self.code.remainder()[at..];
        if let Some((_, length)) = read_escape(rest) {
            return length;
        }
        let Some(escaped) = rest[1..].chars().next().filter(|char| !matches!(char, '\r' | '\n'))
        else {
            return 1;
        };
        let help = match escaped {
            'u' | 'U' => "name a character with `\\u` and 4 hex digits, or `\\U` and 8",
            '$' | '%' => "write `$${` or `%%{` for a plain `${` or `%{`",
            _ => {
                "write `\\\\` for a backslash; the others are `\\n`, `\\r`, `\\t`, `\\\"`, `\\u`, `\\U`"
            }
        };
        let length = 1 + escaped.len_utf8();
        let start = self.offset() + at as u32;
        let range = TextRange::new(start, start + length as u32);
        let message = format!("`\\{}` is not a valid escape here", escaped.escape_debug());
        let error = self.reporter.error(Code::InvalidEscape, message, range, "");
        self.reporter.report(error.help(help));
        length
    }

    /// The length of the text that comes next in a heredoc, and what ends it.
    pub(super) fn scan_heredoc(
        &mut self,
        open: TextRange,
        marker: &str,
        line_start: bool,
    ) -> (usize, Stop) {
        let rest = self.code.remainder();
        let unclosed = self.known_unclosed.contains(&open.start);
        let (mut at, mut line_start) = (0, line_start);
        loop {
            if line_start {
                let line = first_line(&rest[at..]);
                if line.trim() == marker && !line.contains('\r') {
                    return (at, Stop::Close(line.len()));
                }
                if unclosed && at > 0 && line.split(' ').next().is_some_and(starts_top_level_block)
                {
                    return (at - 1, Stop::Unclosed);
                }
            }
            let Some(plain) = memchr::memchr3(b'\n', b'\r', b'{', &rest.as_bytes()[at..]) else {
                return (rest.len(), Stop::Unclosed);
            };
            at += plain;
            match rest.as_bytes().split_at(at) {
                (before, [b'{', ..]) if opens_sequence(before) => return (at - 1, Stop::Sequence),
                (_, [b'\r', after @ ..]) if !after.starts_with(b"\n") => self.report_return(at),
                _ => {}
            }
            line_start = rest.as_bytes()[at] == b'\n';
            at += 1;
        }
    }

    fn report_return(&mut self, at: usize) {
        let start = self.offset() + at as u32;
        let message = "a carriage return must be followed by a line feed";
        let range = TextRange::new(start, start + 1);
        self.reporter.report(self.reporter.error(Code::UnexpectedToken, message, range, ""));
    }
}

/// Whether a `{` after `text` opens an interpolation or directive. Doubling the sign escapes it.
fn opens_sequence(text: &[u8]) -> bool {
    matches!(text, [.., b'$' | b'%']) && !matches!(text, [.., b'$', b'$'] | [.., b'%', b'%'])
}
