//! What it means when both sides of a conversation wait. A helper counts the time that its program
//! sleeps, but not the time that it waits for input: whose that is depends on the other side.

use super::activity::Activity;
use crate::model::Speaker;

/// Of the reports after a byte has moved, one may have been queued before and one under way.
const LOOKS_TO_BE_FRESH: u32 = 3;
/// A look comes every 20 to 25 ms. It takes the threads one by one, so a single look can miss work
/// that passes between two of them.
const LOOKS_TO_BE_STUCK: u32 = 5;

/// What the looks at one side have shown.
#[derive(Clone, Copy)]
pub struct Looks {
    latest: Activity,
    /// How many in a row found it waiting for input, since a byte last moved.
    waiting: u32,
}

impl Looks {
    pub const NONE: Self = Self {
        latest: Activity::Working,
        waiting: 0,
    };

    pub fn add(&mut self, activity: Activity) {
        self.latest = activity;
        if activity.awaits_input() {
            self.waiting += 1;
        } else {
            self.waiting = 0;
        }
    }

    /// For when a byte has moved.
    pub fn restart(&mut self) {
        self.waiting = 0;
    }

    /// Whether it has taken all that it was sent, and wants more.
    pub fn wants_more(self) -> bool {
        self.waiting >= LOOKS_TO_BE_FRESH
    }

    /// Whether it will do nothing more without input.
    pub fn is_stuck(self) -> bool {
        self.latest == Activity::Reading && self.waiting >= LOOKS_TO_BE_STUCK
    }
}

/// The side whose time is passing while both wait. None stands for a side that has ended.
pub fn whose_time(program: Option<Looks>, interactor: Option<Looks>) -> Option<Speaker> {
    let mut running = program.iter().chain(&interactor);
    if !running.all(|looks| looks.latest.awaits_input()) {
        return None;
    }
    let Some(program) = program else {
        return Some(Speaker::Interactor);
    };
    match (program.latest, interactor.map(|looks| looks.latest)) {
        (Activity::Listening, _) => Some(Speaker::Program),
        (_, Some(Activity::Listening)) => Some(Speaker::Interactor),
        // In a quick exchange both are often seen reading, while the judge has the bytes.
        _ => (program.waiting > 1).then_some(Speaker::Program),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Activity::*;

    fn seen(activity: Activity, times: u32) -> Looks {
        let mut looks = Looks::NONE;
        (0..times).for_each(|_| looks.add(activity));
        looks
    }

    #[test]
    fn waiting_is_the_time_of_the_side_that_could_go_on() {
        for (program, interactor, side) in [
            (Reading, Working, None),
            (Listening, Sleeping, None),
            (Listening, Reading, Some(Speaker::Program)),
            (Reading, Listening, Some(Speaker::Interactor)),
            (Reading, Reading, Some(Speaker::Program)),
        ] {
            let (program, interactor) = (seen(program, 9), seen(interactor, 9));
            assert_eq!(whose_time(Some(program), Some(interactor)), side);
        }
        let just_asked = Some(seen(Reading, 1));
        assert_eq!(whose_time(just_asked, just_asked), None);
    }

    #[test]
    fn a_side_that_works_between_looks_is_not_stuck() {
        let mut looks = Looks::NONE;
        for _ in 0..100 {
            looks.add(Working);
            looks.add(Reading);
        }
        assert!(!looks.is_stuck());
    }

    #[test]
    fn a_byte_that_moves_ends_a_standstill() {
        let mut looks = seen(Reading, LOOKS_TO_BE_STUCK);
        assert!(looks.is_stuck());
        looks.restart();
        looks.add(Reading);
        assert!(!looks.is_stuck() && !looks.wants_more());
        assert!(!seen(Listening, 1000).is_stuck());
    }
}
