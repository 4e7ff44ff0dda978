//! Templates and their directives.

use pcl_binder::{self as bound, Builtin};
use pcl_types::{Ty, with_stack};

use super::Lowerer;
use super::apply::Need;
use crate::{ExprId, ExprKind, TemplatePart};

impl Lowerer<'_> {
    pub(super) fn template(
        &mut self,
        origin: bound::ExprId,
        parts: &[bound::TemplatePart],
        need: Need,
    ) -> ExprId {
        match parts {
            [] => return self.push(origin, ExprKind::String("".into()), Ty::STRING),
            [bound::TemplatePart::Text(text)] => {
                return self.push(origin, ExprKind::String(text.clone()), Ty::STRING);
            }
            [directive @ (bound::TemplatePart::If { .. } | bound::TemplatePart::For { .. })] => {
                if let TemplatePart::Value(value) =
                    with_stack(|| self.template_part(origin, directive, need))
                {
                    return value;
                }
            }
            _ => {}
        }
        let mark = self.mark();
        let mut parts: Box<[_]> = parts
            .iter()
            .map(|part| with_stack(|| self.template_part(origin, part, need)))
            .collect();
        let values = parts.iter().filter_map(TemplatePart::value);
        let ty = self.types.lift(Ty::STRING, values.map(|value| self.ty(value)));
        if ty != Ty::STRING && !self.is_waiting(mark) {
            return self.push(origin, ExprKind::Interpolate(parts), ty);
        }
        // There is an apply in any case, so it may as well wait for the other parts too.
        for part in &mut parts {
            if let TemplatePart::Value(value) = part {
                *value = self.wait(*value, self.mark(), Need::Everything);
            }
        }
        self.push(origin, ExprKind::Template(parts), Ty::STRING)
    }

    /// A part that is left eventual reads no waits, so it can be waited for later.
    fn template_part(
        &mut self,
        origin: bound::ExprId,
        part: &bound::TemplatePart,
        need: Need,
    ) -> TemplatePart {
        let mark = self.mark();
        let value = match part {
            bound::TemplatePart::Text(text) => return TemplatePart::Text(text.clone()),
            bound::TemplatePart::Value(value) => self.lower(*value, Ty::DYNAMIC, need),
            bound::TemplatePart::If { condition, then, otherwise } => {
                self.conditional(origin, *condition, need, |this, taken| {
                    this.template(origin, if taken { then } else { otherwise }, Need::Nothing)
                })
            }
            bound::TemplatePart::For { over, body } => self.repeated(origin, *over, body),
        };
        let need =
            if need == Need::Nothing && !self.is_waiting(mark) { need } else { Need::Everything };
        let value = self.wait(value, mark, need);
        let can_fail = !self.types.resolved(self.ty(value)).is_scalar();
        TemplatePart::Value(if can_fail && self.is_guarded {
            self.convert(value, Ty::STRING)
        } else {
            value
        })
    }

    fn repeated(
        &mut self,
        origin: bound::ExprId,
        over: bound::Loop,
        body: &[bound::TemplatePart],
    ) -> ExprId {
        let mark = self.mark();
        let head = self.loop_head(over);
        let inner = self.mark();
        let piece = self.template(origin, body, Need::Nothing);
        let piece = self.close(piece, inner);
        let pieces = self.finish_loop(origin, head.yielding(piece));
        let pieces = self.wait(pieces, mark, Need::Everything);
        let separator = self.push(origin, ExprKind::String("".into()), Ty::STRING);
        self.push(
            origin,
            ExprKind::Call {
                builtin: Builtin::Join,
                args: [separator, pieces].into(),
                spread: false,
            },
            Ty::STRING,
        )
    }
}
