//! The lengths of the runs that make up most of a file: blanks, names and the text of strings.
//!
//! A loop over bytes ends where the processor cannot foresee, which costs more than the rest of
//! lexing. So each run is measured a block at a time, with the vectors that every target has.

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x32};

const BLOCK: usize = 32;

/// How many spaces and tabs start `bytes`.
#[inline(always)]
pub(crate) fn blanks(bytes: &[u8]) -> usize {
    dispatch!(Level::baseline(), simd => length(simd, bytes, |block| {
        !(block.simd_eq(b' ') | block.simd_eq(b'\t'))
    }))
}

/// How many ASCII letters, digits, `_` and `-` start `bytes`.
#[inline(always)]
pub(crate) fn name(bytes: &[u8]) -> usize {
    dispatch!(Level::baseline(), simd => length(simd, bytes, |block| {
        let letter = ((block | 0x20) - b'a').simd_lt(26);
        !(letter | (block - b'0').simd_lt(10) | block.simd_eq(b'_') | block.simd_eq(b'-'))
    }))
}

/// How many bytes come before the first that may mean something in a quoted string.
#[inline(always)]
pub(crate) fn quoted_text(bytes: &[u8]) -> usize {
    dispatch!(Level::baseline(), simd => length(simd, bytes, |block| {
        let line_break = block.simd_eq(b'\r') | block.simd_eq(b'\n');
        block.simd_eq(b'"') | block.simd_eq(b'\\') | block.simd_eq(b'{') | line_break
    }))
}

/// How many bytes come before the first that `ends` the run. A line feed must end it.
#[inline(always)]
fn length<S: Simd>(simd: S, bytes: &[u8], ends: impl Fn(u8x32<S>) -> mask8x32<S>) -> usize {
    let found = bytes.first_chunk().and_then(|block| end_in(simd, block, &ends));
    found.unwrap_or_else(|| long_length(simd, bytes, ends))
}

/// The same, for a run that is long or near the end of the text.
#[inline(never)]
fn long_length<S: Simd>(simd: S, bytes: &[u8], ends: impl Fn(u8x32<S>) -> mask8x32<S>) -> usize {
    let (blocks, rest) = bytes.as_chunks();
    let end_at = |number, block| Some(number * BLOCK + end_in(simd, block, &ends)?);
    let found = blocks.iter().enumerate().find_map(|(number, block)| end_at(number, block));
    found.unwrap_or_else(|| {
        let mut last = [b'\n'; BLOCK];
        last[..rest.len()].copy_from_slice(rest);
        bytes.len() - rest.len() + end_in(simd, &last, &ends).unwrap_or(0)
    })
}

#[inline(always)]
fn end_in<S: Simd>(
    simd: S,
    block: &[u8; BLOCK],
    ends: impl Fn(u8x32<S>) -> mask8x32<S>,
) -> Option<usize> {
    let found = ends(u8x32::load_array_ref(simd, block)).to_bitmask();
    (found != 0).then(|| found.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_ends_a_run_or_not_at_any_offset() {
        for byte in 0..=u8::MAX {
            for before in 0..3 * BLOCK {
                let run = |filler: u8| [vec![filler; before], vec![byte]].concat();
                let expected = |continues: bool| before + usize::from(continues);
                assert_eq!(blanks(&run(b' ')), expected(b" \t".contains(&byte)));
                let is_name = byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
                assert_eq!(name(&run(b'a')), expected(is_name));
                assert_eq!(quoted_text(&run(b'a')), expected(!b"\"\\{\r\n".contains(&byte)));
            }
        }
    }
}
