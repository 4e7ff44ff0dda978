//! Strings, templates, arrays and objects. One that spans lines in the source does so here.

use pcl::diagnostics::Span;
use pcl::lowered::{Entry, Expr, ExprId, ExprKind, Key, TemplatePart};
use pcl::program as bound;

use super::Writer;
use crate::code::{Code, Doc, Item};
use crate::text;

impl<'a> Writer<'a> {
    pub(super) fn string(&mut self, expr: &Expr, value: &str) -> Code<'a> {
        if self.spans_lines(expr) && value.trim_end().contains('\n') {
            self.js.template("", [self.js.text(text::templated(value, true))])
        } else {
            self.js.string(value)
        }
    }

    pub(super) fn template(&mut self, expr: &Expr, tag: &str, parts: &[TemplatePart]) -> Code<'a> {
        let (keeps_lines, mut pieces, mut pending) =
            (self.spans_lines(expr), Vec::new(), String::new());
        // Text is escaped a whole run at a time, since a `$` and a `{` may be in different parts.
        for part in parts {
            match part {
                TemplatePart::Text(text) => pending += text,
                TemplatePart::Value(value) => {
                    pieces.push(
                        self.js.text(text::templated(&std::mem::take(&mut pending), keeps_lines)),
                    );
                    pieces.push(self.js.placeholder(self.operand(*value)));
                }
            }
        }
        pieces.push(self.js.text(text::templated(&pending, keeps_lines)));
        self.js.template(tag, pieces)
    }

    pub(super) fn tuple(&mut self, expr: &Expr, elements: &[ExprId]) -> Code<'a> {
        let span = |element: ExprId| self.bound[self.program[element].origin].span;
        let spans: Vec<_> = elements.iter().map(|&element| span(element)).collect();
        let opening = self.bound[expr.origin].span;
        let breaks = spans.first().is_some_and(|first| self.is_on_later_line(opening, *first));
        if let (&[only], false) = (elements, breaks)
            && matches!(self.program[only].kind, ExprKind::Object(_))
        {
            return self.js.tight_array([self.value(only)]);
        }
        let item = |(&element, span): (_, Span)| {
            let doc = self.value(element).doc;
            if breaks { self.item(doc, span, span) } else { doc.into() }
        };
        let items = elements.iter().zip(spans).map(item).collect();
        self.js.array(items, breaks)
    }

    pub(super) fn object(&mut self, expr: &Expr, entries: &[Entry]) -> Code<'a> {
        let opening = self.bound[expr.origin].span;
        let breaks = entries
            .first()
            .and_then(|entry| entry.key_span)
            .is_some_and(|first| self.is_on_later_line(opening, first));
        let item = |entry: &Entry| {
            let doc = match &entry.key {
                Key::Name(name)
                    if self.is_secret_property(expr.target, name)
                        && !self.is_marked(entry.value) =>
                {
                    let value = self.value(entry.value);
                    self.js.entry(
                        name,
                        self.marked(value, self.types.is_optional(self.ty(entry.value))),
                    )
                }
                _ => self.entry(entry),
            };
            match entry.key_span.filter(|_| breaks) {
                Some(key) => self.item(doc, key, self.bound[self.program[entry.value].origin].span),
                None => doc.into(),
            }
        };
        let items = entries.iter().map(item).collect();
        self.js.object(items, breaks)
    }

    pub(super) fn entry(&mut self, entry: &Entry) -> Doc<'a> {
        match &entry.key {
            Key::Name(name) => self.js.entry(name, self.value(entry.value)),
            Key::Expr(key) => {
                self.operand(*key).doc.brackets() + ": " + self.value(entry.value).doc
            }
        }
    }

    /// `doc`, with the comments above `first` and beside `last`.
    pub(super) fn item(&mut self, doc: Doc<'a>, first: Span, last: Span) -> Item<'a> {
        Item { doc, above: self.comments.above(first), beside: self.comments.beside(last) }
    }

    pub(super) fn spans_lines(&self, expr: &Expr) -> bool {
        self.is_multiline(expr.origin)
    }

    pub(super) fn is_multiline(&self, expr: bound::ExprId) -> bool {
        self.checked.sources().text(self.bound[expr].span).contains('\n')
    }

    fn is_on_later_line(&self, whole: Span, part: Span) -> bool {
        let source = self.checked.sources()[whole.file].text();
        source
            .get(whole.range.start as usize..part.range.start as usize)
            .is_some_and(|before| before.contains('\n'))
    }
}
