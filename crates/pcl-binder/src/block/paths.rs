//! Property paths, such as those of `ignoreChanges`.

use pcl_diagnostics::{Applicability, Code, Diagnostic, Fix, Span};
use pcl_syntax::{self as syntax, ExprKind, StepKind};
use pcl_types::{Key, Ty};

use super::options::Owner;
use crate::binder::Binder;
use crate::expr::{Receiver, Site};
use crate::{OptionKind, PathSegment, PropertyPath};

const PATH_FORM: &str =
    "a path has only names and literal keys, such as `rules[0].port` or `tags[\"env\"]`";

type Segments = Vec<(PathSegment, Span)>;

impl Binder<'_> {
    pub(super) fn bind_paths(
        &mut self,
        kind: OptionKind,
        value: syntax::ExprId,
        owner: Owner,
    ) -> Box<[PropertyPath]> {
        let tree = self.file.tree;
        match tree[self.file.bare(value)].kind {
            ExprKind::Tuple(paths) => {
                tree[paths].iter().filter_map(|&path| self.bind_path(kind, path, owner)).collect()
            }
            ExprKind::Error => Box::default(),
            _ => {
                let message = format!("`{}` takes a list of property paths", kind.name());
                let diagnostic = Diagnostic::new(Code::InvalidPropertyPath, message)
                    .primary(self.file.span(value), "")
                    .help("write them in brackets: `[tags, rules[0].port]`");
                let input = self.types.property(owner.accepted, self.text(self.file.span(value)));
                let excused = input.is_none() && self.is_untranslated(value);
                self.reporter.report_excusable(diagnostic, excused);
                Box::default()
            }
        }
    }

    /// Whether lenient mode passes over `expr` where paths belong. Converters leave names and
    /// calls there, such as `all`, and the option is then dropped.
    fn is_untranslated(&self, expr: syntax::ExprId) -> bool {
        let tree = self.file.tree;
        let is_splat = |step: &syntax::Step| matches!(step.kind, StepKind::Splat { .. });
        self.is_excused()
            && match tree[expr].kind {
                ExprKind::Name | ExprKind::Call(_) => true,
                ExprKind::Traversal { steps, .. } => !tree[steps].iter().any(is_splat),
                _ => false,
            }
    }

    fn bind_path(
        &mut self,
        kind: OptionKind,
        path: syntax::ExprId,
        owner: Owner,
    ) -> Option<PropertyPath> {
        let Some(mut segments) = self.segments(self.file.bare(path)) else {
            self.report_not_a_path(path);
            return None;
        };
        let is_output = matches!(&segments[0].0, PathSegment::Name(root) | PathSegment::Key(root)
            if kind.sees_outputs() && self.types.property(owner.instance, root).is_some());
        let mut ty = if is_output { owner.instance } else { owner.accepted };
        for (at, (segment, span)) in segments.iter_mut().enumerate() {
            let receiver = if at == 0 { Receiver::Inputs } else { Receiver::Part };
            ty = self.step_in_path(ty, segment, Site { span: *span, receiver });
        }
        Some(PropertyPath {
            span: self.file.span(path),
            segments: segments.into_iter().map(|(segment, _)| segment).collect(),
        })
    }

    fn step_in_path(&mut self, ty: Ty, segment: &mut PathSegment, site: Site) -> Ty {
        match segment {
            PathSegment::Index(index) => self.step(ty, Key::Index(*index as f64), site).ty,
            PathSegment::Name(name) | PathSegment::Key(name) => {
                let stepped = self.step(ty, Key::Name(name), site);
                *name = stepped.recased.unwrap_or_else(|| name.clone());
                stepped.ty
            }
        }
    }

    fn segments(&self, path: syntax::ExprId) -> Option<Segments> {
        let tree = self.file.tree;
        let (root, steps) = match tree[path].kind {
            ExprKind::Traversal { base, steps } => (base, &tree[steps]),
            _ => (path, &[][..]),
        };
        let root =
            matches!(tree[root].kind, ExprKind::Name).then(|| self.file.word(tree[root].range))?;
        let root = (root.text != "_" || steps.is_empty())
            .then_some((PathSegment::Name(root.text), root.span));
        root.map(Some).into_iter().chain(steps.iter().map(|step| self.segment(step))).collect()
    }

    fn segment(&self, step: &syntax::Step) -> Option<(PathSegment, Span)> {
        let key = match step.kind {
            StepKind::Attribute(name) => {
                return name
                    .map(|name| self.file.word(name))
                    .map(|name| (PathSegment::Name(name.text), name.span));
            }
            StepKind::Index(key) | StepKind::LegacyIndex(key) => self.file.tree[key],
            StepKind::Splat { .. } => return None,
        };
        match key.kind {
            ExprKind::String(text) => {
                Some(self.file.string(text)).map(|name| (PathSegment::Key(name.text), name.span))
            }
            ExprKind::Number => Some((
                PathSegment::Index(self.file.text[key.range].parse().ok()?),
                key.range.in_file(self.file.id),
            )),
            _ => None,
        }
    }

    fn report_not_a_path(&mut self, path: syntax::ExprId) {
        let span = self.file.span(path);
        let diagnostic = Diagnostic::new(Code::InvalidPropertyPath, "expected a property path")
            .primary(span, "");
        let diagnostic = match self.file.tree[path].kind {
            ExprKind::Error => return,
            ExprKind::Traversal { .. } if self.text(span).ends_with('.') => return,
            ExprKind::String(text) => {
                let bare = text.decode(self.file.text);
                let fix = Fix::replace(span, bare, Applicability::Guess);
                diagnostic.help("a path is written without quotes").fix(fix)
            }
            _ => diagnostic.help(PATH_FORM),
        };
        self.reporter.report_excusable(diagnostic, self.is_untranslated(path));
    }
}
