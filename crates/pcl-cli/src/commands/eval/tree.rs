//! A preview as text: the tree of resources with their inputs and options, then the outputs.

use std::fmt::{Display, Write};

use pcl::diagnostics::render::printable;
use pcl_eval::Outcome;
use pcl_eval::preview::{Declared, Instances};
use pcl_value::{Kind, MAX_EXPANDED_SIZE, Object, TooLarge, Urn, Value};
use rustc_hash::FxHashMap;

/// A collection that would pass this column is put on several lines.
const WIDTH: usize = 100;
/// Deeper levels are indented no further, or the margin alone would be quadratic.
const DEEPEST: usize = 24;

/// Bytes enough for most resources, so that the text of thousands is seldom copied as it grows.
const USUAL_SIZE: usize = 512;

/// Options that schemas add to most resources, which would bury the rest.
const FROM_SCHEMA: [&str; 2] = ["additionalSecretOutputs", "replaceOnChanges"];

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) color: bool,
    pub(super) show_secrets: bool,
}

pub(super) fn render(
    outcome: &Outcome,
    declared: &[Declared],
    style: Style,
) -> Result<String, TooLarge> {
    let mut printer = Printer { out: String::with_capacity(declared.len() * USUAL_SIZE), style };
    if let Some(root) = &outcome.urn {
        printer.heading("", root.name(), root.type_token());
        printer.resources(root, declared)?;
    }
    if !outcome.outputs.is_empty() {
        printer.heading("\n", "Outputs", "");
        printer.entries("  ", &outcome.outputs)?;
    }
    Ok(printer.out)
}

struct Printer {
    out: String,
    style: Style,
}

impl Printer {
    fn resources(&mut self, root: &Urn, declared: &[Declared]) -> Result<(), TooLarge> {
        let mut children = FxHashMap::<&Urn, Vec<&Declared>>::default();
        for one in declared {
            children
                .entry(one.request.options.parent.as_ref().unwrap_or(root))
                .or_default()
                .push(one);
        }
        // The siblings that are still to print at each level, with the margin before them.
        let mut levels =
            vec![(children.remove(root).unwrap_or_default().into_iter(), String::new())];
        while let Some((siblings, margin)) = levels.last_mut() {
            let Some(one) = siblings.next() else {
                levels.pop();
                continue;
            };
            let (branch, below) =
                if siblings.len() == 0 { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            let (branch, inner) = ([margin, branch].concat(), [margin, below].concat());
            let own = children.remove(&one.urn).unwrap_or_default();
            self.resource(
                one,
                &branch,
                &[inner.as_str(), if own.is_empty() { "  " } else { "│ " }].concat(),
            )?;
            let inner = if levels.len() < DEEPEST { inner } else { levels[DEEPEST - 1].1.clone() };
            levels.push((own.into_iter(), inner));
        }
        Ok(())
    }

    fn resource(&mut self, one: &Declared, branch: &str, margin: &str) -> Result<(), TooLarge> {
        self.heading(branch, &one.request.name, &one.request.token);
        match &one.instances {
            Instances::Managed => {}
            Instances::Read(id) => self.entry(margin, "read by id", id)?,
            Instances::Unknown => self.entry(margin, "range", &Value::UNKNOWN)?,
        }
        self.entries(margin, &one.request.inputs)?;
        let options = one.options();
        let mut shown = options.iter().filter(|(name, _)| !FROM_SCHEMA.contains(&name.as_str()));
        shown
            .try_for_each(|(name, value)| self.entry(margin, format_args!("options.{name}"), value))
    }

    fn heading(&mut self, before: &str, name: &str, token: &str) {
        let [bold, faint, reset] =
            if self.style.color { ["\x1b[1m", "\x1b[2m", "\x1b[0m"] } else { [""; 3] };
        let gap = if token.is_empty() { "" } else { "  " };
        _ = writeln!(
            self.out,
            "{before}{bold}{}{reset}{gap}{faint}{}{reset}",
            printable(name),
            printable(token)
        );
    }

    fn entries(&mut self, margin: &str, object: &Object) -> Result<(), TooLarge> {
        object
            .iter()
            .try_for_each(|(key, value)| self.entry(margin, Object::display_key(key), value))
    }

    fn entry(&mut self, margin: &str, key: impl Display, value: &Value) -> Result<(), TooLarge> {
        value.check_size()?;
        let value = if self.style.show_secrets { &value.unmarked() } else { value };
        self.line(margin, 0, Some(&key), value);
        if self.out.len() as u64 > MAX_EXPANDED_SIZE { Err(TooLarge) } else { Ok(()) }
    }

    /// Writes `value` after any `key`, with one part on each line if it does not fit on one.
    fn line(&mut self, margin: &str, depth: usize, key: Option<&dyn Display>, value: &Value) {
        let start = self.out.len();
        self.indent(margin, depth);
        if let Some(key) = key {
            _ = write!(self.out, "{key} = ");
        }
        let may_break = depth < DEEPEST && !value.is_secret();
        match value.kind() {
            Kind::List(items) if may_break && !items.is_empty() => {
                if !self.fit(start, value) {
                    self.out.push_str("[\n");
                    items.iter().for_each(|item| self.line(margin, depth + 1, None, item));
                    self.indent(margin, depth);
                    self.out.push(']');
                }
            }
            Kind::Object(entries) if may_break && !entries.is_empty() => {
                if !self.fit(start, value) {
                    self.out.push_str("{\n");
                    for (key, part) in entries.iter() {
                        self.line(margin, depth + 1, Some(&Object::display_key(key)), part);
                    }
                    self.indent(margin, depth);
                    self.out.push('}');
                }
            }
            _ => _ = write!(self.out, "{value}"),
        }
        self.out.push('\n');
    }

    /// Writes `value` if it fits on the line that begins at `start`, and tells whether it did.
    fn fit(&mut self, start: usize, value: &Value) -> bool {
        let end = self.out.len();
        let room = WIDTH.saturating_sub(self.out[start..].chars().count());
        _ = write!(self.out, "{value:.room$}");
        let fits = self.out.len() - end <= room || self.out[end..].chars().count() <= room;
        if !fits {
            self.out.truncate(end);
        }
        fits
    }

    fn indent(&mut self, margin: &str, depth: usize) {
        self.out.push_str(margin);
        self.out.extend(std::iter::repeat_n("  ", depth));
    }
}
