//! Writes one program as one file: the root as statements, a component as a class.

mod agree;
mod builtin;
mod class;
mod coerce;
mod config;
mod expr;
mod invoke;
mod literal;
mod loops;
mod operators;
mod options;
mod read;
mod references;
mod resource;
mod scope;
mod secrets;
mod statement;
mod types;

use pcl::lowered::{self, ExprId, Lowered, VariableId};
use pcl::program::{NodeId, NodeKind, Program, ProgramId};
use pcl::types::{Ty, Types};
use pcl::{Checked, SmolStr};
use pretty::Arena;
use rustc_hash::FxHashMap;

use crate::classes::{Class, Classes};
use crate::code::{Doc, INDENT, Js, WIDTH};
use crate::comments::Comments;
use crate::imports::{Imports, Needs};
use crate::names::Names;
use crate::sdk::Sdk;
use crate::text::quoted;

/// The text of the file for program `id`.
pub(crate) fn write(
    checked: &Checked,
    whole: &Lowered,
    id: ProgramId,
    classes: &Classes,
    needs: &mut Needs,
) -> String {
    let (arena, bound) = (Arena::new(), &checked[id]);
    let outputs = bound.nodes().filter(|(_, node)| matches!(node.kind, NodeKind::Output(_)));
    let mut writer = Writer {
        js: Js(&arena),
        checked,
        whole,
        classes,
        types: checked.types(),
        bound,
        program: &whole[id],
        class: classes.get(id),
        comments: &Comments::new(checked, bound),
        exports: &outputs.map(|(id, node)| (node.logical_name.as_str(), id)).collect(),
        needs,
        file: &mut FileState { names: Names::of_module(), ..FileState::default() },
        place: Place::default(),
    };
    let text = writer.whole_file().pretty(WIDTH).to_string();
    text + "\n"
}

/// One line of a file, or a gap.
type Line<'a> = Option<Doc<'a>>;

struct Writer<'a> {
    js: Js<'a>,
    checked: &'a Checked,
    whole: &'a Lowered,
    classes: &'a Classes,
    types: &'a Types,
    bound: &'a Program,
    program: &'a lowered::Program,
    /// The class that is being written, if this is a component.
    class: Option<&'a Class>,
    comments: &'a Comments<'a>,
    /// The output that supplies each logical name.
    exports: &'a FxHashMap<&'a str, NodeId>,
    needs: &'a mut Needs,
    file: &'a mut FileState,
    place: Place,
}

/// What is noted while a file is written.
#[derive(Default)]
struct FileState {
    imports: Imports,
    sdks: FxHashMap<SmolStr, Sdk>,
    names: Names,
    /// The expression that refers to each node.
    nodes: FxHashMap<NodeId, String>,
    /// The names of each deferred output and of the function that resolves it.
    deferred: FxHashMap<NodeId, [String; 2]>,
    variables: FxHashMap<VariableId, String>,
    /// The name of the `pulumi.Config`, once it is declared.
    config: Option<String>,
    agreements: FxHashMap<(Ty, Ty), bool>,
}

/// What surrounds the expression that is being written.
#[derive(Clone, Copy, Default)]
struct Place {
    /// `try`, `can` or `recover` is watching, so what fails in PCL has to throw.
    is_guarded: bool,
    /// The value goes to the engine, which keeps `null` and drops `undefined`.
    is_sent: bool,
}

impl<'a> Writer<'a> {
    fn whole_file(&mut self) -> Doc<'a> {
        self.name_nodes();
        let mut body = match self.class {
            Some(class) => self.class_declaration(class),
            None => self.statements(),
        };
        let rest = self.bound.files().iter().flat_map(|&file| self.comments.of_file(file));
        body.extend(
            [None]
                .into_iter()
                .chain(rest.map(|line| (!line.is_empty()).then(|| self.js.text(line)))),
        );
        let mut head: Vec<_> =
            self.file.imports.modules().map(|line| Some(self.js.text(line))).collect();
        for (module, specifiers) in self.file.imports.members() {
            let specifiers = self.js.object(
                specifiers.into_iter().map(|name| self.js.text(name).into()).collect(),
                false,
            );
            head.push(Some(
                self.js.text("import ") + specifiers.doc + format!(" from {};", quoted(module)),
            ));
        }
        // Without an import or an export, the file would share its scope with the globals.
        if head.is_empty() && self.exports.is_empty() {
            body.push(Some(self.js.text("export {};")));
        }
        self.js.lines(head.into_iter().chain([None]).chain(body))
    }

    /// Lays out what `write` makes at once, since a document is many times the size of its text.
    fn laid_out(&mut self, write: impl for<'b> FnOnce(&mut Writer<'b>) -> Doc<'b>) -> Doc<'a> {
        let arena = Arena::new();
        let js = Js(&arena);
        let doc = write(&mut Writer { js, needs: self.needs, file: self.file, ..*self });
        // A component's statements stand in a constructor in a class.
        let margin = if self.class.is_some() { 2 * INDENT as usize } else { 0 };
        let text =
            (js.text(" ".repeat(margin)) + doc.nest(margin as isize)).pretty(WIDTH).to_string();
        self.js.text(&text[margin..])
    }

    fn ty(&self, id: ExprId) -> Ty {
        self.program[id].ty
    }

    /// Runs `write` in another place.
    fn within<T>(&mut self, place: Place, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let written = write(self);
        self.place = outer;
        written
    }
}
