//! Arithmetic: in doubles where that gives the right bits, and otherwise in wide floats.

use std::ops::Neg;

use super::{EXACT_INTEGERS, FULL_BITS, Number, Repr, STORED_BITS, Wide};

/// An operation has no result: there is no NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is undefined")]
pub struct ArithmeticError(&'static str);

impl Number {
    /// The sum.
    #[inline]
    pub fn add(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision().max(other.precision());
        if let (&Repr::Machine(a, _), &Repr::Machine(b, _)) = (&self.0, &other.0) {
            let sum = a + b;
            if sum.is_finite() && (precision == STORED_BITS || sum - a == b && sum - b == a) {
                return Ok(Self(Repr::Machine(sum, precision)));
            }
        }
        self.add_wide(other, precision)
    }

    fn add_wide(&self, other: &Self, precision: u16) -> Result<Self, ArithmeticError> {
        if self.is_infinite() || other.is_infinite() {
            return special(
                self.stand_in() + other.stand_in(),
                precision,
                "infinity minus infinity",
            );
        }
        Ok(Self::from_wide(self.at(precision) + other.at(precision), precision))
    }

    /// The difference.
    #[inline]
    pub fn subtract(&self, other: &Self) -> Result<Self, ArithmeticError> {
        self.add(&-other)
    }

    /// The product, whose precision grows as far as it must to be exact, up to 512 bits.
    #[inline]
    pub fn multiply(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision().max(other.precision());
        if let (&Repr::Machine(a, _), &Repr::Machine(b, _)) = (&self.0, &other.0)
            && is_product(a, b, a * b)
        {
            return Ok(Self(Repr::Machine(a * b, precision)));
        }
        self.multiply_wide(other, precision)
    }

    fn multiply_wide(&self, other: &Self, precision: u16) -> Result<Self, ArithmeticError> {
        if self.is_special() || other.is_special() {
            return special(self.stand_in() * other.stand_in(), precision, "zero times infinity");
        }
        let product = self.at(FULL_BITS) * other.at(FULL_BITS);
        let precision = precision.max(product.repr().digits() as u16);
        Ok(Self::from_wide(product, precision))
    }

    /// The quotient. A number other than zero, divided by zero, is an infinity.
    pub fn divide(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision().max(other.precision());
        if self.is_special() || other.is_special() {
            let what = if self.is_infinite() { "infinity over infinity" } else { "zero over zero" };
            return special(self.stand_in() / other.stand_in(), precision, what);
        }
        if let (&Repr::Machine(a, _), &Repr::Machine(b, _)) = (&self.0, &other.0)
            && (a / b).is_normal()
            && (precision == STORED_BITS || is_product(a / b, b, a))
        {
            return Ok(Self(Repr::Machine(a / b, precision)));
        }
        Ok(Self::from_wide(self.at(precision) / other.at(precision), precision))
    }

    /// The remainder, which has the sign of the dividend. `x % 0` is `x`.
    #[inline]
    pub fn remainder(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision();
        if let (&Repr::Machine(a, _), &Repr::Machine(b, _)) = (&self.0, &other.0)
            && is_small_integer(a)
            && is_small_integer(b)
        {
            let remainder =
                (a as i64).checked_rem(b as i64).map_or(a, |remainder| remainder as f64);
            return Ok(Self(Repr::Machine(remainder, precision)));
        }
        self.remainder_wide(other, precision)
    }

    fn remainder_wide(&self, other: &Self, precision: u16) -> Result<Self, ArithmeticError> {
        if self.is_infinite() || other.is_infinite() {
            return Err(ArithmeticError("a remainder with infinity"));
        }
        if other.is_special() {
            return Ok(self.clone());
        }
        let widest = precision.max(other.precision());
        let times = (self.at(widest) / other.at(widest)).trunc();
        let taken = round(round(times, widest) * other.at(widest), precision);
        Ok(Self::from_wide(self.at(precision) - taken, precision))
    }

    /// The finite number as a wide float that computes with `precision` bits.
    fn at(&self, precision: u16) -> Wide {
        round(self.to_wide(), precision)
    }

    /// Whether it is zero or an infinity, beside which only the sign of the other operand counts.
    fn is_special(&self) -> bool {
        matches!(self.0, Repr::Machine(value, _) if value == 0.0 || value.is_infinite())
    }

    fn stand_in(&self) -> f64 {
        if self.is_special() { self.to_f64() } else { self.to_f64().signum() }
    }
}

impl Neg for &Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        Number(match &self.0 {
            Repr::Machine(value, precision) => Repr::Machine(-value, *precision),
            Repr::Wide(wide) => Repr::Wide((-Wide::clone(wide)).into()),
        })
    }
}

pub(super) fn round(wide: Wide, precision: u16) -> Wide {
    // The library rounds only when the precision falls, so start from the true number of digits.
    let digits = wide.repr().digits().max(1);
    Wide::from_repr(wide.into_repr(), dashu_float::Context::new(digits))
        .with_precision(precision.into())
        .value()
}

fn special(result: f64, precision: u16, what: &'static str) -> Result<Number, ArithmeticError> {
    if result.is_nan() {
        Err(ArithmeticError(what))
    } else {
        Ok(Number(Repr::Machine(result, precision)))
    }
}

#[inline]
fn is_small_integer(value: f64) -> bool {
    value.abs() < EXACT_INTEGERS && (value as i64) as f64 == value
}

/// Whether `a` times `b` is exactly `product`. The error of a tiny product may itself vanish.
#[inline]
fn is_product(a: f64, b: f64, product: f64) -> bool {
    is_small_integer(a) && is_small_integer(b) && is_small_integer(product) && a * b == product
        || product.is_finite() && product.abs() > 1e-250 && a.mul_add(b, -product) == 0.0
}
