//! Numbers to and from decimal text.

use std::fmt;
use std::str::FromStr;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::arithmetic::round;
use super::double::small_integer;
use super::{FULL_BITS, MAX_EXPONENT, Number, Repr, STORED_BITS, Wide};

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
    /// Lends what `Display` writes, without allocating for the numbers that most programs use.
    #[inline]
    pub fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        match self.0 {
            Repr::Machine(value, _)
                if let Some(whole) = small_integer(value)
                    && value.to_bits() != (-0.0f64).to_bits() =>
            {
                read(itoa::Buffer::new().format(whole))
            }
            // The library writes an exponent outside this range.
            Repr::Machine(value, precision)
                if (1e-4..1e15).contains(&value.abs()) && prints_as_double(value, precision) =>
            {
                read(zmij::Buffer::new().format_finite(value))
            }
            _ => read(&self.long_text()),
        }
    }

    fn long_text(&self) -> String {
        match self.0 {
            Repr::Machine(value, _) if value.is_infinite() => {
                if value < 0.0 { "-Inf" } else { "+Inf" }.into()
            }
            Repr::Machine(value, precision) if prints_as_double(value, precision) => {
                double_text(value)
            }
            _ => {
                let wide = self.to_wide();
                let (digits, exponent) = shortest_decimal(&wide, self.precision().into());
                positional(if self.signum() < 0.0 { "-" } else { "" }, &digits, exponent)
            }
        }
    }
}

/// Writes the shortest decimal that identifies the number, with no exponent, or `+Inf` or `-Inf`.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.write_str(text))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Whether it is a double, or its exact decimal is so short that it is the shortest at any precision.
fn prints_as_double(value: f64, precision: u16) -> bool {
    precision == STORED_BITS || value.abs() < 1e7 && small_integer(value * 256.0).is_some()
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

/// The standard library breaks ties between shortest decimals upwards, and Pulumi to even.
fn double_text(value: f64) -> String {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(value.abs());
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = exponent.parse().unwrap_or(0) - fraction.len() as isize;
    positional(
        if value.is_sign_negative() { "-" } else { "" },
        &[whole, fraction].concat(),
        exponent,
    )
}

fn positional(sign: &str, digits: &str, exponent: isize) -> String {
    let places = exponent.unsigned_abs();
    match digits.len().checked_sub(places) {
        _ if exponent >= 0 => [sign, digits, &"0".repeat(places)].concat(),
        Some(point @ 1..) => [sign, &digits[..point], ".", &digits[point..]].concat(),
        _ => [sign, "0.", &"0".repeat(places - digits.len()), digits].concat(),
    }
}
