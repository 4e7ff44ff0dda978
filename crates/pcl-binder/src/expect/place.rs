//! Where a value is given: what a finding needs to say, and how sure it can be.

use std::fmt::{self, Write};

use pcl_diagnostics::{Diagnostic, Span};
use pcl_types::{Part, Ty};

use crate::NodeId;

/// A place that expects a type. Paths are linked through the stack, so a clean check allocates none.
#[derive(Clone, Copy)]
pub(crate) struct Place<'p> {
    /// The whole of which this is a part, such as "resource `web`".
    pub(super) subject: fmt::Arguments<'p>,
    pub(super) role: Role,
    pub(super) path: Option<&'p Link<'p, Segment<'p>>>,
    /// The locals through which the value got here, with the span of each reference.
    pub(super) route: Option<&'p Link<'p, (NodeId, Span)>>,
    /// Whether a mismatch here fails the whole. In one branch of several it does not.
    pub(super) is_decisive: bool,
    pub(super) may_be_skipped: bool,
    /// Whether the value is inside `secret(..)` or is declared secret, so that no message may repeat it.
    pub(super) is_secret: bool,
    /// What the other members of the unions above would expect here; `none` if there are none.
    pub(super) alternatives: Ty,
}

/// What kind of place it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The attributes of a resource block.
    Inputs,
    /// In the value of one of those attributes.
    Input,
    /// In the arguments of a function or method.
    Arguments,
    /// In a value that a type label or the language describes.
    Declared,
    /// What an operator, a builtin or a condition works on, which converts more strictly.
    Operand,
    /// An operand of `+`, which people also try on strings.
    Addend,
}

pub(super) struct Link<'p, T> {
    item: T,
    outer: Option<&'p Link<'p, T>>,
}

#[derive(Clone, Copy)]
pub(super) enum Segment<'p> {
    Property(&'p str),
    Position(usize),
    Each,
}

impl<'p> Place<'p> {
    pub(crate) fn new(subject: fmt::Arguments<'p>) -> Self {
        Self {
            subject,
            role: Role::Declared,
            path: None,
            route: None,
            is_decisive: true,
            may_be_skipped: false,
            is_secret: false,
            alternatives: Ty::NONE,
        }
    }

    pub(crate) fn inputs(subject: fmt::Arguments<'p>) -> Self {
        Self { role: Role::Inputs, ..Self::new(subject) }
    }

    pub(crate) fn arguments(subject: fmt::Arguments<'p>) -> Self {
        Self { role: Role::Arguments, ..Self::new(subject) }
    }

    pub(crate) fn operand(subject: fmt::Arguments<'p>) -> Self {
        Self { role: Role::Operand, ..Self::new(subject) }
    }

    pub(crate) fn addend(subject: fmt::Arguments<'p>) -> Self {
        Self { role: Role::Addend, ..Self::new(subject) }
    }

    pub(crate) fn secret_if(self, is_secret: bool) -> Self {
        Self { is_secret: self.is_secret || is_secret, ..self }
    }

    pub(super) fn advisory(self) -> Self {
        Self { is_decisive: false, ..self }
    }

    pub(super) fn with_alternatives(self, alternatives: Ty) -> Self {
        Self { alternatives, ..self }
    }

    /// Runs `check` at the property `name` of this place.
    pub(crate) fn inside<T>(self, name: &str, check: impl FnOnce(Place) -> T) -> T {
        self.descend(Segment::Property(name), check)
    }

    pub(super) fn at<T>(self, position: usize, check: impl FnOnce(Place) -> T) -> T {
        self.descend(Segment::Position(position), check)
    }

    pub(super) fn each<T>(self, check: impl FnOnce(Place) -> T) -> T {
        self.descend(Segment::Each, check)
    }

    fn descend<T>(self, item: Segment, check: impl FnOnce(Place) -> T) -> T {
        let role = if self.role == Role::Inputs { Role::Input } else { self.role };
        check(Place { role, path: Some(&Link { item, outer: self.path }), ..self })
    }

    /// Runs `check` on the value of a local that is named at `reference`.
    pub(super) fn through<T>(
        self,
        local: NodeId,
        reference: Span,
        check: impl FnOnce(Place) -> T,
    ) -> T {
        check(Place { route: Some(&Link { item: (local, reference), outer: self.route }), ..self })
    }

    /// The locals on the way, innermost first.
    pub(super) fn locals(self) -> impl Iterator<Item = (NodeId, Span)> {
        items(self.route)
    }

    /// Adds to a finding where it is: the path, which `deeper` extends, and any local on the way.
    pub(super) fn locate(self, diagnostic: Diagnostic, deeper: &[Part]) -> Diagnostic {
        let mut diagnostic = match self.locals().last() {
            Some((_, reference)) => diagnostic.secondary(reference, "the value is used here"),
            None => diagnostic,
        };
        let note = match self.path_text(deeper) {
            path if !path.is_empty() => format!("in `{path}` of {}", self.subject),
            _ if matches!(self.role, Role::Inputs | Role::Arguments) => return diagnostic,
            _ => format!("in {}", self.subject),
        };
        diagnostic.notes.insert(0, note);
        diagnostic
    }

    fn path_text(self, deeper: &[Part]) -> String {
        let mut segments: Vec<Segment> = items(self.path).collect();
        segments.reverse();
        segments.extend(deeper.iter().map(|part| match part {
            Part::Property(name) => Segment::Property(name),
            Part::Position(at) => Segment::Position(*at),
            Part::Each => Segment::Each,
        }));
        segments.into_iter().fold(String::new(), |mut text, segment| {
            let dot = if text.is_empty() { "" } else { "." };
            // Writing to a string cannot fail.
            let _ = match segment {
                Segment::Property(name) if pcl_syntax::is_identifier(name) => {
                    write!(text, "{dot}{name}")
                }
                Segment::Property(name) => write!(text, "[{name:?}]"),
                Segment::Position(at) => write!(text, "[{at}]"),
                Segment::Each => write!(text, "[*]"),
            };
            text
        })
    }
}

fn items<'p, T: Copy>(last: Option<&'p Link<'p, T>>) -> impl Iterator<Item = T> {
    std::iter::successors(last, |link| link.outer).map(|link| link.item)
}
