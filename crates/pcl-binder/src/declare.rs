//! The first pass over a program: which names it declares, and with which labels.

mod keyword;
mod labels;
mod namespace;

use std::sync::OnceLock;

use pcl_diagnostics::suggest::folded;
use pcl_diagnostics::{Code, Diagnostic, FileId, Span};
use pcl_syntax::{Block, Item};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

pub use keyword::Keyword;
use namespace::Namespace;

use crate::file::File;
use crate::report::Reporter;
use crate::wording::{Quoted, list};
use crate::{Name, NodeId, Parsed, ProgramId, terraform};

/// The attribute that gives a node another name for the outside.
pub const LOGICAL_NAME: &str = "__logicalName";

/// A top-level item whose name and labels have been read.
pub(crate) struct Declaration {
    /// The kind of block; a local has none.
    pub(crate) keyword: Option<Keyword>,
    pub(crate) name: Name,
    /// The label that is not the name: a type, token, path or kind of hook.
    pub(crate) argument: Option<Name>,
    pub(crate) span: Span,
    pub(crate) item: Item,
    /// The program at a component's path.
    pub(crate) program: Option<ProgramId>,
}

/// What the files of one program declare.
#[derive(Default)]
pub(crate) struct Declarations {
    pub(crate) files: Vec<FileId>,
    pub(crate) nodes: Vec<Declaration>,
    pub(crate) packages: Vec<(FileId, Block)>,
    values: Namespace,
    outputs: Namespace,
    /// Names that something already reported may have been meant to declare.
    lost_names: FxHashSet<SmolStr>,
    /// Whether a file could not be read, so that any name may be lost.
    lost_file: bool,
    /// The names of `values` by their folded form, worked out for the first unknown name.
    spellings: OnceLock<FxHashMap<Vec<u8>, Vec<NodeId>>>,
}

impl Declarations {
    pub(crate) fn add_file(&mut self, parsed: &Parsed, text: &str, reporter: &mut Reporter) {
        self.files.push(parsed.file);
        let Some(tree) = &parsed.tree else { return self.lost_file = true };
        if parsed.diagnostics.iter().any(|found| found.code != Code::DuplicateAttribute) {
            self.lost_names.extend(declared_looking_words(text).map(SmolStr::new));
        }
        let file = File { id: parsed.file, text, tree };
        let items = &tree[tree.root().items];
        self.nodes.reserve(items.len());
        self.values.reserve(items.len(), &self.nodes);
        for &item in items {
            match item {
                Item::Attribute(attribute) if attribute.name_only => {}
                Item::Attribute(_) => self.add(None, file.word(item.name()), None, item, reporter),
                Item::Block(block) => self.add_block(file, block, reporter),
            }
        }
    }

    /// The nodes whose names differ from `name` in nothing but case and separators.
    pub(crate) fn respellings(&self, name: &str) -> &[NodeId] {
        let spellings = self.spellings.get_or_init(|| {
            let mut spellings = FxHashMap::<_, Vec<_>>::default();
            for (known, id) in self.values() {
                spellings.entry(folded(known).collect()).or_default().push(id);
            }
            spellings
        });
        spellings.get(&Vec::from_iter(folded(name))).map_or(&[], Vec::as_slice)
    }

    /// The node that a name outside any inner scope refers to.
    pub(crate) fn resolve(&self, name: &str) -> Option<NodeId> {
        self.value(name).or_else(|| self.outputs.get(name, &self.nodes))
    }

    /// The node called `name` that is not an output.
    pub(crate) fn value(&self, name: &str) -> Option<NodeId> {
        self.values.get(name, &self.nodes)
    }

    /// Each name that is not an output's with its node, in no useful order.
    pub(crate) fn values(&self) -> impl Iterator<Item = (&str, NodeId)> {
        self.values.iter(&self.nodes)
    }

    /// Whether an error that was already reported may be why `name` is not declared.
    pub(crate) fn may_have_lost(&self, name: &str) -> bool {
        self.lost_file || self.lost_names.contains(name)
    }

    /// Whether an error that was already reported may have hidden any declaration.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.lost_file || !self.lost_names.is_empty()
    }

    fn add_block(&mut self, file: File, block: Block, reporter: &mut Reporter) {
        let Some(keyword) = Keyword::from_name(&file.text[block.kind]) else {
            return self.skip_unknown_block(file, block, reporter);
        };
        labels::check_count(file, keyword, &block, reporter);
        let mut labels = file.tree[block.labels].iter().map(|label| file.label(label));
        let (name, argument) = match (keyword, labels.next(), labels.next()) {
            (Keyword::Package, ..) => return self.packages.push((file.id, block)),
            (Keyword::Pulumi, ..) => (file.word(block.kind), None),
            (Keyword::Hook, kind, Some(name)) => (name, kind),
            (Keyword::Resource | Keyword::Read, Some(first), Some(second))
                if !block.broken_header && labels::is_type_first(&first.text, &second.text) =>
            {
                reporter.report(labels::type_first(keyword, &first, &second));
                (second, Some(first).filter(|token| token.text.contains(':')))
            }
            (_, Some(name), argument) => (name, argument.filter(|_| !block.broken_header)),
            (_, None, _) => return,
        };
        self.add(Some(keyword), name, argument, Item::Block(block), reporter);
    }

    pub(crate) fn add(
        &mut self,
        keyword: Option<Keyword>,
        name: Name,
        argument: Option<Name>,
        item: Item,
        reporter: &mut Reporter,
    ) {
        let is_output = keyword == Some(Keyword::Output);
        let namespace = if is_output { &mut self.outputs } else { &mut self.values };
        if let Some(first) = namespace.claim(&name.text, &self.nodes) {
            // The parser reports two attributes of one file.
            if keyword.is_some() || first.keyword.is_some() || first.span.file != name.span.file {
                reporter.report(duplicate(&name, first));
            }
        } else if name.text == "null" && !is_output {
            let message = "`null` is a value, so nothing can be named after it";
            reporter.report(Diagnostic::new(Code::DuplicateName, message).primary(name.span, ""));
        }
        let span = item.range().in_file(name.span.file);
        self.nodes.push(Declaration { keyword, name, argument, span, item, program: None });
    }

    fn skip_unknown_block(&mut self, file: File, block: Block, reporter: &mut Reporter) {
        let kind = file.word(block.kind);
        let keywords = || Keyword::ALL.iter().map(|keyword| keyword.name());
        let diagnostic = Diagnostic::new(
            Code::UnknownBlock,
            format!("there is no block type {}", Quoted(&kind.text)),
        )
        .primary(kind.span, "unknown block type");
        let diagnostic =
            match (terraform::block(&kind.text), reporter.closest(&kind.text, keywords())) {
                (Some(advice), _) => diagnostic.help(advice),
                (None, None) if block.labels.is_empty() => diagnostic.help(format!(
                    "for a local that is an object, write `{} = {{ .. }}`",
                    kind.text
                )),
                (None, None) => {
                    diagnostic.help(format!("the block types are {}", list(keywords(), "and")))
                }
                (None, meant) => diagnostic.suggest(kind.span, meant),
            };
        if block.broken_header || reporter.report(diagnostic) == pcl_types::Ty::ERROR {
            let labels = file.tree[block.labels].iter().map(|label| file.label(label).text);
            let attributes = file.items(block.body).iter().map(|item| file.word(item.name()).text);
            self.lost_names.extend(labels.chain([kind.text]));
            self.lost_names.extend(attributes.filter(|_| block.labels.is_empty()));
        }
    }
}

fn duplicate(name: &Name, first: &Declaration) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(Code::DuplicateName, format!("{} is declared twice", Quoted(&name.text)))
            .primary(name.span, "declared again here")
            .secondary(first.name.span, "first declared here");
    match first.keyword {
        Some(Keyword::Pulumi) => diagnostic.help("merge the two blocks"),
        _ => diagnostic.help("rename one of them"),
    }
}

/// The words that stand before the `=` or `{` of a line, where a declaration has its name.
fn declared_looking_words(text: &str) -> impl Iterator<Item = &str> {
    let heads = text.lines().filter_map(|line| line.split(['=', '{', ':']).next());
    heads.flat_map(|head| head.split([' ', '\t', '"', '\'', '\u{feff}']))
}
