//! Numbers: binary floating point with up to 512 bits of mantissa, and no NaN.
//!
//! Each number has a precision: 512 bits if it was written or parsed, 64 if it was counted and
//! 53 once it is stored. A result has the greater precision of its operands, and a number prints
//! as the shortest decimal that identifies it at its precision. Whatever its precision, a number
//! that a double holds exactly is kept in one, so common arithmetic allocates nothing.

mod arithmetic;
mod double;
mod text;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use dashu_float::round::mode::HalfEven;
use dashu_float::{Context, FBig};
use dashu_int::Sign;

pub use arithmetic::ArithmeticError;
pub use double::Double;
pub use text::ParseNumberError;

use crate::summary::{Holds, Summary};

/// A number. `==` and `<` compare exact values; [`Number::equals`] is PCL's operator.
#[derive(Clone)]
pub struct Number(Repr);

#[derive(Clone)]
enum Repr {
    /// A value that is never NaN, and its precision.
    Machine(f64, u16),
    /// A finite value that no double holds.
    Wide(Arc<Wide>),
}

type Wide = FBig<HalfEven, 2>;

const STORED_BITS: u16 = 53;
const COUNTED_BITS: u16 = 64;
const FULL_BITS: u16 = 512;
/// Beyond this binary exponent (about 1e±315652) a number is infinite or zero, which bounds the
/// work of printing one.
const MAX_EXPONENT: isize = 1 << 20;
/// Doubles hold every integer below this.
const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;

impl Number {
    /// A double, unless it is NaN.
    pub fn from_f64(value: f64) -> Option<Self> {
        (!value.is_nan()).then_some(Self(Repr::Machine(value, STORED_BITS)))
    }

    /// The nearest double.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Machine(value, _) => *value,
            Repr::Wide(wide) => nearest_double(wide),
        }
    }

    /// The number, if it is whole and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            Repr::Machine(value, _) => {
                let whole = *value as i64;
                (whole as f64 == *value && whole != i64::MAX).then_some(whole)
            }
            Repr::Wide(wide) if wide.repr().is_int() && magnitude(wide) <= 64 => {
                wide.to_int().value().try_into().ok()
            }
            Repr::Wide(_) => None,
        }
    }

    /// The number rounded to a double, as when it is stored.
    #[must_use]
    #[inline]
    pub fn rounded(&self) -> Self {
        Self(Repr::Machine(self.to_f64(), STORED_BITS))
    }

    /// Whether the number is an infinity.
    #[inline]
    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Repr::Machine(value, _) if value.is_infinite())
    }

    /// PCL's `==`. Fractions that print the same are equal, so a stored `0.1` equals a written one.
    #[inline]
    pub fn equals(&self, other: &Self) -> bool {
        if let (Repr::Machine(a, _), Repr::Machine(b, _)) = (&self.0, &other.0) {
            return a == b;
        }
        self == other
            || self.precision() != other.precision()
                && self.to_f64() == other.to_f64()
                && self.to_f64().abs() < EXACT_INTEGERS
                && self.to_string() == other.to_string()
    }

    #[inline]
    pub(crate) fn round(&mut self) {
        match &mut self.0 {
            Repr::Machine(_, precision) => *precision = STORED_BITS,
            Repr::Wide(_) => *self = self.rounded(),
        }
    }

    #[inline]
    pub(crate) fn summary(&self) -> Summary {
        match &self.0 {
            Repr::Machine(_, STORED_BITS) => Summary::leaf(Holds::empty(), 8),
            Repr::Machine(..) => Summary::leaf(Holds::WIDE_NUMBER, 8),
            Repr::Wide(wide) => wide_summary(wide),
        }
    }

    #[inline]
    fn precision(&self) -> u16 {
        match &self.0 {
            Repr::Machine(_, precision) => *precision,
            Repr::Wide(wide) => wide.precision() as u16,
        }
    }

    fn signum(&self) -> f64 {
        match &self.0 {
            Repr::Machine(value, _) => value.signum(),
            Repr::Wide(wide) => signum(wide),
        }
    }

    /// The exact value of a finite number.
    fn to_wide(&self) -> Cow<'_, Wide> {
        match &self.0 {
            Repr::Machine(value, _) => Cow::Owned(Wide::try_from(*value).unwrap_or(Wide::ZERO)),
            Repr::Wide(wide) => Cow::Borrowed(wide),
        }
    }

    /// `wide`, which has no more than `precision` bits, in a double if one holds it.
    fn from_wide(wide: Wide, precision: u16) -> Self {
        let sign = signum(&wide);
        let machine = |value| Self(Repr::Machine(value, precision));
        match magnitude(&wide) {
            exponent if exponent > MAX_EXPONENT => return machine(sign * f64::INFINITY),
            exponent if exponent < -MAX_EXPONENT => return machine(sign * 0.0),
            _ => {}
        }
        if wide.repr().digits() <= STORED_BITS.into() {
            let nearest = machine(nearest_double(&wide));
            if !nearest.is_infinite() && *nearest.to_wide() == wide {
                return nearest;
            }
        }
        Self(Repr::Wide(Arc::new(Wide::from_repr(wide.into_repr(), context(precision)))))
    }
}

fn wide_summary(wide: &Wide) -> Summary {
    let digits = (magnitude(wide).unsigned_abs() + wide.precision()) / 3;
    Summary::leaf(Holds::WIDE_NUMBER | Holds::ALLOCATION, digits)
}

fn signum(wide: &Wide) -> f64 {
    if wide.repr().sign() == Sign::Negative { -1.0 } else { 1.0 }
}

fn nearest_double(wide: &Wide) -> f64 {
    let (mantissa, exponent) = (wide.repr().significand(), wide.repr().exponent());
    // A mantissa converts with one rounding, and scaling a normal double is exact.
    match (i32::try_from(exponent), magnitude(wide)) {
        (Ok(exponent @ -1000..1000), -1000..1000) => {
            (mantissa.to_f64().value() * 2f64.powi(exponent)).copysign(signum(wide))
        }
        _ => wide.to_f64().value(),
    }
}

fn context(precision: u16) -> Context<HalfEven> {
    Context::new(precision.into())
}

/// The position of the highest bit.
fn magnitude(wide: &Wide) -> isize {
    wide.repr().exponent().saturating_add_unsigned(wide.repr().digits())
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self(Repr::Machine(value.into(), STORED_BITS))
    }
}

/// A count or an index, which is far below the 2^53 that a double holds exactly.
impl From<usize> for Number {
    #[inline]
    fn from(value: usize) -> Self {
        Self(Repr::Machine(value as f64, COUNTED_BITS))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let compare = |a: f64, b: f64| a.partial_cmp(&b).unwrap_or(Ordering::Equal);
        match (&self.0, &other.0) {
            (Repr::Machine(a, _), Repr::Machine(b, _)) => compare(*a, *b),
            (Repr::Machine(a, _), _) if a.is_infinite() => compare(*a, 0.0),
            (_, Repr::Machine(b, _)) if b.is_infinite() => compare(0.0, *b),
            _ => self.to_wide().cmp(&other.to_wide()),
        }
    }
}
