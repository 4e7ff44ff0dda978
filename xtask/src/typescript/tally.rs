//! How many programs pass a check, and why each of the others does not.

use super::cases::Case;

pub(super) struct Tally {
    passed: usize,
    total: usize,
}

impl Tally {
    /// Prints the failures and the count.
    pub(super) fn new(check: &str, cases: &[Case], verdicts: Vec<Result<(), String>>) -> Self {
        let (mut passed, total) = (0, cases.len());
        for (case, verdict) in cases.iter().zip(verdicts) {
            match verdict {
                Ok(()) => passed += 1,
                Err(reason) => {
                    println!("{}: {:.400}", case.program, reason.trim().replace('\n', " "))
                }
            }
        }
        println!("{check}: {passed} of {total} pass");
        Self { passed, total }
    }

    /// Whether at least `share` of the programs pass. With no programs, nothing has been shown.
    pub(super) fn reaches(&self, share: f64) -> bool {
        self.total > 0 && self.passed as f64 >= self.total as f64 * share
    }
}
