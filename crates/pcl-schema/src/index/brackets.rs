//! Finds the outer brackets of a JSON text, 64 bytes at a time.
//!
//! Each block becomes bit masks, one bit for each byte. Nothing is validated here: whatever is read
//! later goes through a JSON parser.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

/// The bytes in one block.
pub(super) const BLOCK: usize = 64;

/// Brackets deeper than this, which are inside members, are only counted.
pub(super) const MEMBER_DEPTH: i64 = 3;

/// A bracket outside any string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bracket {
    /// Its position in the chunk.
    pub(super) position: usize,
    /// The depth of its object or array; the outermost is at 1.
    pub(super) depth: i64,
    pub(super) opens: bool,
}

/// What one chunk of a text leaves for the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Scanner {
    depth: i64,
    /// All ones inside a string, else zero.
    in_string: u64,
    /// One if the next byte follows a backslash that is not itself escaped.
    escape_pending: u64,
}

impl Scanner {
    /// Appends the outer brackets of `chunk`, which must be whole blocks unless it is the last.
    pub(super) fn scan(&mut self, chunk: &[u8], found: &mut Vec<Bracket>) {
        let (blocks, rest) = chunk.as_chunks::<BLOCK>();
        self.scan_at(blocks, 0, found);
        if !rest.is_empty() {
            let mut last = [b' '; BLOCK];
            last[..rest.len()].copy_from_slice(rest);
            self.scan_at(&[last], chunk.len() - rest.len(), found);
        }
    }

    fn scan_at(&mut self, blocks: &[[u8; BLOCK]], start: usize, found: &mut Vec<Bracket>) {
        let scanner = *self;
        *self = dispatch!(Level::new(), simd => scanner.scan_blocks(simd, blocks, start, found));
    }

    // Everything below is inlined so that it is compiled with the CPU features that were detected.
    #[inline(always)]
    fn scan_blocks<S: Simd>(
        mut self,
        simd: S,
        blocks: &[[u8; BLOCK]],
        start: usize,
        found: &mut Vec<Bracket>,
    ) -> Self {
        for (number, block) in blocks.iter().enumerate() {
            let bytes = u8x64::load_array_ref(simd, block);
            let escaped = self.escaped(bytes.simd_eq(b'\\').to_bitmask());
            let outside = !self.inside_strings(bytes.simd_eq(b'"').to_bitmask() & !escaped);
            // Square brackets differ from braces in this one bit.
            let folded = bytes | 0x20;
            let opening = folded.simd_eq(b'{').to_bitmask() & outside;
            let closing = folded.simd_eq(b'}').to_bitmask() & outside;
            self.follow(opening, closing, start + number * BLOCK, found);
        }
        self
    }

    /// The bytes, other than backslashes, that an odd run of backslashes comes before.
    #[inline(always)]
    fn escaped(&mut self, backslashes: u64) -> u64 {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let backslashes = backslashes & !self.escape_pending;
        let starts = backslashes & !(backslashes << 1);
        // Adding a run's first bit carries to the byte after it. The run is odd if the two are on
        // positions of different parity.
        let after_even_start = backslashes.wrapping_add(starts & EVEN);
        let (after_odd_start, spills) = backslashes.overflowing_add(starts & !EVEN);
        let after_odd_run = (after_even_start & !EVEN | after_odd_start & EVEN) & !backslashes;
        after_odd_run | std::mem::replace(&mut self.escape_pending, u64::from(spills))
    }

    /// The bytes that have an odd number of quotes at or before them.
    #[inline(always)]
    fn inside_strings(&mut self, quotes: u64) -> u64 {
        let mut inside = quotes;
        for shift in [1, 2, 4, 8, 16, 32] {
            inside ^= inside << shift;
        }
        inside ^= self.in_string;
        self.in_string = (inside >> 63).wrapping_neg();
        inside
    }

    #[inline(always)]
    fn follow(&mut self, opening: u64, closing: u64, start: usize, found: &mut Vec<Bracket>) {
        let lowest = self.depth - i64::from(closing.count_ones());
        if lowest >= MEMBER_DEPTH {
            self.depth = lowest + i64::from(opening.count_ones());
            return;
        }
        let mut brackets = opening | closing;
        while brackets != 0 {
            let bit = brackets.trailing_zeros();
            brackets &= brackets - 1;
            let step = ((opening >> bit) & 1) as i64;
            let depth = self.depth + step;
            self.depth = depth + step - 1;
            if depth <= MEMBER_DEPTH {
                found.push(Bracket { position: start + bit as usize, depth, opens: step == 1 });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn byte_by_byte(text: &[u8]) -> Vec<Bracket> {
        let (mut found, mut depth, mut in_string, mut escaped) = (Vec::new(), 0, false, false);
        for (position, &byte) in text.iter().enumerate() {
            match byte {
                b'"' if !escaped => in_string = !in_string,
                b'{' | b'[' if !in_string => {
                    depth += 1;
                    found.push(Bracket { position, depth, opens: true });
                }
                b'}' | b']' if !in_string => {
                    found.push(Bracket { position, depth, opens: false });
                    depth -= 1;
                }
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
        }
        found.retain(|bracket| bracket.depth <= MEMBER_DEPTH);
        found
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_scan_of_single_bytes(text in r#"([\[\]{}"é]|\\{1,3}|\\{60,70}| {1,70}){0,120}"#) {
            let mut found = Vec::new();
            Scanner::default().scan(text.as_bytes(), &mut found);
            prop_assert_eq!(found, byte_by_byte(text.as_bytes()));
        }
    }
}
