//! The lexer's modes for quoted strings and heredocs.

use pcl_diagnostics::{Code, Diagnostic, TextRange};

use super::scan::Stop;
use super::{Lexer, first_line, identifier_length};
use crate::token::TokenKind;

/// An open string or heredoc.
#[derive(Clone, Copy)]
pub(super) struct Template<'t> {
    open: TextRange,
    /// The word that ends a heredoc.
    marker: Option<&'t str>,
    /// The start of its first interpolation that a line break seems to have cut short.
    suspect: Option<u32>,
}

/// An open `${` or `%{`.
#[derive(Clone, Copy)]
pub(super) struct Sequence<'t> {
    template: Template<'t>,
    open: TextRange,
    /// How many `{` are open in it.
    braces: u32,
    spans_lines: bool,
}

impl<'t> Lexer<'t, '_> {
    #[inline(always)]
    pub(super) fn open_quote(&mut self) {
        let open = self.range();
        let (length, stop) = self.scan_quoted();
        if let Stop::Close(quote) = stop {
            self.code.bump(length + quote);
            return self.push(TokenKind::String);
        }
        self.push_at(TokenKind::OpenQuote, open);
        self.push_text(Template { open, marker: None, suspect: None }, length, stop);
    }

    pub(super) fn open_heredoc(&mut self) {
        // Other languages' headers, such as `<<'EOT'`, are read too, to make them one error.
        let rest = self.code.remainder();
        let named = rest.trim_start_matches(['-', '~', ' ', '"', '\'']);
        let (marker, after) = named.split_at(identifier_length(named));
        let line_end = after.trim_start_matches([' ', '\t', '"', '\'']);
        let body = line_end.strip_prefix('\n').or_else(|| line_end.strip_prefix("\r\n"));
        let Some(body) = body.filter(|_| !marker.is_empty()) else {
            return self.push(TokenKind::Invalid);
        };
        let header = &rest[..rest.len() - line_end.len()];
        let open = TextRange::new(self.range().start, self.offset() + header.len() as u32);
        if header.strip_prefix('-').unwrap_or(header) != marker {
            let message = "a heredoc starts with `<<` or `<<-`, a bare word and a line break";
            let error = self.reporter.error(Code::UnexpectedToken, message, open, "");
            self.reporter.report(error.help(format!("write `<<{marker}` with nothing after it")));
        }
        self.code.bump(rest.len() - body.len());
        self.push(TokenKind::OpenHeredoc);
        self.resume(Template { open, marker: Some(marker), suspect: None }, true);
    }

    pub(super) fn brace(&mut self, kind: TokenKind) {
        match (self.sequences.last_mut(), kind) {
            (Some(sequence), TokenKind::OpenBrace) => sequence.braces += 1,
            (Some(&mut Sequence { braces: 0, template, .. }), _) => {
                self.sequences.pop();
                self.push(TokenKind::CloseSequence);
                return self.resume(template, false);
            }
            (_, TokenKind::CloseSequence) => return self.push(TokenKind::Invalid),
            (Some(sequence), _) => sequence.braces -= 1,
            (None, _) => {}
        }
        self.push(kind);
    }

    /// Handles a line break in an interpolation, and says whether a heredoc took it as text.
    pub(super) fn end_line_in_sequence(&mut self) -> bool {
        use TokenKind::{Comma, OpenBracket, OpenParen};
        let goes_on = matches!(self.tokens.kinds.last(), Some(OpenParen | OpenBracket | Comma));
        let first = self.first_sequence_of_line();
        let known = |sequence: &Sequence| self.known_unclosed.contains(&sequence.open.start);
        if self.sequences[first..].iter().any(known) {
            let heredoc = self.abandon_sequences(first, self.range().start);
            return heredoc.map(|heredoc| self.resume(heredoc, true)).is_some();
        }
        for sequence in &mut self.sequences[first..] {
            sequence.spans_lines = true;
            if !goes_on {
                sequence.template.suspect.get_or_insert(sequence.open.start);
            }
        }
        false
    }

    fn first_sequence_of_line(&self) -> usize {
        self.sequences.iter().rposition(|sequence| sequence.spans_lines).map_or(0, |at| at + 1)
    }

    /// Closes the sequences from `first` on, and their strings, at `offset`.
    /// Returns the heredoc that goes on, if the outermost is in one and text remains.
    pub(super) fn abandon_sequences(&mut self, first: usize, offset: u32) -> Option<Template<'t>> {
        let outermost = *self.sequences.get(first)?;
        let opener = &self.text[outermost.open];
        let message = format!("this `{opener}` is never closed");
        let help = format!("close it with `}}`, or write `{0}{0}{{` for plain text", &opener[..1]);
        let error = self.reporter.error(Code::UnclosedDelimiter, message, outermost.open, "");
        self.reporter.report(error.help(help));
        self.tokens.runaway_ends.push(offset);
        if outermost.spans_lines {
            self.runaway.get_or_insert(outermost.template.suspect.unwrap_or(outermost.open.start));
        }
        while self.sequences.len() > first {
            let template = self.sequences.pop()?.template;
            self.push_at(TokenKind::CloseSequence, TextRange::empty(offset));
            let text_remains = (offset as usize) < self.text.len();
            if self.sequences.len() == first && template.marker.is_some() && text_remains {
                return Some(template);
            }
            self.close(template, TextRange::empty(offset));
        }
        None
    }

    /// Lexes text up to the next interpolation or the end of `template`.
    fn resume(&mut self, template: Template<'t>, at_line_start: bool) {
        let (length, stop) = match template.marker {
            Some(marker) => self.scan_heredoc(template.open, marker, at_line_start),
            None => self.scan_quoted(),
        };
        self.push_text(template, length, stop);
    }

    fn push_text(&mut self, template: Template<'t>, length: usize, stop: Stop) {
        if length > 0 {
            let text = self.take(length);
            self.push_at(TokenKind::Text, text);
        }
        match stop {
            Stop::Sequence => self.open_sequence(template),
            Stop::Close(length) => {
                let range = self.take(length);
                self.close(template, range);
            }
            Stop::Unclosed => self.leave_unclosed(template),
        }
    }

    fn open_sequence(&mut self, template: Template<'t>) {
        let rest = self.code.remainder();
        let open = self.take(if rest[2..].starts_with('~') { 3 } else { 2 });
        let directive = rest.starts_with('%');
        let kind = if directive { TokenKind::OpenDirective } else { TokenKind::OpenInterpolation };
        self.push_at(kind, open);
        self.sequences.push(Sequence { template, open, braces: 0, spans_lines: false });
    }

    fn close(&mut self, template: Template<'t>, range: TextRange) {
        let heredoc = template.marker.is_some();
        let kind = if heredoc { TokenKind::CloseHeredoc } else { TokenKind::CloseQuote };
        self.push_at(kind, range);
    }

    #[cold]
    fn leave_unclosed(&mut self, template: Template<'t>) {
        if template.marker.is_none() && self.sequences.is_empty() && template.suspect.is_none() {
            self.take_broken_string(template.open);
        }
        let end = self.offset();
        self.close(template, TextRange::empty(end));
        self.tokens.runaway_ends.push(end);
        if let Some(marker) = template.marker {
            self.tokens.may_hide_items = true;
            if !self.known_unclosed.contains(&template.open.start) {
                self.runaway.get_or_insert(template.suspect.unwrap_or(template.open.start));
            }
            let message = "this heredoc is never closed";
            let error = self.reporter.error(Code::UnclosedString, message, template.open, "");
            let help = format!("end it with a line that holds only `{marker}`");
            return self.reporter.report(error.help(help));
        }
        self.runaway = self.runaway.or(template.suspect);
        // In `"${a"`, the last quote was meant to close the string and not to open another.
        let first = self.first_sequence_of_line();
        if first == self.sequences.len() {
            self.report_unclosed_string(template.open);
        } else if let Some(heredoc) = self.abandon_sequences(first, end) {
            self.resume(heredoc, false);
        }
    }

    /// Passes the later lines of a string, if the next quote can only be meant to close it.
    fn take_broken_string(&mut self, open: TextRange) {
        let rest = self.lookahead();
        let mut quotes = rest.match_indices('"').map(|(at, _)| at);
        let Some(quote) = quotes.find(|&at| !rest[..at].ends_with('\\')) else { return };
        let ends_line = first_line(&rest[quote + 1..]).chars().all(|char| " \t,)]".contains(char));
        let line = rest[..quote].rsplit('\n').next().unwrap_or_default();
        if ends_line && ![" = ", "# ", "// "].iter().any(|code| line.contains(code)) {
            let message = "a quoted string must end on the line where it starts";
            let error = self.reporter.error(Code::UnclosedString, message, open, "");
            self.reporter
                .report(error.help("write `\\n` for a line break, or use a `<<EOT` heredoc"));
            self.code.bump(quote + 1);
        }
    }

    fn report_unclosed_string(&mut self, open: TextRange) {
        let written = &self.text[open.end as usize..self.offset() as usize];
        let end = open.end + written.trim_end_matches([' ', '\t', ',', '{']).len() as u32;
        let message = "this string is never closed";
        let label = "the line ends before a `\"` matches this one";
        let error = self.reporter.error(Code::UnclosedString, message, open, label);
        let help =
            "add the closing `\"`; for text of several lines, use `\\n` or a `<<EOT` heredoc";
        let fix = self.reporter.fix("Add the closing quote", TextRange::empty(end), "\"");
        // Before a closing bracket, there is no telling where the quote belongs.
        let placed = !self.text[..end as usize].ends_with([')', ']']);
        let fixes = placed.then_some(fix).into_iter().collect();
        self.reporter.report(Diagnostic { fixes, ..error.help(help) });
    }
}
