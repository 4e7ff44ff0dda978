//! Which diagnostics the editor has, and which it has yet to be sent.

use std::collections::BTreeMap;

use lsp_types::PublishDiagnosticsParams;

use crate::features::diagnostics;
use crate::workspace::Workspace;

/// The last word on each file, by URI.
#[derive(Default)]
pub(crate) struct Published {
    files: BTreeMap<String, PublishDiagnosticsParams>,
    revision: u64,
}

#[derive(Default)]
pub(crate) struct News {
    pub(crate) files: Vec<PublishDiagnosticsParams>,
    /// Whether types may have changed in a document that the editor has no cause to ask about.
    pub(crate) affects_unedited_documents: bool,
}

impl Published {
    /// What differs from last time. Each new version of an open document counts as different.
    pub(crate) fn news(&mut self, workspace: &Workspace) -> News {
        if std::mem::replace(&mut self.revision, workspace.revision()) == workspace.revision() {
            return News::default();
        }
        let mut old = std::mem::replace(&mut self.files, current(workspace));
        let mut news = News::default();
        for (uri, file) in &self.files {
            let before = old.remove(uri);
            news.affects_unedited_documents |= file.version.is_some()
                && before.as_ref().is_some_and(|before| before.version == file.version);
            if before.as_ref() != Some(file) {
                news.files.push(file.clone());
            }
        }
        let cleared = old.into_values().filter(|file| !file.diagnostics.is_empty());
        news.files
            .extend(cleared.map(|file| PublishDiagnosticsParams::new(file.uri, vec![], None)));
        news
    }
}

fn current(workspace: &Workspace) -> BTreeMap<String, PublishDiagnosticsParams> {
    let mut files = BTreeMap::new();
    for file in workspace.analyses().flat_map(|analysis| diagnostics::of(workspace, analysis)) {
        files.entry(file.uri.as_str().to_owned()).or_insert(file);
    }
    files
}
