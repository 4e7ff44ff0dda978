//! The attributes that the language itself defines, and what has no place in a block.

use pcl_diagnostics::suggest::Suggestion;
use pcl_diagnostics::{Applicability, Code, Diagnostic, Span};
use pcl_syntax::{self as syntax, Attribute, Block, Body, Item};
use pcl_types::Ty;
use smol_str::SmolStr;

use crate::binder::Binder;
use crate::declare::Keyword;
use crate::expect::Place;
use crate::wording::{Quoted, list};
use crate::{ExprId, LOGICAL_NAME, Name};

impl<'a> Binder<'a> {
    /// The attributes of `body` with their names, without those that are half typed.
    pub(super) fn attributes(
        &self,
        body: Body,
    ) -> impl Iterator<Item = (&'a str, Attribute)> + Clone + use<'a> {
        let file = self.file;
        file.items(body).iter().filter_map(move |item| match item {
            Item::Attribute(attribute) if !attribute.name_only => {
                Some((&file.text[attribute.name], *attribute))
            }
            _ => None,
        })
    }

    /// The blocks of `body` with their kinds.
    pub(super) fn blocks(&self, body: Body) -> impl Iterator<Item = (&'a str, Block)> + use<'a> {
        let file = self.file;
        file.items(body).iter().filter_map(move |item| match item {
            Item::Block(block) => Some((&file.text[block.kind], *block)),
            Item::Attribute(_) => None,
        })
    }

    pub(super) fn attribute(&self, body: Body, name: &str) -> Option<syntax::ExprId> {
        self.attributes(body)
            .find(|(written, _)| *written == name)
            .map(|(_, attribute)| attribute.value)
    }

    /// Whether a syntax error may be why something seems to be missing from `body`.
    pub(super) fn is_cut_short(&self, body: Body) -> bool {
        body.broken
            || self
                .file
                .items(body)
                .iter()
                .any(|item| matches!(item, Item::Attribute(attribute) if attribute.name_only))
    }

    /// The value of an attribute, bound and checked against `ty`.
    pub(super) fn typed_attribute(&mut self, body: Body, name: &str, ty: Ty) -> Option<ExprId> {
        let value = self.bind_expr(self.attribute(body, name)?);
        self.expect(value, ty, Place::new(format_args!("`{name}`")));
        Some(value)
    }

    /// As `typed_attribute`, for one that `block` must have.
    pub(super) fn required_attribute(&mut self, block: Block, name: &str, ty: Ty) -> ExprId {
        self.typed_attribute(block.body, name, ty).unwrap_or_else(|| {
            self.report_missing_attribute(block, name);
            self.add_missing(block.kind.in_file(self.file.id))
        })
    }

    pub(super) fn report_missing_attribute(&mut self, block: Block, name: &str) {
        let mut written =
            self.file.items(block.body).iter().map(|item| &self.file.text[item.name()]);
        let is_misspelt = written
            .any(|written| written == name || self.reporter.closest(written, [name]).is_some());
        if self.is_cut_short(block.body) || (is_misspelt && self.unknown_attributes_are_errors()) {
            return;
        }
        let message = format!("this `{}` block has no `{name}`", &self.file.text[block.kind]);
        let diagnostic =
            Diagnostic::new(Code::MissingProperty, message).primary(self.header(block), "");
        self.report(diagnostic.help(format!("add `{name} = ..`")));
    }

    fn unknown_attributes_are_errors(&self) -> bool {
        let severity = self.reporter.severity(&Diagnostic::new(Code::UnknownAttribute, ""), false);
        severity == Some(pcl_diagnostics::Severity::Error)
    }

    /// A block's kind and labels.
    pub(super) fn header(&self, block: Block) -> Span {
        let last = self.file.tree[block.labels].last().map_or(block.kind, |label| label.range);
        block.kind.cover(last).in_file(self.file.id)
    }

    /// The value of an attribute that must be a string with no interpolation.
    pub(super) fn string_attribute(&mut self, body: Body, name: &str) -> Option<Name> {
        self.string_literal(self.attribute(body, name)?, name)
    }

    /// As `string_attribute`, given the value.
    pub(super) fn string_literal(&mut self, value: syntax::ExprId, name: &str) -> Option<Name> {
        match self.file.tree[value].kind {
            syntax::ExprKind::String(text) => Some(self.file.string(text)),
            _ => self.not_literal(value, name, "a string with no interpolation"),
        }
    }

    /// The value of an attribute that must be `true` or `false`; if it is absent, false.
    pub(super) fn bool_attribute(&mut self, body: Body, name: &str) -> bool {
        self.attribute(body, name).is_some_and(|value| match self.file.tree[value].kind {
            syntax::ExprKind::Bool(value) => value,
            _ => self.not_literal(value, name, "`true` or `false`").unwrap_or(false),
        })
    }

    pub(super) fn logical_name(&mut self, body: Body) -> Option<SmolStr> {
        self.string_attribute(body, LOGICAL_NAME).map(|name| name.text)
    }

    fn not_literal<T>(&mut self, value: syntax::ExprId, name: &str, form: &str) -> Option<T> {
        if !matches!(self.file.tree[value].kind, syntax::ExprKind::Error) {
            let diagnostic =
                Diagnostic::new(Code::ExpectedLiteral, format!("`{name}` must be {form}"));
            self.reporter.report(
                diagnostic
                    .primary(self.file.span(value), "")
                    .note("it is read before the program runs"),
            );
        }
        None
    }

    /// Reports what a `config`, `output` or `pulumi` block holds besides its own attributes.
    /// Pulumi passes over these, so users may allow them.
    pub(super) fn report_ignored_items(&mut self, keyword: Keyword, body: Body) {
        for item in self.file.items(body) {
            let name = self.file.word(item.name());
            match item {
                Item::Attribute(attribute)
                    if attribute.name_only
                        || keyword.attributes().contains(&name.text.as_str()) => {}
                Item::Attribute(attribute) => {
                    let diagnostic = self.unknown_attribute(
                        Code::UnknownAttribute,
                        keyword,
                        keyword.attributes(),
                        &name,
                    );
                    let diagnostic = self.with_secret_advice(diagnostic, keyword, body, &name);
                    if self.report(diagnostic) != Ty::ERROR {
                        self.bind_expr(attribute.value);
                    }
                }
                Item::Block(block) => {
                    let parent = format!("`{}`", keyword.name());
                    let mut diagnostic = self.unexpected_block(*block, &parent);
                    diagnostic.code = Code::UnknownAttribute;
                    if keyword.attributes().contains(&name.text.as_str()) {
                        diagnostic = diagnostic.help(format!("write `{} = {{ .. }}`", name.text));
                    }
                    self.report(diagnostic);
                }
            }
        }
    }

    pub(super) fn unknown_attribute(
        &self,
        code: Code,
        keyword: Keyword,
        known: &[&str],
        name: &Name,
    ) -> Diagnostic {
        let message = format!("`{}` has no attribute {}", keyword.name(), Quoted(&name.text));
        let diagnostic = Diagnostic::new(code, message).primary(name.span, "unknown attribute");
        let help = match (keyword, name.text.as_str()) {
            (Keyword::Config | Keyword::Output, "type") => {
                format!("the type is a label: `{}`", keyword.header())
            }
            (Keyword::Config, "value") => "did you mean `default`?".into(),
            _ => format!("its attributes are {}", list(known, "and")),
        };
        diagnostic
            .help(help)
            .suggest(name.span, self.reporter.closest(&name.text, known.iter().copied()))
    }

    fn with_secret_advice(
        &self,
        diagnostic: Diagnostic,
        keyword: Keyword,
        body: Body,
        name: &Name,
    ) -> Diagnostic {
        let note = "as it stands, the value is not secret";
        match (keyword, name.text.as_str()) {
            (Keyword::Config, "sensitive") if self.attribute(body, "secret").is_none() => {
                let diagnostic = Diagnostic { fixes: Vec::new(), ..diagnostic }.note(note);
                diagnostic
                    .suggest(name.span, Some(Suggestion::new("secret", Applicability::Certain)))
            }
            (Keyword::Output, "sensitive" | "secret") => {
                diagnostic.note(note).help("write `value = secret(..)`")
            }
            _ => diagnostic,
        }
    }

    /// The finding for a block where none may stand.
    pub(super) fn unexpected_block(&self, block: Block, parent: &str) -> Diagnostic {
        let name = self.file.word(block.kind);
        let message = format!("{parent} cannot hold a block {}", Quoted(&name.text));
        Diagnostic::new(Code::UnexpectedBlock, message).primary(name.span, "")
    }
}
