//! The `range` option, which makes many instances of a block.

use pcl_diagnostics::{Code, Diagnostic, Span};
use pcl_syntax::{Block, Body, Item};
use pcl_types::{Field, Grade, Ty};

use crate::binder::Binder;
use crate::{ExprId, Name, OptionKind, Range, RangeForm, VariableKind};

impl Binder<'_> {
    pub(super) fn bind_range(
        &mut self,
        options: Option<Body>,
        block: Block,
        accepted: Ty,
        is_component: bool,
    ) -> Option<Range> {
        let attribute =
            options.and_then(|options| self.attributes(options).find(|(name, _)| *name == "range"));
        let (name, value) = match attribute {
            Some((_, attribute)) => {
                (self.file.word(attribute.name), self.bind_expr(attribute.value))
            }
            None => {
                let span = self.intended_range(options, block, accepted)?;
                (Name { text: "range".into(), span }, self.add_missing(span))
            }
        };
        let (form, ty) = self
            .range_form(self[value].ty)
            .unwrap_or_else(|| self.not_a_range(value, is_component));
        let scope = block.range.in_file(self.file.id);
        let variable = ty.map(|ty| self.add_variable(name, VariableKind::Range, ty, scope));
        let eventual = self
            .types
            .members(&self[value].ty)
            .iter()
            .filter_map(|&member| self.types.peel(member).1)
            .max();
        Some(Range { value, form, eventual, variable })
    }

    /// An item that is reported as an error and was probably meant to set `range`. Without a
    /// stand-in, each use of the variable `range` would be one more error.
    fn intended_range(&self, options: Option<Body>, block: Block, accepted: Ty) -> Option<Span> {
        let name = |item: &Item| &self.file.text[item.name()];
        let means_range = |item: &&Item| means_range(name(item));
        let is_misspelt = |item: &&Item| {
            OptionKind::from_name(name(item)).is_none()
                && self.reporter.closest(name(item), ["range"]).is_some()
        };
        let inner = options.map_or(&[][..], |options| self.file.items(options));
        let is_refused = |item: &&Item| {
            !self.is_excused()
                && !accepted.is_unchecked()
                && self.types.property(accepted, name(item)).is_none()
        };
        let means_options = |item: &&Item| options.is_none() && means_options(name(item));
        let mut outer = self
            .file
            .items(block.body)
            .iter()
            .filter(|item| means_range(item) || means_options(item));
        let item = inner
            .iter()
            .find(|item| means_range(item) || is_misspelt(item))
            .or_else(|| outer.find(is_refused))?;
        Some(item.name().in_file(self.file.id))
    }

    /// The form of a range over `ty`, and the type of its variable if it has one.
    fn range_form(&self, ty: Ty) -> Option<(RangeForm, Option<Ty>)> {
        let types = self.types;
        let ty = types.required(types.resolved(ty));
        if ty == Ty::ERROR {
            return Some((RangeForm::Dynamic, Some(Ty::ERROR)));
        }
        if types.conversion(ty, Ty::BOOL) == Grade::Safe {
            return Some((RangeForm::Bool, None));
        }
        if types.conversion(ty, Ty::NUMBER) == Grade::Safe {
            return Some((RangeForm::Count, Some(types.object([Field::new("value", Ty::INT)]))));
        }
        let iteration = types.iterate(ty)?;
        let form = match iteration.key {
            Ty::INT => RangeForm::List,
            Ty::STRING => RangeForm::Map,
            _ => RangeForm::Dynamic,
        };
        Some((form, Some(self.entry_type(iteration.key, iteration.value))))
    }

    pub(crate) fn entry_type(&self, key: Ty, value: Ty) -> Ty {
        self.types.object([Field::new("key", key), Field::new("value", value)])
    }

    fn not_a_range(&mut self, value: ExprId, is_component: bool) -> (RangeForm, Option<Ty>) {
        let (types, ty) = (self.types, self[value].ty);
        let message = format!("cannot range over `{}`", types.brief(ty));
        let diagnostic = Diagnostic::new(Code::NotIterable, message).primary(self[value].span, "");
        let diagnostic = diagnostic.help("`range` takes a bool, a number, a list or a map");
        let may_convert = types.accepts(
            ty,
            types.union([Ty::NUMBER, types.list(Ty::DYNAMIC), types.map(Ty::DYNAMIC)]),
        );
        let excused = may_convert && (is_component || self.lenient.skip_range_checks);
        let unknown = self.reporter.report_excusable(diagnostic, excused);
        (RangeForm::Dynamic, Some(self.entry_type(unknown, unknown)))
    }

    /// The type of a block's name. Only a resource's is inside the range's eventual.
    pub(super) fn ranged_type(&self, instance: Ty, range: Option<&Range>, wraps: bool) -> Ty {
        let Some(range) = range else { return instance };
        let all = match range.form {
            _ if instance == Ty::ERROR || self[range.value].ty == Ty::ERROR => return Ty::ERROR,
            RangeForm::Count => return self.types.list(instance),
            RangeForm::Bool => self.types.optional(instance),
            RangeForm::List | RangeForm::Dynamic => self.types.list(instance),
            RangeForm::Map => self.types.map(instance),
        };
        self.types.wrap(all, range.eventual.filter(|_| wraps))
    }
}

/// Whether an attribute beside a block's inputs may stand for a `range` option.
pub(crate) fn may_mean_range(name: &str) -> bool {
    means_range(name) || means_options(name)
}

fn means_range(name: &str) -> bool {
    matches!(name, "range" | "count" | "for_each" | "forEach")
}

fn means_options(name: &str) -> bool {
    matches!(name, "options" | "option")
}
