//! The paths that a program reads, as far as its text tells.

use std::collections::BTreeSet;
use std::iter::once;

use pcl::Checked;
use pcl::diagnostics::Span;
use pcl::program::{
    Builtin, ComponentSource, Config, Entry, EntryKey, ExprId, ExprKind, Node, NodeKind, Program,
    ProgramId, Step, StepKind, TemplatePart, VariableId, VariableKind,
};
use pcl::types::with_stack;
use rustc_hash::FxHashMap;

/// Stands for `rootDirectory()`. No real path has this character.
pub(super) const ROOT: &str = "\0";

/// A template of more combinations than this counts as known only up to there.
const MOST_COMBINATIONS: usize = 10_000;
/// No file system takes a longer path.
const LONGEST_PATH: usize = 4096;

/// A string of which the start is known.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Text {
    pub(super) start: String,
    /// Whether nothing follows.
    pub(super) is_whole: bool,
}

type Texts = BTreeSet<Text>;

/// One place where the program may open a path.
pub(super) struct Reading {
    pub(super) span: Span,
    /// The function that reads it, or else it is a word of a hook's command.
    pub(super) builtin: Option<Builtin>,
    pub(super) paths: Texts,
}

pub(super) fn readings(checked: &Checked) -> Vec<Reading> {
    use Builtin::{FileArchive, FileAsset, FileBase64, FileBase64Sha256, ReadDir, ReadFile};
    let mut tracer =
        Tracer { checked, known: FxHashMap::default(), collections: FxHashMap::default() };
    let mut readings = Vec::new();
    for (id, program) in checked.programs() {
        let calls = program.exprs().filter_map(|(_, expr)| {
            let ExprKind::Call(call) = &expr.kind else { return None };
            let reads = matches!(
                call.builtin,
                ReadFile | ReadDir | FileBase64 | FileBase64Sha256 | FileAsset | FileArchive
            );
            reads.then_some((Some(call.builtin), *call.args.first()?))
        });
        let commands = program.nodes().filter_map(|(_, node)| match &node.kind {
            NodeKind::Hook(hook) => Some((None, hook.command)),
            _ => None,
        });
        for (builtin, path) in calls.chain(commands) {
            readings.push(Reading {
                span: program[path].span,
                builtin,
                paths: tracer.texts(id, path),
            });
        }
    }
    readings
}

/// Follows values back to the strings that they are made of. A collection stands for all its parts.
struct Tracer<'a> {
    checked: &'a Checked,
    known: FxHashMap<(ProgramId, ExprId), Texts>,
    /// What each variable of a program runs over, and whether it takes the keys.
    collections: FxHashMap<ProgramId, FxHashMap<VariableId, (ExprId, bool)>>,
}

impl Tracer<'_> {
    fn texts(&mut self, program: ProgramId, expr: ExprId) -> Texts {
        if let Some(known) = self.known.get(&(program, expr)) {
            return known.clone();
        }
        // Components that read each other lead back here.
        self.known.insert((program, expr), unknown());
        let texts = with_stack(|| self.trace(program, expr));
        self.known.insert((program, expr), texts.clone());
        texts
    }

    fn any_of(&mut self, program: ProgramId, exprs: impl IntoIterator<Item = ExprId>) -> Texts {
        exprs.into_iter().flat_map(|expr| self.texts(program, expr)).collect()
    }

    fn trace(&mut self, id: ProgramId, expr: ExprId) -> Texts {
        let program = &self.checked[id];
        match &program[expr].kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number(_) => Texts::new(),
            ExprKind::String(text) => whole(text),
            ExprKind::Template(parts) => parts.iter().fold(whole(""), |starts, part| match part {
                TemplatePart::Text(text) => joined(starts, &whole(text)),
                TemplatePart::Value(value) => joined(starts, &self.texts(id, *value)),
                TemplatePart::If { .. } | TemplatePart::For { .. } => joined(starts, &unknown()),
            }),
            ExprKind::Node(node) => match &program[*node].kind {
                NodeKind::Local(value) => self.texts(id, *value),
                NodeKind::Config(config) => self.config(id, &program[*node], config),
                _ => unknown(),
            },
            ExprKind::Variable(variable) => match self.collection(id, *variable) {
                Some((collection, true)) => keys(program, collection),
                Some((collection, false)) => self.texts(id, collection),
                None => unknown(),
            },
            ExprKind::Traversal { base, steps } => self.traversal(id, *base, steps),
            ExprKind::Tuple(elements) => self.any_of(id, elements.iter().copied()),
            ExprKind::Object(entries) => self.any_of(id, entries.iter().map(|entry| entry.value)),
            ExprKind::Conditional { then, otherwise, .. } => self.any_of(id, [*then, *otherwise]),
            ExprKind::For(each) => self.texts(id, each.value),
            ExprKind::Call(call) => match call.builtin {
                Builtin::Cwd => whole("."),
                Builtin::RootDirectory => whole(ROOT),
                Builtin::Element | Builtin::Secret | Builtin::Unsecret => {
                    self.any_of(id, call.args.first().copied())
                }
                Builtin::Try => self.any_of(id, call.args.iter().copied()),
                Builtin::Lookup => self.any_of(id, call.args.iter().copied().step_by(2)),
                _ => unknown(),
            },
            _ => unknown(),
        }
    }

    fn traversal(&mut self, id: ProgramId, mut base: ExprId, steps: &[Step]) -> Texts {
        let program = &self.checked[id];
        if let (&ExprKind::Variable(variable), [first, ..]) = (&program[base].kind, steps)
            && program[variable].kind == VariableKind::Range
            && matches!(&first.kind, StepKind::Property(name) if name == "key")
        {
            return self
                .collection(id, variable)
                .map_or_else(unknown, |(over, _)| keys(program, over));
        }
        for step in steps {
            let Some(part) = part(program, base, step) else { break };
            base = part;
        }
        self.texts(id, base)
    }

    /// The default, and what the users of a component pass.
    fn config(&mut self, id: ProgramId, node: &Node, config: &Config) -> Texts {
        let mut texts = self.any_of(id, config.default);
        for (user, program) in self.checked.programs() {
            let inputs = program
                .nodes()
                .filter(|(_, other)| is_instance(other, id))
                .flat_map(|(_, it)| it.inputs());
            let passed = inputs.filter(|input| input.name.text == node.logical_name);
            texts.extend(self.any_of(user, passed.map(|input| input.value)));
        }
        if texts.is_empty() { unknown() } else { texts }
    }

    fn collection(&mut self, id: ProgramId, variable: VariableId) -> Option<(ExprId, bool)> {
        let program = &self.checked[id];
        self.collections.entry(id).or_insert_with(|| collections(program)).get(&variable).copied()
    }
}

fn collections(program: &Program) -> FxHashMap<VariableId, (ExprId, bool)> {
    let ranges = program.nodes().filter_map(|(_, node)| node.options()?.range.as_ref());
    let ranges = ranges.filter_map(|range| Some((range.variable?, (range.value, false))));
    let loops = program.exprs().filter_map(|(_, expr)| match &expr.kind {
        ExprKind::For(each) => Some(each.over),
        _ => None,
    });
    let loops = loops.flat_map(|over| {
        once((over.value, (over.collection, false)))
            .chain(over.key.map(|key| (key, (over.collection, true))))
    });
    ranges.chain(loops).collect()
}

fn is_instance(node: &Node, of: ProgramId) -> bool {
    matches!(&node.kind, NodeKind::Component(component)
        if matches!(component.source, ComponentSource::Directory { program, .. } if program == Some(of)))
}

/// What `expr` is, or the local that it names.
fn definition(program: &Program, mut expr: ExprId) -> &ExprKind {
    while let ExprKind::Node(node) = program[expr].kind
        && let NodeKind::Local(value) = program[node].kind
    {
        expr = value;
    }
    &program[expr].kind
}

/// The part of a literal that a step with a literal key reads.
fn part(program: &Program, collection: ExprId, step: &Step) -> Option<ExprId> {
    let key = match &step.kind {
        StepKind::Property(name) => name,
        StepKind::Index(key) => match &program[*key].kind {
            ExprKind::String(text) | ExprKind::Number(text) => text,
            _ => return None,
        },
        StepKind::Splat { .. } => return None,
    };
    let is_named = |entry: &&Entry| matches!(&entry.key, EntryKey::Name(name) if name.text == *key);
    match definition(program, collection) {
        ExprKind::Tuple(elements) => elements.get(key.parse::<usize>().ok()?).copied(),
        ExprKind::Object(entries) => entries.iter().rfind(is_named).map(|entry| entry.value),
        _ => None,
    }
}

fn keys(program: &Program, object: ExprId) -> Texts {
    let ExprKind::Object(entries) = definition(program, object) else { return unknown() };
    let texts = entries.iter().flat_map(|entry| match &entry.key {
        EntryKey::Name(name) => whole(&name.text),
        EntryKey::Computed(_) => unknown(),
    });
    texts.collect()
}

fn whole(text: &str) -> Texts {
    [Text { start: text.into(), is_whole: true }].into()
}

fn unknown() -> Texts {
    [Text::default()].into()
}

/// Each of `starts` followed by each of `ends`. With no `ends`, what follows is not a string.
fn joined(starts: Texts, ends: &Texts) -> Texts {
    let is_followed = (1..=MOST_COMBINATIONS).contains(&(starts.len() * ends.len()));
    let mut texts = Texts::new();
    for text in starts {
        if text.is_whole && is_followed && text.start.len() < LONGEST_PATH {
            texts.extend(
                ends.iter().map(|end| Text { start: text.start.clone() + &end.start, ..*end }),
            );
        } else {
            texts.insert(Text { is_whole: false, ..text });
        }
    }
    texts
}
