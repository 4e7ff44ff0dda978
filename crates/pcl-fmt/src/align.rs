//! Lines up the `=` signs, and then the trailing comments, of consecutive lines.

use unicode_segmentation::UnicodeSegmentation;

use crate::draft::{Draft, Line, Stop};

pub(crate) fn align(draft: &mut Draft) {
    align_stops(draft, |line| &mut line.assign);
    align_stops(draft, |line| &mut line.comment);
}

fn align_stops(draft: &mut Draft, stop_of: impl Fn(&mut Line) -> &mut Option<Stop>) {
    let mut run: Vec<(usize, &mut Stop)> = Vec::new();
    for line in &mut draft.lines {
        let Some(Stop { offset, .. }) = *stop_of(line) else {
            pad(&mut run);
            continue;
        };
        let earlier = line.assign.filter(|assign| assign.offset < offset);
        let blanks = line.indent + earlier.map_or(0, |assign| assign.padding);
        let column = blanks + width(&draft.text[line.start..offset]);
        run.extend(stop_of(line).as_mut().map(|stop| (column, stop)));
    }
    pad(&mut run);
}

/// Moves each stop of `run` from its column to just past the rightmost, and ends the run.
fn pad(run: &mut Vec<(usize, &mut Stop)>) {
    let rightmost = run.iter().map(|&(column, _)| column).max().unwrap_or(0);
    for (column, stop) in run.drain(..) {
        stop.padding = rightmost - column + 1;
    }
}

/// The number of characters as people see them. A mark does not combine with a delimiter.
fn width(text: &str) -> usize {
    if text.is_ascii() && !text.as_bytes().contains(&b'\r') {
        return text.len();
    }
    text.split_inclusive(['"', '}']).map(|piece| piece.graphemes(true).count()).sum()
}
