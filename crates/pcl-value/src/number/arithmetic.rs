//! Arithmetic: in doubles where that gives the right bits, and otherwise in wide floats.

use std::ops::Neg;

use dashu_float::round::mode::HalfEven;
use dashu_float::{Context, FpResult};

use super::{Double, FULL_BITS, Number, Repr, Wide, context};

type Exact = dashu_float::Repr<2>;

/// An operation has no result: there is no NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is undefined")]
pub struct ArithmeticError(&'static str);

impl Number {
    /// The sum.
    #[inline]
    pub fn add(&self, other: &Self) -> Result<Self, ArithmeticError> {
        self.in_doubles(other, Double::checked_add).map_or_else(|| self.add_wide(other), Ok)
    }

    fn add_wide(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision().max(other.precision());
        if self.is_infinite() || other.is_infinite() {
            return special(
                self.stand_in() + other.stand_in(),
                precision,
                "infinity minus infinity",
            );
        }
        Ok(Self::from_wide(self.in_wide(other, precision, Context::add), precision))
    }

    /// The difference.
    #[inline]
    pub fn subtract(&self, other: &Self) -> Result<Self, ArithmeticError> {
        self.add(&-other)
    }

    /// The product, whose precision grows as far as it must to be exact, up to 512 bits.
    #[inline]
    pub fn multiply(&self, other: &Self) -> Result<Self, ArithmeticError> {
        self.in_doubles(other, Double::checked_mul).map_or_else(|| self.multiply_wide(other), Ok)
    }

    fn multiply_wide(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision().max(other.precision());
        if self.is_special() || other.is_special() {
            return special(self.stand_in() * other.stand_in(), precision, "zero times infinity");
        }
        let product = self.in_wide(other, FULL_BITS, Context::mul);
        let precision = precision.max(product.repr().digits() as u16);
        Ok(Self::from_wide(product, precision))
    }

    /// The quotient. A number other than zero, divided by zero, is an infinity.
    #[inline]
    pub fn divide(&self, other: &Self) -> Result<Self, ArithmeticError> {
        self.in_doubles(other, Double::checked_div).map_or_else(|| self.divide_wide(other), Ok)
    }

    fn divide_wide(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision().max(other.precision());
        if self.is_special() || other.is_special() {
            let what = if self.is_infinite() { "infinity over infinity" } else { "zero over zero" };
            return special(self.stand_in() / other.stand_in(), precision, what);
        }
        Ok(Self::from_wide(self.in_wide(other, precision, Context::div), precision))
    }

    /// The remainder, which has the sign of the dividend. `x % 0` is `x`.
    #[inline]
    pub fn remainder(&self, other: &Self) -> Result<Self, ArithmeticError> {
        self.in_doubles(other, Double::checked_rem).map_or_else(|| self.remainder_wide(other), Ok)
    }

    fn remainder_wide(&self, other: &Self) -> Result<Self, ArithmeticError> {
        let precision = self.precision();
        if self.is_infinite() || other.is_infinite() {
            return Err(ArithmeticError("a remainder with infinity"));
        }
        if other.is_special() {
            return Ok(self.clone());
        }
        let widest = precision.max(other.precision());
        let times = self.in_wide(other, widest, Context::div).trunc();
        let taken = round(round(times, widest) * other.at(widest), precision);
        Ok(Self::from_wide(self.at(precision) - taken, precision))
    }

    #[inline]
    fn in_doubles(
        &self,
        other: &Self,
        operation: impl FnOnce(Double, Double) -> Option<Double>,
    ) -> Option<Self> {
        operation(self.as_double()?, other.as_double()?).map(Self::from)
    }

    /// `operation` on two finite numbers, rounded to `precision` bits. It may not divide by zero.
    fn in_wide(
        &self,
        other: &Self,
        precision: u16,
        operation: impl FnOnce(&Context<HalfEven>, &Exact, &Exact) -> FpResult<Wide>,
    ) -> Wide {
        let result = operation(&context(precision), self.to_wide().repr(), other.to_wide().repr());
        result.expect("exponents are far inside the library's range").value()
    }

    /// The finite number as a wide float that computes with `precision` bits.
    fn at(&self, precision: u16) -> Wide {
        round(self.to_wide().into_owned(), precision)
    }

    /// Whether it is zero or an infinity, beside which only the sign of the other operand counts.
    fn is_special(&self) -> bool {
        matches!(self.0, Repr::Machine(value, _) if value == 0.0 || value.is_infinite())
    }

    fn stand_in(&self) -> f64 {
        if self.is_special() { self.to_f64() } else { self.signum() }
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
    Wide::from_repr(wide.into_repr(), Context::new(digits)).with_precision(precision.into()).value()
}

fn special(result: f64, precision: u16, what: &'static str) -> Result<Number, ArithmeticError> {
    if result.is_nan() {
        Err(ArithmeticError(what))
    } else {
        Ok(Number(Repr::Machine(result, precision)))
    }
}
