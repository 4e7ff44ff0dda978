//! Whether a rename leaves a program as it was. Each refusal is a reason that the user is shown.

use pcl::Checked;
use pcl::diagnostics::{Edit, FileId, Span, TextRange};
use pcl::syntax::{self, ExprKind};

use crate::query::{Cursor, Site, Symbol, View, occurrences};

/// Accepts `edits`, which are in order, if they rename all of `symbol` and change nothing else.
pub(super) fn edits(view: &View, symbol: Symbol, edits: &[Edit]) -> Result<(), String> {
    let (before, files) = (view.checked, view.program.files());
    let name = &symbol.name(before).text;
    if let Some(span) = files.iter().find_map(|&file| unclear_use(view, file, name, edits)) {
        let source = &before.sources()[span.file];
        let file = source.path().file_name().unwrap_or_default().display();
        let line = source.position(span.range.start).line;
        return Err(format!(
            "a mistake hides what `{name}` means at {file}:{line}; mend that first"
        ));
    }
    let texts =
        files.iter().map(|&file| (before.sources()[file].path(), edited(before, file, edits)));
    let after = &view.workspace.suppose(view.analysis, texts).checked;
    adds_no_error(before, after)?;
    // Ids follow source order, so they survive. A name that was unknown may now be found.
    let meanings = |checked| occurrences(checked, view.program_id).into_iter().map(|it| it.symbol);
    let mut now = meanings(after);
    if !meanings(before).all(|meant| now.any(|symbol| symbol == meant)) {
        return Err("it would hide another name, or be hidden by one".into());
    }
    match symbol {
        Symbol::Node(program, id) if super::logical_name::is_settable(&before[program][id]) => {
            let [old, new] = [before, after].map(|checked| &checked[program][id].logical_name);
            (old == new)
                .then_some(())
                .ok_or_else(|| format!("its logical name `{old}` would change"))
        }
        _ => Ok(()),
    }
}

/// A place in `file` that may mean `name` and is not edited, since the checker passed over it.
fn unclear_use(view: &View, file: FileId, name: &str, edits: &[Edit]) -> Option<Span> {
    let view = View::new(view.workspace, view.analysis, file)?;
    let is_well_formed = syntax::parse(file, view.text).diagnostics.is_empty();
    let is_edited = |span: &Span| edits.binary_search_by_key(span, |edit| edit.span).is_ok();
    let mut left =
        words(view.text, name).map(|word| word.in_file(file)).filter(|it| !is_edited(it));
    left.find(|span| !is_well_formed || is_unbound_name(&view, span.range))
}

/// Where `word` stands in `text`, other than inside a longer name.
fn words(text: &str, word: &str) -> impl Iterator<Item = TextRange> {
    let continues = |char: char| char.is_alphanumeric() || matches!(char, '_' | '-');
    let is_whole = move |&(start, end): &(usize, usize)| {
        start < end && !text[..start].ends_with(continues) && !text[end..].starts_with(continues)
    };
    let found = text.match_indices(word).map(|(at, word)| (at, at + word.len()));
    found.filter(is_whole).map(|(start, end)| TextRange::new(start as u32, end as u32))
}

fn is_unbound_name(view: &View, word: TextRange) -> bool {
    let cursor = Cursor::new(view.tree, word.end);
    let is_path = || view.place(&cursor).is_some_and(|it| matches!(it.site, Site::Property(_)));
    cursor.exprs.last().is_some_and(|&expr| {
        matches!(expr.kind, ExprKind::Name) && view.bound(expr).is_none() && !is_path()
    })
}

fn adds_no_error(before: &Checked, after: &Checked) -> Result<(), String> {
    let [old, new] = [before, after].map(|it| it.diagnostics().iter().filter(|it| it.is_error()));
    let mut old: Vec<_> = old.map(|error| error.code).collect();
    for error in new {
        let known = old.iter().position(|&code| code == error.code);
        old.swap_remove(known.ok_or_else(|| error.message.clone())?);
    }
    Ok(())
}

fn edited(checked: &Checked, file: FileId, edits: &[Edit]) -> String {
    let edits = edits.iter().filter(|edit| edit.span.file == file);
    pcl::fix::edited(checked.sources()[file].text(), edits)
}
