//! Pieces of a program, bound on their own: what a docs pipeline or a converter has in hand.

use std::path::Path;
use std::sync::Arc;

use pcl_diagnostics::{Code, FileId, SourceFile, TextRange};
use pcl_schema::Loader;
use pcl_syntax::{Attribute, Block, Body, Item, SyntaxTree};

use crate::declare::{Declarations, Keyword};
use crate::report::Reporter;
use crate::{Checked, Name, Options, Source, schedule};

/// Text that is not a whole program.
#[derive(Clone, Copy, Debug)]
pub struct Fragment<'a> {
    /// The text.
    pub text: &'a str,
    /// What the text is.
    pub kind: FragmentKind<'a>,
    /// The names that are in scope.
    pub names: &'a [(&'a str, NameType<'a>)],
}

/// What a [`Fragment`] is, and which node it becomes.
#[derive(Clone, Copy, Debug)]
pub enum FragmentKind<'a> {
    /// One expression, which becomes a local.
    Expression,
    /// Attributes that are the inputs of the resource type with this token. They become a resource.
    ResourceInputs(&'a str),
    /// Attributes that are the inputs of the function with this token. They become a local whose
    /// value is an invoke.
    FunctionInputs(&'a str),
}

/// The type of a name that the caller supplies.
#[derive(Clone, Copy, Debug)]
pub enum NameType<'a> {
    /// A type as a config's label writes it, such as `list(string)` or `any`.
    Label(&'a str),
    /// A resource of the type with this token.
    Resource(&'a str),
}

/// Binds a fragment. The root program has a node for each supplied name, and last the fragment's
/// own, whose name is empty. The fragment is the first file; the second lists what was supplied.
pub fn check_fragment(
    fragment: Fragment<'_>,
    schemas: Arc<dyn Loader>,
    options: &Options,
) -> Checked {
    let options =
        Options { allow: [&options.allow[..], &[Code::Unused]].concat(), ..options.clone() };
    let mut checked = Checked::new(schemas, &options);
    let mut reporter = Reporter::new(&options);
    let (file, item) = parse(fragment, &mut checked, &mut reporter);
    let mut supplied = Supplied { file: FileId(file.0 + 1), text: String::new() };
    let mut declarations = Declarations::default();
    declarations.files = vec![file, supplied.file];
    for &(name, ty) in fragment.names {
        let (keyword, argument) = match ty {
            NameType::Label(label) => (Keyword::Config, label),
            NameType::Resource(token) => (Keyword::Resource, token),
        };
        let (name, argument) = (supplied.add(name, ": "), supplied.add(argument, "\n"));
        // Marked as broken, the body is not asked for required inputs.
        let unknown_body = block(Body { broken: true, ..Body::default() }, name.span.range);
        declarations.add(Some(keyword), name, Some(argument), unknown_body, &mut reporter);
    }
    let (keyword, token) = match fragment.kind {
        FragmentKind::Expression => (None, None),
        FragmentKind::ResourceInputs(token) => {
            (Some(Keyword::Resource), Some(supplied.add(token, "\n")))
        }
        FragmentKind::FunctionInputs(token) => (None, Some(supplied.add(token, "\n"))),
    };
    let name = Name { text: "".into(), span: TextRange::default().in_file(file) };
    declarations.add(keyword, name, token, item, &mut reporter);
    checked.sources.add(SourceFile::new("<supplied>", supplied.text));
    checked.trees.push(SyntaxTree::default());
    let (program, diagnostics) =
        schedule::bind(&checked, Path::new("."), &declarations, reporter, None);
    checked.programs.push(program);
    checked.diagnostics = diagnostics;
    checked.finish()
}

/// Parses the text as the body, or the value, of an item that has no name.
fn parse(fragment: Fragment<'_>, checked: &mut Checked, reporter: &mut Reporter) -> (FileId, Item) {
    let (file, problem) = Source::new("<fragment>", fragment.text).add_to(&mut checked.sources);
    let text = checked.sources[file].text();
    let range = TextRange::new(0, text.len() as u32);
    let (tree, item, diagnostics) = if let FragmentKind::Expression = fragment.kind {
        let parse = pcl_syntax::parse_expression(file, text);
        let attribute =
            Attribute { range, name: TextRange::default(), value: parse.expr, name_only: false };
        (parse.tree, Item::Attribute(attribute), parse.diagnostics)
    } else {
        let parse = pcl_syntax::parse(file, text);
        let item = block(parse.tree.root(), range);
        (parse.tree, item, parse.diagnostics)
    };
    reporter.found.extend(problem.map_or(diagnostics, |problem| vec![problem]));
    checked.trees.push(tree);
    (file, item)
}

fn block(body: Body, range: TextRange) -> Item {
    let kind = TextRange::empty(range.start);
    Item::Block(Block {
        range,
        kind,
        labels: Default::default(),
        open_brace: None,
        close_brace: None,
        body,
        broken_header: false,
    })
}

/// The text of the names and tokens that the caller supplied, for diagnostics to point into.
struct Supplied {
    file: FileId,
    text: String,
}

impl Supplied {
    fn add(&mut self, text: &str, separator: &str) -> Name {
        let range = TextRange::new(self.text.len() as u32, (self.text.len() + text.len()) as u32);
        self.text.extend([text, separator]);
        Name { text: text.into(), span: range.in_file(self.file) }
    }
}
