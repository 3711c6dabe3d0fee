//! The time on the clock that is a program's own: what it computed, and what it chose to sleep.
//! Waiting for a core or a disk is not, and neither is the time for which the machine was suspended.

use std::time::{Duration, Instant};

/// Looking means reading the state of every thread, of which a JVM has a dozen.
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// If the helper did not look for longer than this, it stood still too, and so did the program.
pub const LONGEST_STEP: Duration = Duration::from_millis(250);

pub struct Clock {
    last_look: Instant,
    /// Without the gaps in which everything stood still.
    elapsed: Duration,
    /// The part of that in which no thread wanted to run.
    slept: Duration,
}

impl Clock {
    pub fn new(started: Instant) -> Self {
        Self {
            last_look: started,
            elapsed: Duration::ZERO,
            slept: Duration::ZERO,
        }
    }

    /// Goes by the threads' states. The kernel's own count of waiting, in `schedstat`, lags while a
    /// thread waits, and not every kernel keeps it.
    pub fn look(&mut self, is_asleep: impl FnOnce() -> bool) {
        let since = self.last_look.elapsed();
        if since >= LOOK_EVERY {
            self.last_look += since;
            self.advance(since, is_asleep());
        }
    }

    fn advance(&mut self, since: Duration, is_asleep: bool) {
        let step = since.min(LONGEST_STEP);
        self.elapsed += step;
        if is_asleep {
            self.slept += step;
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Threads that compute side by side use more `cpu` than time passes.
    pub fn own_time(&self, cpu: Duration) -> Duration {
        (cpu + self.slept).min(self.elapsed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn after(steps: u32, each: Duration, is_asleep: bool) -> Clock {
        let mut clock = Clock::new(Instant::now());
        for _ in 0..steps {
            clock.advance(each, is_asleep);
        }
        clock
    }

    #[test]
    fn sleeping_counts_and_waiting_for_a_core_does_not() {
        assert_eq!(
            after(100, SECOND / 10, true).own_time(Duration::ZERO),
            SECOND * 10
        );
        assert_eq!(after(100, SECOND / 10, false).own_time(SECOND), SECOND);
    }

    #[test]
    fn a_night_with_the_lid_closed_counts_as_one_step() {
        let clock = after(1, SECOND * 8 * 3600, true);
        assert_eq!(clock.own_time(Duration::ZERO), LONGEST_STEP);
    }
}
