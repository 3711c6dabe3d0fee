//! What the names in a download record of when work came.

use super::identity::PlatformId;
use super::layout::{DownloadLayout, blackboard_attempt};
use super::uploads::Upload;
use jiff::civil::DateTime;

/// Of two that one platform recorded, the later is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HandIn {
    NotMarkedLate,
    /// Canvas does not say by how much.
    MarkedLate,
    /// On Blackboard's own clock.
    At(DateTime),
}

impl HandIn {
    pub(super) fn latest(uploads: &[Upload], layout: &DownloadLayout) -> Option<Self> {
        uploads.iter().filter_map(|it| Self::of(it, layout)).max()
    }

    fn of(Upload { parsed, .. }: &Upload, layout: &DownloadLayout) -> Option<Self> {
        match (layout, &parsed.who.platform_id) {
            (DownloadLayout::Blackboard, _) => Self::at(&parsed.attempt),
            _ if parsed.late => Some(Self::MarkedLate),
            (_, Some(PlatformId::Canvas(_))) => Some(Self::NotMarkedLate),
            // Anonymous work has no id, and a file that does not fit the layout has no number.
            (DownloadLayout::Canvas, _) if !parsed.attempt.is_empty() => Some(Self::NotMarkedLate),
            _ => None,
        }
    }

    fn at(attempt: &str) -> Option<Self> {
        let clock = DateTime::strptime("%Y-%m-%d-%H-%M-%S", attempt);
        clock.ok().map(Self::At)
    }

    /// That of the attempt which holds the program at this path, where attempts have times.
    pub fn of_program(self, path: Option<&str>) -> Self {
        let mut names = path.into_iter().flat_map(|it| it.split('/'));
        let own = names.find_map(|name| Self::at(&blackboard_attempt(name)?));
        own.filter(|_| matches!(self, Self::At(_))).unwrap_or(self)
    }
}
