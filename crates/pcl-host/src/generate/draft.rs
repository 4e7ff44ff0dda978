//! The files of one directory with a few edits. All else in them stays as it was written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use pcl::Checked;
use pcl::diagnostics::{FileId, Span};
use pcl::program::Program;
use pcl::schema::PackageRequest;

use crate::packages;

/// The file that new `package` blocks are added to.
const PACKAGES_FILE: &str = "packages.pp";

/// A program that is being edited.
pub(super) struct Draft<'a> {
    checked: &'a Checked,
    program: &'a Program,
    /// By file and start. They do not overlap.
    replacements: BTreeMap<(FileId, u32), (Span, String)>,
    new_blocks: BTreeMap<String, String>,
}

/// One file of a finished [`Draft`].
pub(super) struct File {
    pub(super) name: PathBuf,
    pub(super) text: String,
    pub(super) is_changed: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn new(checked: &'a Checked, program: &'a Program) -> Self {
        Self { checked, program, replacements: BTreeMap::new(), new_blocks: BTreeMap::new() }
    }

    pub(super) fn replace(&mut self, span: Span, text: String) {
        self.replacements.insert((span.file, span.range.start), (span, text));
    }

    /// Makes the program describe `package` as given, whether or not it did before.
    pub(super) fn pin(&mut self, package: &PackageRequest) {
        let used = self.program.packages().find(|(_, used)| used.request.name == package.name);
        match used.and_then(|(_, used)| Some((used.block?, &used.request))) {
            Some((_, described)) if described == package => {}
            Some((span, _)) => self.replace(span, block(package).trim_end().into()),
            None => _ = self.new_blocks.insert(package.name.to_string(), block(package)),
        }
    }

    pub(super) fn finish(self) -> impl Iterator<Item = File> + use<> {
        let mut files: Vec<_> =
            self.program.files().iter().map(|&file| self.edited(file)).collect();
        if !self.new_blocks.is_empty() {
            let old = files.iter().position(|file| file.name.as_os_str() == PACKAGES_FILE);
            let old = old.map(|index| files.remove(index).text.trim_end().to_owned() + "\n");
            let parts: Vec<_> = old.into_iter().chain(self.new_blocks.into_values()).collect();
            files.push(File {
                name: PACKAGES_FILE.into(),
                text: parts.join("\n"),
                is_changed: true,
            });
        }
        files.into_iter()
    }

    fn edited(&self, file: FileId) -> File {
        let source = &self.checked.sources()[file];
        let mut text = source.text().to_owned();
        for (_, (span, new)) in self.replacements.range((file, 0)..=(file, u32::MAX)).rev() {
            text.replace_range(span.range.start as usize..span.range.end as usize, new);
        }
        let name = source.path().file_name().unwrap_or_default().into();
        File { name, is_changed: text != source.text(), text }
    }
}

/// The `package` block that describes `package`, laid out as `pcl fmt` does.
pub(super) fn block(package: &PackageRequest) -> String {
    let plugin = packages::dependency(package);
    let mut body = attributes(
        "  ",
        &[
            ("baseProviderName", &plugin.name),
            ("baseProviderVersion", &plugin.version),
            ("baseProviderDownloadUrl", &plugin.server),
        ],
    );
    if let Some(derived) = plugin.parameterization {
        let value = BASE64_STANDARD.encode(derived.value);
        let inner = [("name", &derived.name), ("version", &derived.version), ("value", &value)];
        body += &format!("  parameterization {{\n{}  }}\n", attributes("    ", &inner));
    }
    format!("package {{\n{body}}}\n")
}

/// The attributes that have a value, with their `=` aligned.
fn attributes(indent: &str, all: &[(&str, &String)]) -> String {
    let set = all.iter().filter(|(name, text)| !text.is_empty() || *name == "value");
    let width = set.clone().map(|(name, _)| name.len()).max().unwrap_or_default();
    set.map(|(name, text)| format!("{indent}{name:width$} = \"{}\"\n", escape(text))).collect()
}

/// What stands between quotes for exactly `text`.
pub(super) fn escape(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.into(),
    });
    escaped.collect::<String>().replace("${", "$${").replace("%{", "%%{")
}
