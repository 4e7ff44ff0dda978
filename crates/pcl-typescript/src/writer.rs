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

use std::collections::HashMap;

use pcl::lowered::{self, ExprId, Lowered, VariableId};
use pcl::program::{NodeId, Program, ProgramId};
use pcl::types::{Ty, Types};
use pcl::{Checked, SmolStr};
use pretty::Arena;

use crate::classes::{Class, Classes};
use crate::code::{Doc, Js, WIDTH};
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
    let arena = Arena::new();
    let mut writer = Writer {
        js: Js(&arena),
        checked,
        whole,
        classes,
        types: checked.types(),
        bound: &checked[id],
        program: &whole[id],
        class: classes.get(id),
        needs,
        imports: Imports::default(),
        sdks: HashMap::new(),
        comments: Comments::new(checked, &checked[id]),
        names: Names::of_module(),
        nodes: HashMap::new(),
        deferred: HashMap::new(),
        variables: HashMap::new(),
        exports: HashMap::new(),
        config: None,
        agreements: HashMap::new(),
        place: Place::default(),
    };
    let text = writer.file().pretty(WIDTH).to_string();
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
    needs: &'a mut Needs,
    imports: Imports,
    sdks: HashMap<SmolStr, Sdk>,
    comments: Comments<'a>,
    names: Names,
    /// The expression that refers to each node.
    nodes: HashMap<NodeId, String>,
    /// The names of each deferred output and of the function that resolves it.
    deferred: HashMap<NodeId, [String; 2]>,
    variables: HashMap<VariableId, String>,
    /// The output that supplies each logical name.
    exports: HashMap<&'a str, NodeId>,
    /// The name of the `pulumi.Config`, once it is declared.
    config: Option<String>,
    agreements: HashMap<(Ty, Ty), bool>,
    place: Place,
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
    fn file(&mut self) -> Doc<'a> {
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
            self.imports.modules().map(|line| Some(self.js.text(line))).collect();
        for (module, specifiers) in self.imports.members() {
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
