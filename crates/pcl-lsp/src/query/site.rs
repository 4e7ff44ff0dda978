//! What kind of word or string the cursor is on. Completion and hover both start here.

use std::borrow::Cow;

use pcl::diagnostics::TextRange;
use pcl::program::{self, Builtin, Keyword, Node, OptionKind};
use pcl::syntax::{Block, Expr, ExprKind, Item, Object, ObjectItem, ObjectKey};
use pcl::types::Ty;

use super::symbols::for_each_step;
use super::{Cursor, Owner, View};

/// A word, or the inside of a string.
pub(crate) struct Place<'a> {
    pub(crate) range: TextRange,
    pub(crate) is_quoted: bool,
    pub(crate) site: Site<'a>,
}

pub(crate) enum Site<'a> {
    /// The first word of a top-level item, and whether it is all there is so far.
    Keyword { is_alone: bool },
    /// The label that is not the name: a token, type, path or kind of hook.
    Argument(Keyword),
    /// A name that is being set.
    Key(Keys<'a>),
    /// A name that is being read from a value.
    Property(Owner<'a>),
    /// A name or literal, with the type that is expected of it.
    Value(Ty),
    /// The name in a call.
    Function,
    /// The first argument of `invoke`.
    FunctionToken,
    /// The second argument of `call`, with the type of the first.
    Method(Ty),
}

pub(crate) struct Keys<'a> {
    pub(crate) owner: Owner<'a>,
    /// The other names that are set there.
    pub(crate) given: Vec<Cow<'a, str>>,
    /// Whether nothing follows the name yet.
    pub(crate) is_alone: bool,
}

impl<'a> Place<'a> {
    fn word(range: TextRange, site: Site<'a>) -> Self {
        Self { range, is_quoted: false, site }
    }

    fn of(expr: &Expr, site: Site<'a>) -> Self {
        match expr.kind {
            ExprKind::String(text) => Self { range: text.range, is_quoted: true, site },
            _ => Self::word(expr.range, site),
        }
    }
}

impl<'a> View<'a> {
    pub(crate) fn place(&self, cursor: &Cursor<'a>) -> Option<Place<'a>> {
        let place = match (cursor.attribute, cursor.blocks.split_last()) {
            (Some(attribute), _) if attribute.name.touches(cursor.offset) => {
                self.item_name(&cursor.blocks, Item::Attribute(*attribute))
            }
            (Some(_), _) => self.property_path(cursor).or_else(|| self.in_expression(cursor)),
            (None, Some((block, outer))) if block.kind.touches(cursor.offset) => {
                self.item_name(outer, Item::Block(**block))
            }
            (None, Some((block, []))) => self.argument(block, cursor.offset),
            (None, _) => None,
        };
        place.filter(|place| place.range.touches(cursor.offset))
    }

    /// The node whose declaration holds the cursor.
    pub(crate) fn enclosing_node(&self, cursor: &Cursor) -> Option<&'a Node> {
        let block = cursor.blocks.first().map(|block| block.range);
        self.node(block.or(cursor.attribute.map(|attribute| attribute.range))?)
    }

    /// The option whose value holds the cursor.
    pub(crate) fn enclosing_option(&self, cursor: &Cursor) -> Option<OptionKind> {
        matches!(self.body_owner(&cursor.blocks)?, Owner::Options).then_some(())?;
        OptionKind::from_name(&self.text[cursor.attribute?.name])
    }

    fn item_name(&self, blocks: &[&'a Block], item: Item) -> Option<Place<'a>> {
        let is_alone = item.range() == item.name()
            || matches!(item, Item::Attribute(attribute) if attribute.name_only);
        let site = match blocks.last() {
            None if !is_alone && matches!(item, Item::Attribute(_)) => return None,
            None => Site::Keyword { is_alone },
            Some(parent) => {
                let names = self.tree[parent.body.items].iter().map(Item::name);
                let given = names.filter(|&name| name != item.name());
                let given = given.map(|name| self.text[name].into()).collect();
                Site::Key(Keys { owner: self.body_owner(blocks)?, given, is_alone })
            }
        };
        Some(Place::word(item.name(), site))
    }

    pub(super) fn body_owner(&self, blocks: &[&Block]) -> Option<Owner<'a>> {
        let (top, nested) = blocks.split_first()?;
        let node = self.node(top.range);
        match nested {
            [] => Some(Owner::Block(Keyword::from_name(&self.text[top.kind])?, node)),
            [inner] if &self.text[inner.kind] == "options" => {
                node?.options().map(|_| Owner::Options)
            }
            _ => None,
        }
    }

    fn argument(&self, block: &'a Block, offset: u32) -> Option<Place<'a>> {
        let keyword = Keyword::from_name(&self.text[block.kind])?;
        let label = self.tree[block.labels].get(usize::from(keyword != Keyword::Hook))?;
        let site = Site::Argument(keyword);
        let place = Place { range: label.text.range, is_quoted: label.is_quoted(), site };
        label.range.touches(offset).then_some(place)
    }

    fn in_expression(&self, cursor: &Cursor<'a>) -> Option<Place<'a>> {
        let (&expr, outer) = cursor.exprs.split_last()?;
        match expr.kind {
            ExprKind::Object(object) => self.key(cursor, &cursor.exprs, object),
            ExprKind::Traversal { .. } => self.step(expr, cursor.offset),
            ExprKind::Call(call) => Some(Place::word(call.name, Site::Function)),
            ExprKind::String(_) => {
                self.special_string(cursor, expr, outer).or_else(|| self.value(expr, outer))
            }
            ExprKind::Name | ExprKind::Bool(_) | ExprKind::Null => self.value(expr, outer),
            _ => None,
        }
    }

    fn value(&self, expr: &'a Expr, outer: &[&'a Expr]) -> Option<Place<'a>> {
        let by_any_member =
            outer.last().and_then(|parent| self.expected_by_any_member(expr, parent));
        let expected = by_any_member.or_else(|| Some(self.bound(expr)?.expected));
        Some(Place::of(expr, Site::Value(expected.unwrap_or(Ty::DYNAMIC))))
    }

    /// A value in an object may be what decides which member of a union that object is.
    fn expected_by_any_member(&self, value: &Expr, object: &'a Expr) -> Option<Ty> {
        let object = self.bound(object)?;
        let program::ExprKind::Object(entries) = &object.kind else { return None };
        let entry = entries.iter().find(|it| self.program[it.value].span.range == value.range)?;
        let program::EntryKey::Name(key) = &entry.key else { return None };
        let members = self.types.members(&object.expected).iter();
        let types: Vec<_> = members.filter_map(|&it| self.types.property(it, &key.text)).collect();
        (types.len() > 1).then(|| self.types.union(types))
    }

    /// A string that names something.
    fn special_string(
        &self,
        cursor: &Cursor<'a>,
        string: &Expr,
        outer: &[&'a Expr],
    ) -> Option<Place<'a>> {
        let parent = outer.last()?;
        match parent.kind {
            ExprKind::Object(object) => self.key(cursor, outer, object),
            ExprKind::Traversal { .. } => {
                Some(Place::of(string, self.step(parent, cursor.offset)?.site))
            }
            ExprKind::Call(call) => {
                let args = &self.tree[call.args];
                let at = args.iter().position(|&arg| self.tree[arg].range == string.range)?;
                let site = match (Builtin::from_name(&self.text[call.name])?, at) {
                    (Builtin::Invoke, 0) => Site::FunctionToken,
                    (Builtin::Call, 1) => Site::Method(self.bound(&self.tree[args[0]])?.ty),
                    _ => return None,
                };
                Some(Place::of(string, site))
            }
            _ => None,
        }
    }

    /// A key of `object`, which is the last of `exprs`.
    fn key(&self, cursor: &Cursor, exprs: &[&'a Expr], object: Object) -> Option<Place<'a>> {
        let named =
            self.tree[object.items].iter().filter_map(|item| Some((item, self.key_name(item)?)));
        let (here, others): (Vec<_>, _) =
            named.partition(|(_, (range, _))| range.touches(cursor.offset));
        let &(item, (range, _)) = here.first()?;
        let given = others.into_iter().map(|(_, (_, name))| name).collect();
        let keys =
            Keys { owner: self.object_owner(cursor, exprs)?, given, is_alone: item.key_only };
        Some(Place {
            range,
            is_quoted: matches!(item.key, ObjectKey::Expr(_)),
            site: Site::Key(keys),
        })
    }

    /// Where a key's name is written and what it is, unless it is computed.
    pub(super) fn key_name(&self, item: &ObjectItem) -> Option<(TextRange, Cow<'a, str>)> {
        match item.key {
            ObjectKey::Word(word) => Some((word, Cow::from(&self.text[word]))),
            ObjectKey::Expr(key) => match self.tree[key].kind {
                ExprKind::String(text) => Some((text.range, text.decode(self.text))),
                _ => None,
            },
        }
    }

    pub(super) fn object_owner(&self, cursor: &Cursor, exprs: &[&'a Expr]) -> Option<Owner<'a>> {
        let is_whole_value = exprs.len() == 1;
        if is_whole_value && self.enclosing_option(cursor) == Some(OptionKind::Hooks) {
            return Some(Owner::HookEvents);
        }
        if is_whole_value && cursor.blocks.len() == 1 && &self.text[cursor.attribute?.name] == "_" {
            return self.enclosing_node(cursor).map(Owner::Inputs);
        }
        // While the keys say little, any member of a union may be meant.
        let object = self.bound(exprs.last()?)?;
        let has_keys =
            matches!(&object.kind, program::ExprKind::Object(entries) if !entries.is_empty());
        Some(Owner::Literal(if has_keys { object.target } else { Ty::NONE }, object.expected))
    }

    fn step(&self, traversal: &'a Expr, offset: u32) -> Option<Place<'a>> {
        let mut place = None;
        for_each_step(self.program, self.bound(traversal)?, &mut |receiver, _, span| {
            if span.range.touches(offset) && &self.text[span.range] != "." {
                place = Some(Place::word(span.range, Site::Property(Owner::Value(receiver))));
            }
        });
        place
    }
}
