//! Following a [`Path`] into a value, and finding the paths of its unknowns.

use rustc_hash::FxHashSet;
use smol_str::ToSmolStr;

use crate::path::Step;
use crate::{Kind, List, Marks, Number, Object, Path, Value, descend};

impl Value {
    /// The value at `path`, or `None` if there is none. A null that is there is `Some`.
    ///
    /// The result has the marks of all that the path goes through, and is unknown if any of
    /// that is. A last step `#` gives the length of a list.
    pub fn get(&self, path: &Path) -> Option<Self> {
        follow(self, &path.0, &mut FxHashSet::default())
    }

    /// Whether anything at or below `path` is unknown.
    pub fn is_computed(&self, path: &Path) -> bool {
        self.get(path).is_some_and(|found| found.holds_unknown())
    }

    /// The path of every unknown, in order. A secret that holds unknowns counts as one, since
    /// its keys are secret too.
    pub fn computed_keys(&self) -> Vec<Path> {
        let mut found = Vec::new();
        find_unknowns(self, &mut Vec::new(), &mut found);
        found
    }
}

/// Pairs of a shared collection and a number of steps left, which are known to lead nowhere.
type DeadEnds = FxHashSet<(usize, usize)>;

fn follow(value: &Value, steps: &[Step], dead_ends: &mut DeadEnds) -> Option<Value> {
    if steps.is_empty() || value.is_unknown() {
        return Some(value.clone());
    }
    if value.shared_address().is_some_and(|address| !dead_ends.insert((address, steps.len()))) {
        return None;
    }
    let found = descend(|| match &value.kind {
        Kind::List(list) => follow_list(list, steps, dead_ends),
        _ => follow_object(value.properties()?, steps, dead_ends),
    });
    Some(found?.marked(&value.marks))
}

fn follow_list(list: &List, steps: &[Step], dead_ends: &mut DeadEnds) -> Option<Value> {
    match steps {
        [Step::Word(word)] if word == "#" => {
            Some(match list.iter().find(|item| item.is_unknown()) {
                Some(unknown) => Value::UNKNOWN.with_marks(Marks::without_secret(unknown.marks())),
                None => Number::from(list.len()).into(),
            })
        }
        [step, rest @ ..] if step.text().bytes().all(|byte| byte.is_ascii_digit()) => {
            follow(list.get(step.text().parse::<usize>().ok()?)?, rest, dead_ends)
        }
        _ => None,
    }
}

/// Tries the longest key first, so that `a.b` is found beside `a`.
fn follow_object(object: &Object, steps: &[Step], dead_ends: &mut DeadEnds) -> Option<Value> {
    let longest = object.keys().map(|key| key.matches('.').count() + 1).max()?;
    let words = steps.iter().take(longest).take_while(|step| matches!(step, Step::Word(_))).count();
    (1..=words.max(1)).rev().find_map(|count| {
        let (key, rest) = steps.split_at(count);
        let key = key.iter().map(|step| step.text().as_str()).collect::<Vec<_>>().join(".");
        follow(object.get(&key)?, rest, dead_ends)
    })
}

fn find_unknowns(value: &Value, steps: &mut Vec<Step>, found: &mut Vec<Path>) {
    let mut enter = |step, part: &Value| {
        steps.push(step);
        descend(|| find_unknowns(part, steps, found));
        steps.pop();
    };
    match &value.kind {
        _ if !value.holds_unknown() => {}
        Kind::List(list) if !value.is_secret() => {
            list.iter().enumerate().for_each(|(at, item)| enter(Step::Word(at.to_smolstr()), item));
        }
        Kind::Object(object) if !value.is_secret() => {
            object.iter().for_each(|(key, part)| enter(Step::key(key), part));
        }
        _ => found.push(Path(steps.clone())),
    }
}
