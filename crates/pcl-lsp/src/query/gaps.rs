//! Places where no word is begun, and the checked text still tells what one would be.

use pcl::diagnostics::{Code, TextRange};
use pcl::syntax::ExprKind;

use super::symbols::for_each_step;
use super::{Cursor, Keys, Owner, Place, Site, View};

impl<'a> View<'a> {
    /// The empty place after a dot, or on a blank line of a sound block or object.
    pub(crate) fn gap(&self, cursor: &Cursor<'a>) -> Option<Place<'a>> {
        let site = self.after_dot(cursor).or_else(|| self.on_blank_line(cursor).map(Site::Key))?;
        Some(Place { range: TextRange::empty(cursor.offset), is_quoted: false, site })
    }

    fn after_dot(&self, cursor: &Cursor<'a>) -> Option<Site<'a>> {
        self.text[..cursor.offset as usize].ends_with('.').then_some(())?;
        let mut site = None;
        for_each_step(
            self.program,
            self.bound(cursor.exprs.last()?)?,
            &mut |receiver, name, span| {
                if name.is_empty() && span.range.end == cursor.offset {
                    site = Some(Site::Property(Owner::Value(receiver)));
                }
            },
        );
        site
    }

    fn on_blank_line(&self, cursor: &Cursor<'a>) -> Option<Keys<'a>> {
        (self.is_blank_line(cursor.offset) && self.is_well_formed(cursor.blocks.first()?.range))
            .then_some(())?;
        let (owner, given) = match (cursor.attribute, cursor.exprs.last().map(|expr| expr.kind)) {
            (None, _) => {
                let items = self.tree[cursor.blocks.last()?.body.items].iter();
                (
                    self.body_owner(&cursor.blocks)?,
                    items.map(|item| self.text[item.name()].into()).collect(),
                )
            }
            (_, Some(ExprKind::Object(object))) => {
                let names = self.tree[object.items].iter().filter_map(|item| self.key_name(item));
                (self.object_owner(cursor, &cursor.exprs)?, names.map(|(_, name)| name).collect())
            }
            _ => return None,
        };
        Some(Keys { owner, given, is_alone: true })
    }

    fn is_blank_line(&self, offset: u32) -> bool {
        let (before, after) = self.text.split_at(offset as usize);
        let halves = before.rsplit('\n').take(1).chain(after.lines().take(1));
        let is_in_comment = self.tree.comments().iter().any(|it| it.range.touches(offset));
        !is_in_comment && halves.map(str::trim).all(str::is_empty)
    }

    /// Where a bracket or a value is missing, a blank line may be meant to go on with it.
    fn is_well_formed(&self, range: TextRange) -> bool {
        !self.checked.diagnostics().iter().any(|found| {
            matches!(
                found.code,
                Code::UnexpectedToken | Code::UnclosedDelimiter | Code::UnclosedString
            ) && found
                .span()
                .is_some_and(|at| at.file == self.file && range.touches(at.range.start))
        })
    }
}
