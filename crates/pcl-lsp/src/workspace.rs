//! The open documents, and the checked programs that they belong to.
//!
//! Changes only mark the workspace. [`Workspace::settle`] then keeps each program whose inputs are
//! as they were and checks the others, so an edit and a change on disk take the same way.

mod analysis;
mod document;
mod locator;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Uri,
};
use pcl::schemas::Schemas;
use pcl::{Checker, Files};

pub(crate) use analysis::Analysis;
use analysis::Root;
pub(crate) use document::Document;
pub(crate) use locator::Locator;

use crate::protocol::{Client, uri};

/// How far above a directory outside any project a program that uses it is sought.
const LEVELS_WITHOUT_PROJECT: usize = 3;

pub(crate) struct Workspace {
    pub(crate) client: Client,
    checker: Checker,
    /// By path.
    documents: BTreeMap<PathBuf, Document>,
    /// The disk under the open documents.
    files: Files,
    /// Every program that was consulted, also if it turned out to hold no open document.
    analyses: BTreeMap<Root, Analysis>,
    /// The program of each document, by its path.
    owners: BTreeMap<PathBuf, Root>,
    is_settled: bool,
    revision: u64,
}

impl Workspace {
    pub(crate) fn new(checker: Checker) -> Self {
        Self {
            client: Client::default(),
            checker,
            documents: BTreeMap::new(),
            files: Files::disk(),
            analyses: BTreeMap::new(),
            owners: BTreeMap::new(),
            is_settled: true,
            revision: 0,
        }
    }

    pub(crate) fn open(&mut self, note: DidOpenTextDocumentParams) {
        let document = Document::new(note.text_document);
        self.documents.insert(document.path.clone(), document);
        self.touch();
    }

    pub(crate) fn edit(&mut self, note: DidChangeTextDocumentParams) {
        if let Some(document) = self.documents.get_mut(&uri::to_path(&note.text_document.uri)) {
            document.edit(note, self.client.encoding);
            self.touch();
        }
    }

    pub(crate) fn close(&mut self, note: &DidCloseTextDocumentParams) {
        self.documents.remove(&uri::to_path(&note.text_document.uri));
        self.touch();
    }

    /// Notes that something on disk may have changed.
    pub(crate) fn distrust(&mut self) {
        self.is_settled = false;
    }

    /// Uses a pause to save the schema cache and to look at the disk again.
    pub(crate) fn idle(&mut self) {
        self.checker.save_cache();
        self.distrust();
    }

    fn touch(&mut self) {
        self.distrust();
        self.revision += 1;
    }

    /// Brings the programs up to date.
    pub(crate) fn settle(&mut self) {
        if std::mem::replace(&mut self.is_settled, true) {
            return;
        }
        let overlay = |files: Files, open: &Document| files.with(&open.path, &open.text);
        self.files = self.documents.values().fold(Files::disk(), overlay);
        if self.checker.schemas().is_some_and(Schemas::refresh) {
            self.analyses.clear();
        }
        let mut kept = std::mem::take(&mut self.analyses);
        kept.retain(|_, analysis| analysis.is_current(&self.files));
        self.owners.clear();
        for document in self.documents.values().filter(|document| document.is_pcl()) {
            let owner = self.candidates(document).into_iter().find(|root| {
                let analysis = self.analyses.entry(root.clone()).or_insert_with(|| {
                    kept.remove(root).unwrap_or_else(|| {
                        self.revision += 1;
                        Analysis::new(&self.checker, &self.files, root.clone())
                    })
                });
                analysis.file(&document.identity).is_some()
            });
            self.owners.extend(owner.map(|owner| (document.path.clone(), owner)));
        }
    }

    /// The programs that may hold `document`, widest first. A component is best seen from a
    /// program that uses it, which an edit may break and which may have the schemas.
    fn candidates(&self, document: &Document) -> Vec<Root> {
        let Some(directory) = document.program_directory() else {
            return vec![Root::File(document.path.clone())];
        };
        let project = self.files.project(directory).ok().flatten();
        let is_near = |&(level, above): &(usize, &Path)| match &project {
            Some(project) => above.starts_with(&project.root),
            None => level <= LEVELS_WITHOUT_PROJECT,
        };
        let above: Vec<_> = directory.ancestors().enumerate().skip(1).take_while(is_near).collect();
        let open = self.documents.values().filter_map(Document::program_directory);
        let others = (above.into_iter().rev().map(|(_, above)| above))
            .chain(open.filter(|&other| other != directory));
        let main = project.as_ref().and_then(|project| project.main_directory());
        main.into_iter()
            .chain(others.chain([directory]).map(Path::to_owned))
            .map(Root::Directory)
            .collect()
    }

    /// A number that changes whenever a document or a program does.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The programs that hold an open document.
    pub(crate) fn analyses(&self) -> impl Iterator<Item = &Analysis> {
        let roots: BTreeSet<_> = self.owners.values().collect();
        roots.into_iter().filter_map(|root| self.analyses.get(root))
    }

    /// An open document with its program.
    pub(crate) fn find(&self, uri: &Uri) -> Option<(&Document, &Analysis)> {
        let path = uri::to_path(uri);
        Some((self.documents.get(&path)?, self.analyses.get(self.owners.get(&path)?)?))
    }

    /// The open document with the given identity.
    pub(crate) fn document(&self, identity: &Path) -> Option<&Document> {
        self.documents.values().find(|document| document.identity == identity)
    }

    /// What `analysis` would be if some files had other texts.
    pub(crate) fn suppose<'a>(
        &self,
        analysis: &Analysis,
        texts: impl IntoIterator<Item = (&'a Path, String)>,
    ) -> Analysis {
        let overlay = |files: Files, (path, text)| files.with(path, text);
        let files = texts.into_iter().fold(self.files.clone(), overlay);
        Analysis::new(&self.checker, &files, analysis.root.clone())
    }
}
