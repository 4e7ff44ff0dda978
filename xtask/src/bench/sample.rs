//! What a run costs, and how that grows with ten times the input.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow};

/// The most that ten times the input may multiply a figure by.
const MOST_GROWTH: f64 = 12.0;

/// Each figure's name, and the factor from seconds or bytes to the table's unit.
const FIGURES: [(&str, f64); 3] = [("wall time", 1e3), ("CPU time", 1e3), ("memory", 1e-6)];

/// The [`FIGURES`] of one run.
#[derive(Clone, Copy)]
pub(super) struct Sample([f64; 3]);

impl Sample {
    pub(super) const WORST: Self = Self([f64::INFINITY; 3]);

    pub(super) fn least(self, other: Self) -> Self {
        Self(std::array::from_fn(|figure| self.0[figure].min(other.0[figure])))
    }
}

impl FromStr for Sample {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let figures = line.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
        figures.try_into().map(Self).map_err(|_| anyhow!("`{line}` is not three figures"))
    }
}

pub(super) struct Growth {
    pub(super) small: Sample,
    pub(super) large: Sample,
}

impl Growth {
    pub(super) const HEADER: &str = "\
        | Door | Input | Count at 1x | Wall ms | at 10x | Ratio | CPU ms | at 10x | Ratio | Peak MB | at 10x | Ratio |\n\
        | --- | --- | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: |";

    /// Names the figures that grew too fast, if any did.
    pub(super) fn excess(&self) -> Option<String> {
        let too_fast = self.figures().filter(|(_, small, large)| large / small > MOST_GROWTH);
        let faults: Vec<_> = too_fast
            .map(|(name, small, large)| format!("{:.1} times the {name}", large / small))
            .collect();
        (!faults.is_empty()).then(|| faults.join(", "))
    }

    fn figures(&self) -> impl Iterator<Item = (&'static str, f64, f64)> {
        let pairs = self.small.0.into_iter().zip(self.large.0);
        FIGURES
            .into_iter()
            .zip(pairs)
            .map(|((name, unit), (small, large))| (name, small * unit, large * unit))
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self
            .figures()
            .map(|(_, small, large)| format!("{small:.1} | {large:.1} | {:.1}", large / small));
        formatter.write_str(&cells.collect::<Vec<_>>().join(" | "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_growth_past_twelve_times_is_excess() {
        let growth = |large: &str| Growth {
            small: "1 2 4e6".parse().unwrap(),
            large: large.parse().unwrap(),
        };
        assert_eq!(growth("12 24 8e6").excess(), None);
        assert_eq!(
            growth("12 25 80e6").excess().unwrap(),
            "12.5 times the CPU time, 20.0 times the memory"
        );
        assert!(growth("9 2 8e6").to_string().ends_with("2000.0 | 1.0 | 4.0 | 8.0 | 2.0"));
    }
}
