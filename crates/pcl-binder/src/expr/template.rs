//! Strings with interpolations and directives.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_syntax as syntax;
use pcl_types::{Eventual, Ty, TyKind, with_stack};
use smol_str::SmolStr;

use super::Typed;
use crate::binder::Binder;
use crate::{ExprId, ExprKind, TemplatePart};

impl Binder<'_> {
    pub(super) fn bind_template(&mut self, parts: &[syntax::TemplatePart]) -> Typed {
        let mut eventual = None;
        let parts = self.bind_parts(parts, &mut eventual);
        (ExprKind::Template(parts), self.types.wrap(Ty::STRING, eventual))
    }

    /// Binds `parts`, and raises `eventual` to the greatest among them.
    fn bind_parts(
        &mut self,
        parts: &[syntax::TemplatePart],
        eventual: &mut Option<Eventual>,
    ) -> Box<[TemplatePart]> {
        with_stack(|| parts.iter().map(|part| self.bind_part(part, eventual)).collect())
    }

    fn bind_part(
        &mut self,
        part: &syntax::TemplatePart,
        eventual: &mut Option<Eventual>,
    ) -> TemplatePart {
        let tree = self.file.tree;
        match *part {
            syntax::TemplatePart::Text(text) => {
                TemplatePart::Text(SmolStr::new(text.decode(self.file.text)))
            }
            syntax::TemplatePart::Interpolation(value) => {
                let value = self.bind_expr(value);
                self.check_joinable(value);
                *eventual = self.types.eventual_in(self[value].ty).max(*eventual);
                TemplatePart::Value(value)
            }
            syntax::TemplatePart::If { condition, then, otherwise, .. } => {
                let condition = self.bind_condition(condition);
                *eventual = self.types.eventual_in(self[condition].ty).max(*eventual);
                let [then, otherwise] = self.conditionally(|binder| {
                    [then, otherwise].map(|parts| binder.bind_parts(&tree[parts], eventual))
                });
                TemplatePart::If { condition, then, otherwise }
            }
            syntax::TemplatePart::For(each) => {
                let syntax::TemplateFor { range, key_variable, value_variable, collection, body } =
                    tree[each];
                let (over, outer) = self.bind_loop(
                    key_variable,
                    value_variable,
                    collection,
                    range.in_file(self.file.id),
                );
                *eventual = outer.max(*eventual);
                TemplatePart::For {
                    over,
                    body: self.in_loop(over, |binder| binder.bind_parts(&tree[body], eventual)),
                }
            }
        }
    }

    /// Reports a value that can never be a part of a string.
    fn check_joinable(&mut self, value: ExprId) {
        let expr = &mut self.exprs[value.index()];
        (expr.expected, expr.target) = (Ty::STRING, Ty::STRING);
        let (types, span) = (self.types, expr.span);
        let present = types.peel(expr.ty).0;
        let is_null = matches!(expr.kind, ExprKind::Null);
        if !is_null
            && !types
                .members(&present)
                .iter()
                .all(|&member| types.is_collection(types.peel(member).0))
        {
            return;
        }
        let help = match types.kind(present) {
            TyKind::None => "use `\"\"` for no text",
            TyKind::List(_) | TyKind::Set(_) | TyKind::Tuple(_) => {
                "join its elements, as in `join(\",\", ..)`, or use `toJSON(..)`"
            }
            _ => "read one of its properties, or use `toJSON(..)`",
        };
        let message = format!("cannot put `{}` into a string", types.brief(present));
        let diagnostic = Diagnostic::new(Code::ImpossibleConversion, message)
            .primary(span, "this is not text")
            .help(help);
        if !self.context.caught {
            self.report_excusable(diagnostic, self.context.conditional);
        }
    }
}
