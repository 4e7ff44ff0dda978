//! Arithmetic in doubles, for as long as that gives the bits that wide floats would.

use std::num::NonZero;

use super::{EXACT_INTEGERS, Number, Repr, STORED_BITS};

/// A [`Number`] that a double holds exactly, in a form that stays in registers.
///
/// An operation yields `None` where only the same operation of [`Number`] has the answer.
#[derive(Clone, Copy)]
pub struct Double {
    value: f64,
    precision: NonZero<u16>,
}

impl Number {
    /// The number, if a double holds it exactly.
    #[inline]
    pub fn as_double(&self) -> Option<Double> {
        let Repr::Machine(value, precision) = self.0 else { return None };
        Some(Double { value, precision: NonZero::new(precision)? })
    }
}

impl From<Double> for Number {
    #[inline]
    fn from(double: Double) -> Self {
        Self(Repr::Machine(double.value, double.precision.get()))
    }
}

impl Double {
    /// The value, which is never NaN.
    #[inline]
    pub fn get(self) -> f64 {
        self.value
    }

    /// As [`Number::add`].
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let (a, b) = (self.value, other.value);
        let sum = self.with(other, a + b);
        let is_exact = sum.value - a == b && sum.value - b == a;
        (sum.value.is_finite() && (is_exact || sum.is_stored())).then_some(sum)
    }

    /// As [`Number::subtract`].
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(Self { value: -other.value, ..other })
    }

    /// As [`Number::multiply`].
    #[inline]
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let product = self.with(other, self.value * other.value);
        is_product(self.value, other.value, product.value).then_some(product)
    }

    /// As [`Number::divide`].
    #[inline]
    pub fn checked_div(self, other: Self) -> Option<Self> {
        let quotient = self.with(other, self.value / other.value);
        let is_right = quotient.is_stored() || is_product(quotient.value, other.value, self.value);
        (quotient.value.is_normal() && is_right).then_some(quotient)
    }

    /// As [`Number::remainder`].
    #[inline]
    pub fn checked_rem(self, other: Self) -> Option<Self> {
        let (a, b) = (small_integer(self.value)?, small_integer(other.value)?);
        Some(Self { value: a.checked_rem(b).map_or(self.value, |rest| rest as f64), ..self })
    }

    /// `value` as the result of an operation on both.
    #[inline]
    fn with(self, other: Self, value: f64) -> Self {
        Self { value, precision: self.precision.max(other.precision) }
    }

    /// Whether it has the precision of a double, so that the machine rounds it rightly.
    #[inline]
    fn is_stored(self) -> bool {
        self.precision.get() == STORED_BITS
    }
}

/// `value` as an integer, if it is one and doubles hold its neighbours too.
#[inline]
pub(super) fn small_integer(value: f64) -> Option<i64> {
    let whole = value as i64;
    (value.abs() < EXACT_INTEGERS && whole as f64 == value).then_some(whole)
}

/// Whether `a` times `b` is exactly `product`.
#[inline]
fn is_product(a: f64, b: f64, product: f64) -> bool {
    /// Two mantissas that end in these zeros have a product that fits in one.
    const LOW_HALF: u64 = (1 << 27) - 1;
    let are_short = (a.to_bits() | b.to_bits()) & LOW_HALF == 0;
    if !product.is_finite() || product.abs() < 1e-250 {
        // The error of a tiny product may itself vanish.
        return product == 0.0 && (a == 0.0 || b == 0.0) && a * b == 0.0;
    }
    if are_short { a * b == product } else { a.mul_add(b, -product) == 0.0 }
}
