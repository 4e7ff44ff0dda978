//! Bounds the time and memory that one declaration can take, however its loops are nested.
//!
//! Work is counted in bulk, such as once for a whole loop, so that a round costs nothing more.

use pcl::diagnostics::Code;
use pcl_value::{Kind, Value};

use super::Interpreter;
use crate::fault::{Fault, Result};
use crate::{MAX_RANGE, MAX_STEPS};

/// A string of this many bytes counts as one step.
pub(super) const BYTES_PER_STEP: usize = 64;

/// A request is held until all those of its declaration are made, and is far larger than a value.
pub(super) const STEPS_PER_REQUEST: usize = 25;

/// What a declaration has used, over all the instances of its component.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Spent {
    steps: usize,
    /// Branches that are not taken are counted apart, since their failures are dropped.
    untaken_steps: usize,
    instances: usize,
}

impl Interpreter<'_, '_> {
    /// Counts `steps`. Once that has failed it always does, even for none.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<()> {
        let spent = &mut self.effects.spent;
        let total = if self.untaken { &mut spent.untaken_steps } else { &mut spent.steps };
        *total = total.saturating_add(steps);
        if *total > MAX_STEPS { Err(too_much_work()) } else { Ok(()) }
    }

    /// Counts the resources or components that the block is about to make.
    pub(crate) fn spend_instances(&mut self, count: usize) -> Result<()> {
        let total = &mut self.effects.spent.instances;
        *total = total.saturating_add(count);
        if *total > MAX_RANGE { Err(Fault::too_many("instances of this block")) } else { Ok(()) }
    }
}

/// The steps that it takes to make or to read `value`, without its parts.
pub(super) fn steps_for(value: &Value) -> usize {
    match value.kind() {
        Kind::List(items) => items.len(),
        _ => value.as_bytes().map_or(0, |bytes| bytes.len() / BYTES_PER_STEP),
    }
}

#[cold]
fn too_much_work() -> Fault {
    Fault::new("this declaration takes more steps than the limit of 25,000,000")
        .code(Code::LimitExceeded)
        .label("the limit is reached here")
        .note("each round of a loop and each element made is a step, so nested loops multiply")
}
