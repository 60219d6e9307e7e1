//! Solves the constant of `#[pity(steady)]`, in integers so that every platform agrees.

use std::collections::HashMap;

use loot_runtime::sample::CERTAIN;

use crate::limits;
use crate::numbers::text::grouped;

#[derive(Debug, Default)]
pub(super) struct Solver {
    solved: HashMap<u128, u128>,
    steps: u64,
}

impl Solver {
    /// The least `C` for which a chance of `C * n` on try `n` gives at least `rate` in the long
    /// run. Both are in units of 2^-64.
    pub(super) fn constant(&mut self, rate: u128) -> Result<u128, String> {
        if let Some(&constant) = self.solved.get(&rate) {
            return Ok(constant);
        }
        let wait = u128::MAX / rate;
        // C lies between the rate's square and the rate, and below twice the square.
        let square = (rate >> 1).pow(2) >> 62;
        let (mut too_low, mut enough) = (square / 2, rate.min(2 * square + 2));
        while enough - too_low > 1 {
            let middle = too_low.midpoint(enough);
            if self.mean_wait(middle) <= wait {
                enough = middle;
            } else {
                too_low = middle;
            }
        }
        if self.steps > limits::STEADY_STEPS {
            return Err(format!(
                "solving `steady` passes the work limit of {} steps here: use it for fewer rare chances",
                grouped(limits::STEADY_STEPS)
            ));
        }
        self.solved.insert(rate, enough);
        Ok(enough)
    }

    /// The sum over `n` of the chance of `n` misses in a row, each product rounded down.
    fn mean_wait(&mut self, constant: u128) -> u128 {
        let (mut wait, mut all_missed, mut chance) = (0, CERTAIN, 0);
        while all_missed != 0 {
            wait += all_missed;
            chance += constant;
            all_missed = (all_missed * CERTAIN.saturating_sub(chance)) >> 64;
            self.steps += 1;
        }
        wait
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The constants are those that Liquipedia lists for Dota 2.
    #[test]
    fn gives_the_published_constants() {
        for (percent, published) in [
            (5, 0.003801658),
            (15, 0.032220914),
            (25, 0.084744092),
            (50, 0.302103025),
            (80, 0.75),
            (100, 1.0),
        ] {
            let constant = Solver::default().constant((CERTAIN * percent).div_ceil(100)).unwrap();
            assert!((constant as f64 / CERTAIN as f64 - published).abs() < 1e-9, "{percent}%");
        }
    }
}
