//! Where, inside two types, a conversion fails.

use smol_str::SmolStr;

use crate::convert::padded;
use crate::{Ty, TyKind, Types};

/// Recursive types can be followed without end.
const LONGEST_PATH: usize = 32;

/// The innermost parts of two types that do not convert.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The way from the whole value to the part.
    pub path: Vec<Part>,
    /// The type of the part, or `None` if it is a property that is missing.
    pub found: Option<Ty>,
    /// The type that is wanted there.
    pub expected: Ty,
}

/// One step into a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// A property.
    Property(SmolStr),
    /// A position.
    Position(usize),
    /// Every element.
    Each,
}

impl Types {
    /// Explains why `from` is not [accepted](Types::accepts) as `to`.
    pub fn mismatch(&self, from: Ty, to: Ty) -> Mismatch {
        let mut mismatch = Mismatch { path: Vec::new(), found: Some(from), expected: to };
        while let Some(found) = mismatch.found.filter(|_| mismatch.path.len() < LONGEST_PATH) {
            let Some((part, found, expected)) = self.failing_part(found, mismatch.expected) else {
                break;
            };
            mismatch.path.push(part);
            (mismatch.found, mismatch.expected) = (found, expected);
        }
        mismatch
    }

    fn failing_part(&self, from: Ty, to: Ty) -> Option<(Part, Option<Ty>, Ty)> {
        use TyKind::{List, Map, Object, Schema, Set, Tuple};
        let (from, to) = (self.peel(from).0, self.peel(to).0);
        let failing = |part, found: Ty, wanted| {
            (!self.accepts(found, wanted)).then_some((part, Some(found), wanted))
        };
        match (self.kind(from), self.kind(to)) {
            (List(a) | Set(a), List(b) | Set(b)) | (Map(a), Map(b)) => failing(Part::Each, *a, *b),
            (Tuple(parts), List(b) | Set(b)) => {
                parts.iter().enumerate().find_map(|(at, a)| failing(Part::Position(at), *a, *b))
            }
            (Tuple(a), Tuple(b)) if a.len() == b.len() => {
                padded(a, b).enumerate().find_map(|(at, (a, b))| failing(Part::Position(at), a, b))
            }
            (Object(_), Map(b)) => self
                .fields(from)
                .iter()
                .find_map(|a| failing(Part::Property(a.name.clone()), a.ty, *b)),
            (Object(_), Object(_) | Schema(_)) => self.fields(to).iter().find_map(|wanted| {
                let found = self.property(from, &wanted.name);
                let (part, ..) = failing(
                    Part::Property(wanted.name.clone()),
                    found.unwrap_or(Ty::NONE),
                    wanted.ty,
                )?;
                Some((part, found, wanted.ty))
            }),
            _ => None,
        }
    }
}
