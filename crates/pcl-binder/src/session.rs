//! Checks a program and, before it, each component directory that it reaches, once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pcl_diagnostics::{Code, Diagnostic};
use pcl_schema::Loader;
use pcl_types::with_stack;
use rustc_hash::FxHashMap;

use crate::declare::{Declaration, Declarations, Keyword};
use crate::report::Reporter;
use crate::wording::Quoted;
use crate::{
    Checked, Diagnosed, Join, Name, Options, ProgramId, Source, Sources, normalize, schedule,
};

/// How deep components may nest.
pub const MAX_COMPONENT_DEPTH: usize = 64;

/// Checks the program made of `files`, whose components' paths are relative to `directory`.
pub fn check(
    directory: &Path,
    files: Vec<Source>,
    sources: &dyn Sources,
    schemas: Arc<dyn Loader>,
    options: &Options,
) -> Checked {
    Session::new(sources, schemas, options, None).check(directory, files)
}

/// What [`check`] would report, found sooner for a large program with the core that `join` lends.
pub fn diagnose(
    directory: &Path,
    files: Vec<Source>,
    sources: &dyn Sources,
    schemas: Arc<dyn Loader>,
    options: &Options,
    join: Join,
) -> Diagnosed {
    Diagnosed(Session::new(sources, schemas, options, Some(join)).check(directory, files))
}

struct Session<'a> {
    sources: &'a dyn Sources,
    options: &'a Options,
    checked: Checked,
    /// The program of each directory, by its identity; `None` while it is being checked.
    visits: FxHashMap<PathBuf, Option<ProgramId>>,
    /// The components through which the current program was reached, outermost first.
    route: Vec<Name>,
    join: Option<Join>,
}

impl<'a> Session<'a> {
    fn new(
        sources: &'a dyn Sources,
        schemas: Arc<dyn Loader>,
        options: &'a Options,
        join: Option<Join>,
    ) -> Self {
        let checked = Checked::new(schemas, options);
        Self { sources, options, checked, visits: FxHashMap::default(), route: Vec::new(), join }
    }

    fn check(mut self, directory: &Path, files: Vec<Source>) -> Checked {
        self.check_program(directory, files);
        self.checked.finish()
    }

    fn check_program(&mut self, directory: &Path, files: Vec<Source>) -> ProgramId {
        let mut reporter = Reporter::new(self.options);
        let mut declarations = Declarations::default();
        for source in files {
            let parsed = source.parse(&mut self.checked.sources);
            let text = self.checked.sources[parsed.file].text();
            declarations.add_file(&parsed, text, &mut reporter);
            reporter.found.extend(parsed.diagnostics);
            self.checked.trees.push(parsed.tree.unwrap_or_default());
        }
        for declaration in &mut declarations.nodes {
            declaration.program = self.check_component(directory, declaration, &mut reporter);
        }
        let (program, found) =
            schedule::bind(&self.checked, directory, &declarations, reporter, self.join);
        let route = &self.route;
        self.checked.diagnostics.extend(found.into_iter().map(|found| with_route(found, route)));
        self.checked.programs.push(program);
        self.checked.root_id()
    }

    fn check_component(
        &mut self,
        parent: &Path,
        declaration: &Declaration,
        reporter: &mut Reporter,
    ) -> Option<ProgramId> {
        let path = declaration
            .argument
            .as_ref()
            .filter(|_| declaration.keyword == Some(Keyword::Component))?;
        if self.visits.is_empty() {
            self.visits
                .extend(self.sources.identify(&cleaned(parent)).map(|identity| (identity, None)));
        }
        self.visit(&cleaned(&parent.join(path.text.as_str())), path, &declaration.name)
            .map_err(|problem| reporter.report(problem.primary(path.span, "")))
            .ok()
    }

    fn visit(
        &mut self,
        directory: &Path,
        path: &Name,
        name: &Name,
    ) -> Result<ProgramId, Box<Diagnostic>> {
        let unreadable = |cause| {
            let message =
                format!("cannot read the component directory {}: {cause}", Quoted(&path.text));
            Diagnostic::new(Code::MissingComponent, message)
                .note("the path is relative to this file's directory")
        };
        let identity = self.sources.identify(directory).map_err(unreadable)?;
        match self.visits.get(&identity) {
            Some(&Some(program)) => return self.within_depth(program).map(|()| program),
            Some(None) => return Err(inclusion_cycle(path).into()),
            None if self.route.len() >= MAX_COMPONENT_DEPTH => return Err(too_deep()),
            None => {}
        }
        let files = self.sources.read_directory(directory).map_err(unreadable)?;
        if files.is_empty() {
            return Err(unreadable("it has no `.pp` file".into()).into());
        }
        self.visits.insert(identity.clone(), None);
        self.route.push(name.clone());
        let program = with_stack(|| self.check_program(directory, files));
        self.route.pop();
        // A path that ends in `..` has a name only once it is resolved.
        let named = if directory.file_name().is_some() { directory } else { &identity };
        self.checked.programs[program.index()].component_token =
            crate::component_token("components", named);
        self.visits.insert(identity, Some(program));
        Ok(program)
    }

    /// A directory that was checked before may now be reached by a longer route.
    fn within_depth(&self, program: ProgramId) -> Result<(), Box<Diagnostic>> {
        let depth = self.route.len() + 1 + self.checked[program].component_depth;
        if depth > MAX_COMPONENT_DEPTH { Err(too_deep()) } else { Ok(()) }
    }
}

fn inclusion_cycle(path: &Name) -> Diagnostic {
    Diagnostic::new(
        Code::ComponentCycle,
        format!("the component directory {} includes itself", Quoted(&path.text)),
    )
    .note("a component cannot use its own directory, or that of a program that uses it")
}

fn too_deep() -> Box<Diagnostic> {
    let message = format!("components are nested more than {MAX_COMPONENT_DEPTH} deep");
    Diagnostic::new(Code::LimitExceeded, message).into()
}

/// Adds to an error in a component how that component was reached.
fn with_route(diagnostic: Diagnostic, route: &[Name]) -> Diagnostic {
    let Some(last) = route.last().filter(|_| diagnostic.is_error()) else { return diagnostic };
    let mut diagnostic = diagnostic.secondary(last.span, "in this component");
    if diagnostic.code == Code::UnknownName && diagnostic.fixes.is_empty() {
        diagnostic = diagnostic
            .note("a component sees only its own names: values come in through `config` blocks");
    }
    let names: Vec<_> = route.iter().map(|name| Quoted(&name.text).to_string()).collect();
    if names.len() > 1 {
        diagnostic.note(format!("reached through {}", names.join(" → ")))
    } else {
        diagnostic
    }
}

/// The directory `path` as components name it.
fn cleaned(path: &Path) -> PathBuf {
    Some(normalize(path)).filter(|path| !path.as_os_str().is_empty()).unwrap_or_else(|| ".".into())
}
