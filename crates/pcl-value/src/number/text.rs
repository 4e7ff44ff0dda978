//! Numbers to and from decimal text.

use std::fmt;
use std::str::FromStr;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::arithmetic::round;
use super::{EXACT_INTEGERS, FULL_BITS, MAX_EXPONENT, Number, Repr, STORED_BITS, Wide};

/// Text is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a number")]
pub struct ParseNumberError;

/// Reads a decimal with an optional sign, point and exponent, or `Inf`, to 512 bits.
impl FromStr for Number {
    type Err = ParseNumberError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseNumberError> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let number = match unsigned {
            "Inf" | "inf" => Self(Repr::Machine(f64::INFINITY, FULL_BITS)),
            _ if (1..16).contains(&unsigned.len()) && all_digits(unsigned) => {
                let whole: u64 = unsigned.parse().map_err(|_| ParseNumberError)?;
                Self(Repr::Machine(whole as f64, FULL_BITS))
            }
            _ => parse_decimal(unsigned).ok_or(ParseNumberError)?,
        };
        Ok(if text.starts_with('-') { -&number } else { number })
    }
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_decimal(text: &str) -> Option<Number> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent_digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    if ![whole, fraction, exponent_digits].into_iter().all(all_digits) {
        return None;
    }
    // A float takes an exponent of any length, and the clamp keeps it past the range of numbers.
    let limit = (MAX_EXPONENT as usize + text.len()) as f64;
    let exponent = exponent.parse::<f64>().ok()?.clamp(-limit, limit) as isize;
    let digits: IBig = [whole, fraction].concat().parse().ok()?;
    Some(Number::from_wide(scale(digits, exponent - fraction.len() as isize), FULL_BITS))
}

/// `digits` times ten to the `exponent`, in time that grows with the exponent's logarithm.
fn scale(digits: IBig, exponent: isize) -> Wide {
    const GUARDED_BITS: u16 = FULL_BITS + 128;
    let digits = round(Wide::from_parts(digits, 0), GUARDED_BITS);
    let power = match exponent.unsigned_abs() {
        exact @ ..200 => Wide::from(UBig::from(10u8).pow(exact)),
        large => round(Wide::from(10u8), GUARDED_BITS).powi(large.into()),
    };
    let power = round(power, GUARDED_BITS);
    round(if exponent < 0 { digits / power } else { digits * power }, FULL_BITS)
}

impl Number {
    /// Lends what `Display` writes, without allocating for the integers that most programs use.
    #[inline]
    pub fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        match self.0 {
            Repr::Machine(value, _)
                if value != 0.0
                    && value.abs() < EXACT_INTEGERS
                    && (value as i64) as f64 == value =>
            {
                read(itoa::Buffer::new().format(value as i64))
            }
            _ => read(&self.to_string()),
        }
    }
}

/// Writes the shortest decimal that identifies the number, with no exponent, or `+Inf` or `-Inf`.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Machine(value, _) if value.is_infinite() => {
                f.write_str(if value < 0.0 { "-Inf" } else { "+Inf" })
            }
            Repr::Machine(value, precision)
                if precision == STORED_BITS || has_few_digits(value) =>
            {
                write!(f, "{value}")
            }
            _ => {
                let wide = self.to_wide();
                let (digits, exponent) = shortest_decimal(&wide, self.precision().into());
                f.write_str(if wide < Wide::ZERO { "-" } else { "" })?;
                write_positional(f, &digits, exponent)
            }
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Whether the exact decimal is so short that it is the shortest at any precision.
fn has_few_digits(value: f64) -> bool {
    value.abs() < 1e15 && value.fract() == 0.0
        || value.abs() < 1e7 && (value * 256.0).fract() == 0.0
}

/// The digits and power of ten of the shortest decimal within half a unit of `wide`'s last bit.
fn shortest_decimal(wide: &Wide, precision: usize) -> (String, isize) {
    let mantissa = wide.repr().significand().unsigned_abs();
    let shift = precision + 1 - mantissa.bit_len();
    let exponent = wide.repr().exponent() - shift as isize;
    // Count in a power of ten that is under a tenth of that half unit.
    let mut power = (exponent as f64 * std::f64::consts::LOG10_2).floor() as isize - 1;
    let tens = UBig::from(10u8).pow(power.unsigned_abs());
    let (twos, fewer_twos) = (exponent.max(0) as usize, (-exponent).max(0) as usize);
    let half_unit = if power < 0 { &tens << twos } else { UBig::ONE << twos };
    let counted = |scaled: UBig| if power < 0 { scaled >> fewer_twos } else { scaled / &tens };
    let exact = (mantissa << shift) * &half_unit;
    // Candidates lie above `low`, up to and including `high`.
    let (mut low, mut high) = (counted(&exact - &half_unit), counted(&exact + &half_unit - 1u8));
    let (exact, mut unit) = (counted(exact), UBig::ONE);
    // Once one candidate is left, all that can still be dropped is its trailing zeros.
    while &high - &low > UBig::ONE && &low / 10u8 < &high / 10u8 {
        (low, high, unit, power) = (low / 10u8, high / 10u8, unit * 10u8, power + 1);
    }
    let mut digits = ((exact + (&unit >> 1)) / unit).clamp(low + 1u8, high).to_string();
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    digits.truncate(digits.len() - zeros);
    (digits, power + zeros as isize)
}

fn write_positional(f: &mut fmt::Formatter<'_>, digits: &str, exponent: isize) -> fmt::Result {
    let places = exponent.unsigned_abs();
    if exponent >= 0 {
        return write!(f, "{digits}{}", "0".repeat(places));
    }
    let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = padded.split_at(padded.len() - places);
    write!(f, "{whole}.{fraction}")
}
