//! The requests that a task's expressions have made, and their answers.

use std::sync::LazyLock;

use pcl::program::ExprId;
use pcl_value::{Marks, Urn, Value};
use rustc_hash::FxHashMap;

use super::budget::STEPS_PER_REQUEST;
use super::{Interpreter, Spent};
use crate::fault::Result;
use crate::request::Request;

/// The dependency that marks whatever is computed from a value that has not arrived.
static PENDING: LazyLock<Marks> = LazyLock::new(|| Marks::new(false, [Urn::from("")]));

/// Stands in for an answer, or for an output of a component that reads this one.
pub(crate) fn pending() -> Value {
    Value::UNKNOWN.marked(&PENDING)
}

fn is_pending(marks: &Marks) -> bool {
    marks.dependencies().first() == PENDING.dependencies().first()
}

/// One evaluation of one expression: the expression, and the round of each loop around it.
pub(crate) type EffectKey = (ExprId, Box<[u32]>);

#[derive(Default)]
pub(crate) struct Effects {
    /// The answer to each request, once it has come.
    answers: FxHashMap<EffectKey, Option<Result<Value>>>,
    /// Requests that the scheduler has yet to take.
    pub(crate) requests: Vec<(EffectKey, Request)>,
    /// Whether the scope holds pending outputs of components.
    pub(crate) reads_peers: bool,
    /// Whether a stored value was computed from one of those.
    pub(crate) blocked: bool,
    pub(crate) spent: Spent,
}

impl Effects {
    pub(crate) fn record(&mut self, key: EffectKey, answer: Result<Value>) {
        self.answers.insert(key, Some(answer));
    }

    pub(super) fn notice(&mut self, stored: &Value) {
        self.blocked |= self.reads_peers && is_pending(&stored.all_marks());
    }
}

impl Interpreter<'_, '_> {
    /// The monitor's answer to the request that `make` builds from values with the given `marks`.
    ///
    /// Each request is sent once, and only when its inputs have arrived and its result is needed.
    pub(super) fn ask(
        &mut self,
        id: ExprId,
        marks: &Marks,
        make: impl FnOnce(&Self) -> Result<Request>,
    ) -> Result<Value> {
        if self.untaken || is_pending(marks) {
            return Ok(Value::UNKNOWN.marked(marks));
        }
        self.spend(STEPS_PER_REQUEST)?;
        let key = (id, self.scratch.rounds.as_slice().into());
        if let Some(answer) = self.effects.answers.get(&key) {
            return answer.clone().unwrap_or_else(|| Ok(pending()));
        }
        let request = make(self)?;
        self.effects.answers.insert(key.clone(), None);
        self.effects.requests.push((key, request));
        Ok(pending())
    }
}
