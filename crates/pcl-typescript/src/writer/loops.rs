//! `for` expressions, as chains of `filter` and `map`.

use pcl::lowered::{ExprId, ExprKind, For, VariableId};
use pcl::types::TyKind;

use super::Writer;
use crate::code::{Code, key};
use crate::helpers::Helper;

impl<'a> Writer<'a> {
    pub(super) fn for_expr(&mut self, each: &For) -> Code<'a> {
        let ty = self.ty(each.collection);
        let (mut items, required) = (self.operand(each.collection), self.types.required(ty));
        if ty != required {
            items = items.asserted();
        }
        let key_variable = each.key_variable.filter(|&key| self.program[key].is_used);
        if let Some(key) = key_variable.filter(|&key| self.keeps_keys(each, key)) {
            let variables = [each.value_variable, key].map(|variable| self.plainly(variable));
            let transform =
                self.scoped(&variables, |this, names| this.js.arrow(names, this.value(each.value)));
            return self.helper(Helper::MapValues, [items, transform]);
        }
        // After `filter`, an element's index is no longer its key.
        let by_entries =
            !self.is_list(required) || (key_variable.is_some() && each.condition.is_some());
        if by_entries {
            items = self.entries(items, required);
        }
        let variables: Vec<_> = [each.value_variable]
            .into_iter()
            .chain(key_variable)
            .map(|variable| self.plainly(variable))
            .collect();
        let list = self.scoped(&variables, |this, names| {
            let parameters = if by_entries {
                vec![entry_pattern(names, this.program[each.value_variable].is_used)]
            } else {
                names.to_vec()
            };
            this.filter_and_map(items, each, &parameters, by_entries)
        });
        match each.key {
            None => list,
            Some(_) if each.grouped => self.helper(Helper::Group, [list]),
            Some(_) if self.place.is_guarded => self.helper(Helper::ToMap, [list]),
            Some(_) => self.js.name("Object.fromEntries").call([list]),
        }
    }

    /// Whether the loop makes a map with just the keys of the map that it iterates.
    fn keeps_keys(&self, each: &For, key: VariableId) -> bool {
        let is_key = |id: ExprId| matches!(self.program[id].kind, ExprKind::Variable(variable) if variable == key);
        let is_map = matches!(self.types.kind(self.ty(each.collection)), TyKind::Map(_));
        is_map && each.key.is_some_and(is_key) && each.condition.is_none() && !each.grouped
    }

    /// The keys and values of a collection of type `ty`.
    pub(super) fn entries(&mut self, collection: Code<'a>, ty: pcl::types::Ty) -> Code<'a> {
        let collection = self.as_map(collection, ty);
        let entries = self.helper(Helper::Entries, [collection]);
        if ty.is_unchecked() { entries.cast("{ key: any; value: any }[]") } else { entries }
    }

    fn filter_and_map(
        &mut self,
        items: Code<'a>,
        each: &For,
        parameters: &[String],
        by_entries: bool,
    ) -> Code<'a> {
        let test =
            each.condition.map(|condition| self.js.arrow(parameters, self.operand(condition)));
        let is_identity = matches!(self.program[each.value].kind, ExprKind::Variable(variable) if variable == each.value_variable);
        if is_identity
            && each.key.is_none()
            && !by_entries
            && self.agrees(self.ty(each.value), self.program[each.value].target)
        {
            return test.into_iter().fold(items, |items, test| items.method("filter", [test]));
        }
        let value = match each.key {
            Some(key) => self.js.tight_array([self.operand(key), self.value(each.value)]),
            None => self.value(each.value),
        };
        let transform = self.js.arrow(parameters, value);
        match test {
            Some(test) => items.chain([("filter", test), ("map", transform)]),
            None => items.method("map", [transform]),
        }
    }
}

/// `{ key: k, value: v }`, from the names of the value and of any key.
fn entry_pattern(names: &[String], has_value: bool) -> String {
    let field = |(field, name): (&str, &String)| {
        if field == name { key(field) } else { format!("{field}: {name}") }
    };
    let fields =
        ["value", "key"].into_iter().zip(names).skip(usize::from(!has_value && names.len() > 1));
    let mut fields: Vec<_> = fields.map(field).collect();
    fields.reverse();
    format!("{{ {} }}", fields.join(", "))
}
