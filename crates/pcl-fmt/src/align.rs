//! Lines up a token of each of some consecutive lines.

use std::ops::Range;

use crate::layout::Layout;

/// The tokens to line up, each with the column that the code before it reaches.
#[derive(Default)]
pub(crate) struct Run {
    stops: Vec<(usize, u32)>,
    rightmost: u32,
}

impl Run {
    /// Adds the token that follows `code`, which starts its line.
    #[inline(always)]
    pub(crate) fn add(&mut self, layout: &Layout, code: Range<usize>) {
        let column = layout.width(code.clone());
        self.rightmost = self.rightmost.max(column);
        self.stops.push((code.end, column));
    }

    /// Moves each token to just past the rightmost column, and starts anew.
    #[inline]
    pub(crate) fn end(&mut self, layout: &mut Layout) {
        for &(token, column) in &self.stops {
            layout.spaces[token] = self.rightmost - column + 1;
        }
        self.stops.clear();
        self.rightmost = 0;
    }
}
