//! Holds a platform's record against a deadline.

use super::dates::{DAY, HOUR, MINUTE, length};
use super::worksheet::{self, Extension, MoodleRecord};
use crate::grading::download::HandIn;
use crate::grading::people::{Member, Roster};
use crate::model::{Deadline, LateDoubt, Lateness, Moment, Timing};
use crate::text;
use jiff::SignedDuration;
use jiff::tz::Offset;

const MAX_LISTED_STUDENTS: usize = 5;

pub struct Timekeeper {
    deadline: Deadline,
    /// One for each row of the roster, if that is Moodle's worksheet.
    worksheet: Vec<MoodleRecord>,
}

impl Timekeeper {
    pub fn new(deadline: Deadline, roster: Option<&Roster>) -> Self {
        let worksheet = roster.and_then(|it| worksheet::records(it.table()));
        Self {
            deadline,
            worksheet: worksheet.unwrap_or_default(),
        }
    }

    /// `extension` is the teacher's, and `program` the path in the download of what was judged.
    pub fn lateness(
        &self,
        member: &Member,
        extension: Option<Moment>,
        program: Option<&str>,
    ) -> Option<Lateness> {
        let contents = member.contents.as_ref()?;
        let usual = self.deadline.due;
        let due = extension.filter(|it| it.seconds_after(usual) > 0);
        let due = due.unwrap_or(usual);
        // A time near the extension is on the clocks that hold then.
        let clocks = if is_summer_time_apart(due, usual) {
            due
        } else {
            usual
        };
        // The teacher may have chosen the program of an earlier attempt.
        let (handed_in, timing) = match contents.hand_in.map(|it| it.of_program(program)) {
            Some(HandIn::At(clock)) => {
                let time = clocks.at(clock);
                (Some(time), timing_of(days_begun(time.seconds_after(due))))
            }
            Some(HandIn::MarkedLate) => (None, Timing::InDoubt(LateDoubt::NoLength)),
            Some(HandIn::NotMarkedLate) => (None, Timing::OnTime),
            None => match self.record_in(member.row_of_sender(program)) {
                Some(record) => {
                    let time = record.handed_in.map(|it| clocks.at(it));
                    let own = self.record_in(member.student.roster_row);
                    let timing = self.on_moodle(time, record, own.unwrap_or(record), due);
                    (time.map(|it| to_the_second(it, record, due)), timing)
                }
                None => (None, Timing::Unknown),
            },
        };
        Some(Lateness {
            deadline: Deadline {
                due,
                ..self.deadline
            },
            handed_in,
            timing,
        })
    }

    /// Names those whose work has no record.
    pub fn warning(&self, members: &[Member]) -> Option<String> {
        let (mut unknown, mut with_work) = (Vec::new(), 0);
        for member in members {
            let Some(lateness) = self.lateness(member, None, None) else {
                continue;
            };
            with_work += 1;
            if lateness.timing == Timing::Unknown {
                unknown.push(&member.student.name);
            }
        }
        if unknown.is_empty() {
            return None;
        }
        let whose = if unknown.len() == with_work {
            "everyone".into()
        } else {
            text::list(unknown, MAX_LISTED_STUDENTS)
        };
        let remedy = if self.worksheet.is_empty() {
            "only Moodle's grading worksheet (as --roster) and the names in a Blackboard or Canvas \
             download record it"
        } else {
            "the worksheet has no date of submission for them in English or Chinese; download it \
             again if it is older than their work"
        };
        Some(format!(
            "lateness is unknown for {whose}, so nothing is deducted; {remedy}. \
             Set `late_penalty` in overrides.toml for late work"
        ))
    }

    fn record_in(&self, row: Option<usize>) -> Option<&MoodleRecord> {
        self.worksheet.get(row?)
    }

    /// `record` is that of whoever handed the work in at `time`, and `own` the student's.
    fn on_moodle(
        &self,
        time: Option<Moment>,
        record: &MoodleRecord,
        own: &MoodleRecord,
        due: Moment,
    ) -> Timing {
        let usual = self.deadline.due;
        let mark = record.late_mark.as_deref();
        let Some(time) = time else {
            return mark.map_or(Timing::Unknown, |_| Timing::InDoubt(LateDoubt::NoLength));
        };
        let seconds = time.seconds_after(due);
        let is_extended = due != usual;
        if seconds <= 0 && mark.is_none() {
            return Timing::OnTime;
        }
        // The teacher's extension stands, whatever Moodle makes of the time.
        if is_extended && seconds <= -MINUTE {
            return Timing::OnTime;
        }
        let mut granted = record.extensions().chain(own.extensions());
        if let Some(more) = granted.find(|it| goes_beyond(it, time, due)) {
            return Timing::InDoubt(LateDoubt::Extension(more.words.clone()));
        }
        if mark.is_some_and(|it| length(it).is_none()) {
            return Timing::InDoubt(LateDoubt::NoLength);
        }
        if let Some(days) = agreed_days(seconds, mark) {
            return timing_of(days);
        }
        let days = days_begun(seconds);
        // Moodle may know nothing of the teacher's extension.
        if is_extended && agreed_days(time.seconds_after(usual), mark).is_some() {
            return timing_of(days);
        }
        let mark = mark.map(String::from);
        Timing::InDoubt(LateDoubt::Disagreement { days, mark })
    }
}

/// UTC, or an offset that is further off, is only another way to write the time.
fn is_summer_time_apart(extension: Moment, usual: Moment) -> bool {
    let apart = extension.zone.seconds() - usual.zone.seconds();
    extension.zone != Offset::UTC && i64::from(apart).abs() <= HOUR
}

/// One whose date cannot be read may. It is on the same clocks as `time`.
fn goes_beyond(extension: &Extension, time: Moment, due: Moment) -> bool {
    let until = extension.until.map(|it| time.at(it));
    until.is_none_or(|it| it.seconds_after(due) > 0)
}

/// So that work from within the deadline's own minute is not shown as both on time and late.
fn to_the_second(time: Moment, record: &MoodleRecord, due: Moment) -> Moment {
    let Some(late_by) = record.late_mark.as_deref().and_then(length) else {
        return time;
    };
    let unshown = late_by.start() - time.seconds_after(due);
    if late_by.start() != late_by.end() || !(0..MINUTE).contains(&unshown) {
        return time;
    }
    time.at(time
        .clock
        .saturating_add(SignedDuration::from_secs(unshown)))
}

/// The days of lateness, if Moodle's mark allows as many as the `seconds` that its date gives.
fn agreed_days(seconds: i64, mark: Option<&str>) -> Option<u32> {
    let (least, most) = mark.map_or(Some(0..=0), length)?.into_inner();
    // The date has no seconds, so the mark may know better within that minute.
    let is_more_exact = (seconds..seconds + MINUTE).contains(&least);
    let days = days_begun(if is_more_exact { least } else { seconds });
    (days_begun(least)..=days_begun(most))
        .contains(&days)
        .then_some(days)
}

fn days_begun(seconds: i64) -> u32 {
    u32::try_from((seconds.max(0) + DAY - 1) / DAY).unwrap_or(u32::MAX)
}

fn timing_of(days: u32) -> Timing {
    match days {
        0 => Timing::OnTime,
        days => Timing::Late { days },
    }
}
