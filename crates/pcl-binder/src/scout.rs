//! A second core for a large program of which only the diagnostics are wanted.
//!
//! The type of a resource without options does not depend on its inputs, and most inputs are right.
//! So a scout binds the program ahead of the binder, with types of its own, and vouches for the resources
//! that gave no finding. The binder skips their inputs and does all else, so what it reports does
//! not depend on how far the scout got.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use pcl_syntax::Item;

use crate::binder::{Binder, Progress};
use crate::block::may_mean_range;
use crate::declare::{Declarations, Keyword};
use crate::file::File;
use crate::report::Reporter;
use crate::schedule::{Plan, Schedule};
use crate::{Checked, NodeId, Options};

/// Runs both functions, at once if it can. If it cannot, it need not run the second.
pub type Join = fn(&mut dyn FnMut(), &mut (dyn FnMut() + Send));

/// With fewer nodes, the binder is done before another core has begun.
const LARGE_PROGRAM: usize = 500;

/// How many nodes the scout leaps ahead when the binder has caught up with it.
const LEAP: usize = 128;

/// The binder notes where it is only this often, since each note disturbs the other core.
const NOTE_EVERY: usize = 8;

/// What the binder and the scout tell each other.
struct Notes {
    /// For each resource that is vouched for, the nodes that its inputs name.
    clean: Box<[OnceLock<Box<[NodeId]>>]>,
    /// The node that the binder has reached.
    reached: AtomicUsize,
}

/// Binds every node, some of them without their inputs.
pub(crate) fn bind_nodes(binder: &mut Binder, join: Join) -> Schedule {
    let (checked, declarations, options) =
        (binder.checked, binder.declarations, binder.reporter.options);
    let count = declarations.nodes.len();
    if count < LARGE_PROGRAM {
        return binder.bind_nodes(&mut ());
    }
    let notes = &Notes { clean: (0..count).map(|_| OnceLock::new()).collect(), reached: 0.into() };
    let mut schedule = Schedule::default();
    join(
        &mut || {
            schedule = binder.bind_nodes(&mut Lead(notes));
            notes.reached.store(count, Ordering::Relaxed);
        },
        &mut || _ = scout(checked, declarations, options, notes),
    );
    schedule
}

struct Lead<'a>(&'a Notes);

impl Plan for Lead<'_> {
    fn reach(&mut self, id: NodeId) {
        if id.index().is_multiple_of(NOTE_EVERY) {
            self.0.reached.store(id.index(), Ordering::Relaxed);
        }
    }

    fn skip_inputs(&self, id: NodeId, binder: &Binder, schedule: &Schedule) -> Option<&[NodeId]> {
        // In a cycle, types depend on where it is entered.
        let is_started = |named: &NodeId| binder.progress[named.index()] == Progress::Started;
        let named = self.0.clean[id.index()].get()?;
        (!schedule.has_cycles && !named.iter().any(is_started)).then_some(named)
    }
}

/// Keeps ahead of the binder until the end, or until anything that the binder might see otherwise.
fn scout(
    checked: &Checked,
    declarations: &Declarations,
    options: &Options,
    notes: &Notes,
) -> Option<()> {
    let types = options.types(checked.types().loader().clone());
    let first = *declarations.files.first()?;
    let mut binder = Binder::new(checked, declarations, Reporter::new(options), first);
    binder.types = &types;
    binder.bind_package_blocks();
    let count = declarations.nodes.len();
    let mut schedule = Schedule::new(count);
    let (mut next, mut plan) = (0, Scout { notes, start: 0, exprs_needed: 0 });
    loop {
        let reached = notes.reached.load(Ordering::Relaxed);
        if next <= reached + NOTE_EVERY {
            (next, plan.start) = (reached + LEAP, reached + LEAP);
        }
        let id = (next < count).then(|| NodeId::new(next))?;
        if has_only_inputs(id, &binder) {
            binder.bind_in_order(id, &mut schedule, &mut plan)?;
        }
        next += 1;
    }
}

struct Scout<'a> {
    notes: &'a Notes,
    /// Of resources before this node, only the type is needed.
    start: usize,
    /// How many of the expressions a later node may look into. None looks into inputs.
    exprs_needed: usize,
}

impl Plan for Scout<'_> {
    fn skip_inputs(&self, id: NodeId, binder: &Binder, _: &Schedule) -> Option<&[NodeId]> {
        (id.index() < self.start && has_only_inputs(id, binder)).then_some(&[])
    }

    fn may_bind(&self, id: NodeId, binder: &Binder, schedule: &Schedule) -> bool {
        // A component's types are in the binder's table. What failed to load, and how long the
        // search for suggestions has been, is remembered, and so depends on the order of nodes.
        binder.declarations.nodes[id.index()].keyword != Some(Keyword::Component)
            && !(schedule.has_cycles || schedule.has_load_errors || binder.reporter.has_searched())
    }

    fn bound(&mut self, id: NodeId, binder: &mut Binder, schedule: &Schedule) {
        // A local is followed once for each type, so who reports on it depends on the order too.
        let is_clean = binder.reporter.found.is_empty() && binder.followed.is_empty();
        if has_only_inputs(id, binder) {
            if is_clean && id.index() >= self.start && self.may_bind(id, binder, schedule) {
                _ = self.notes.clean[id.index()].set(binder.named.as_slice().into());
            }
            binder.exprs.truncate(self.exprs_needed);
        }
        self.exprs_needed = binder.exprs.len();
        binder.reporter.found.clear();
        binder.followed.clear();
    }
}

/// Whether a node is a resource with no `options` or other block.
fn has_only_inputs(id: NodeId, binder: &Binder) -> bool {
    let declaration = &binder.declarations.nodes[id.index()];
    let (Some(Keyword::Resource), Item::Block(block)) = (declaration.keyword, &declaration.item)
    else {
        return false;
    };
    let file = File::open(binder.checked, declaration.span.file);
    // What was probably meant as `range` changes the type, like the option itself.
    let is_input = |item: &Item| {
        matches!(item, Item::Attribute(_)) && !may_mean_range(&file.text[item.name()])
    };
    file.items(block.body).iter().all(is_input)
}
