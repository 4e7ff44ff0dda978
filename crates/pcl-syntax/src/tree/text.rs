//! Literal text, and how what is written becomes what is meant.

use std::borrow::Cow;

use pcl_diagnostics::TextRange;

use crate::escape::read_escape;
use crate::run;

/// Literal text of a string, heredoc or label.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// The text as it is written, without quotes and without what `~` strips.
    pub range: TextRange,
    pub(crate) form: TextForm,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TextForm {
    Quoted,
    Heredoc {
        /// How many blanks `<<-` takes from each line.
        indent: u32,
        /// Whether the text is the first thing in its heredoc, and so starts a line.
        first: bool,
    },
}

impl Text {
    /// The text that is meant: escapes are resolved and a heredoc's indentation is removed.
    #[inline]
    pub fn decode<'a>(&self, source: &'a str) -> Cow<'a, str> {
        let written = &source[self.range];
        let plain = || run::quoted_text(&source.as_bytes()[self.range.start as usize..]);
        match self.form {
            TextForm::Quoted if plain() >= written.len() => written.into(),
            _ => self.decode_slowly(source),
        }
    }

    fn decode_slowly<'a>(&self, source: &'a str) -> Cow<'a, str> {
        let written = &source[self.range];
        match self.form {
            TextForm::Heredoc { indent: 1.., .. } => Cow::Owned(self.unindent(source)),
            _ if memchr::memchr2(b'\\', b'{', written.as_bytes()).is_none() => written.into(),
            _ => {
                let mut text = String::with_capacity(written.len());
                self.unescape(written, &mut text);
                Cow::Owned(text)
            }
        }
    }

    /// Appends what `written` means to `text`.
    fn unescape(&self, mut written: &str, text: &mut String) {
        while let Some(plain) = memchr::memchr3(b'\\', b'$', b'%', written.as_bytes()) {
            let (length, char) = self.chars(&written[plain..]).next().unwrap_or_default();
            text.push_str(&written[..plain]);
            text.push(char);
            written = &written[plain + length..];
        }
        text.push_str(written);
    }

    /// Each character that `written` means, with the offset after its spelling.
    fn chars<'a>(&self, written: &'a str) -> impl Iterator<Item = (usize, char)> + use<'a> {
        let quoted = matches!(self.form, TextForm::Quoted);
        let mut offset = 0;
        std::iter::from_fn(move || {
            let rest = &written[offset..];
            let first = rest.chars().next()?;
            let (char, length) = match rest.as_bytes() {
                [b'\\', ..] if quoted => read_escape(rest).unwrap_or((first, 1)),
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => (first, 2),
                _ => (first, first.len_utf8()),
            };
            offset += length;
            Some((offset, char))
        })
    }

    fn unindent(&self, source: &str) -> String {
        let TextForm::Heredoc { indent, first } = self.form else { return String::new() };
        let mut text = String::with_capacity(source[self.range].len());
        for (index, line) in source[self.range].split_inclusive('\n').enumerate() {
            let skipped = if (first || index > 0) && !is_blank_line(line) { indent } else { 0 };
            let start = self.chars(line).take(skipped as usize).last().map_or(0, |(end, _)| end);
            self.unescape(&line[start..], &mut text);
        }
        text
    }

    /// The least indentation of the lines that start in this text of a heredoc.
    /// `last` says that no interpolation or directive follows.
    pub(crate) fn least_indent(&self, source: &str, last: bool) -> Option<u32> {
        let written = &source[self.range];
        let first = matches!(self.form, TextForm::Heredoc { first: true, .. });
        if !last && (written.ends_with('\n') || first && written.is_empty()) {
            return Some(0);
        }
        let lines = written.split_inclusive('\n').skip(usize::from(!first));
        let indent = |line: &str| line.chars().take_while(|char| char.is_whitespace()).count();
        lines.filter(|line| !is_blank_line(line)).map(|line| indent(line) as u32).min()
    }

    /// Applies a `~}` before the text. In a heredoc it reaches to the end of the line only.
    pub(crate) fn strip_start(&mut self, source: &str) {
        let line = source[self.range].split_inclusive('\n').next().unwrap_or_default();
        let blanks = self.chars(line).take_while(|(_, char)| char.is_whitespace());
        self.range.start += blanks.last().map_or(0, |(end, _)| end as u32);
    }

    /// Applies a `${~` after the text. In a heredoc it reaches into the last line only.
    pub(crate) fn strip_end(&mut self, source: &str) {
        let line = source[self.range].split_inclusive('\n').next_back().unwrap_or_default();
        let kept = self.chars(line).filter(|(_, char)| !char.is_whitespace()).last();
        self.range.end -= (line.len() - kept.map_or(0, |(end, _)| end)) as u32;
    }
}

fn is_blank_line(line: &str) -> bool {
    line.ends_with('\n') && line.trim_start().is_empty()
}
