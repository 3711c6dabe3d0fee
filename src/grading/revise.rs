//! Grading a class again, with an edit to its overrides.

use super::decisions::{Draft, Edit};
use super::grade::{Grading, check_none_is_left_out, read_overrides};
use super::output::FolderLock;
use super::request::{Graded, GradingEvent, GradingRequest};
use crate::error::Error;

/// Why a revision did not go through.
pub enum Setback {
    /// Nothing was changed.
    Refused(Error),
    /// The edit is saved, and the output files are behind it.
    Unfinished(Error),
}

/// The edit is saved only once the class has been read with it, so a file that could be graded
/// stays so. It is saved before anything runs, so a judge that is killed then has not lost it.
pub fn revise(
    request: &GradingRequest,
    lock: FolderLock,
    edit: &Edit,
    on_event: &mut dyn FnMut(GradingEvent),
) -> Result<Graded, Setback> {
    let grading = begin_and_save(request, lock, edit, on_event).map_err(Setback::Refused)?;
    grading.finish(on_event).map_err(Setback::Unfinished)
}

/// As [`super::grade`], for a caller that holds the folder.
pub fn repeat(
    request: &GradingRequest,
    lock: FolderLock,
    on_event: &mut dyn FnMut(GradingEvent),
) -> Result<Graded, Error> {
    Grading::begin(request, read_overrides(request)?, Some(lock), on_event)?.finish(on_event)
}

fn begin_and_save<'a>(
    request: &'a GradingRequest,
    lock: FolderLock,
    edit: &Edit,
    on_event: &mut dyn FnMut(GradingEvent),
) -> Result<Grading<'a>, Error> {
    let draft = Draft::new(&request.overrides_path(), edit)?;
    let overrides = draft.overrides()?;
    check_none_is_left_out(request, &overrides)?;
    let grading = Grading::begin(request, overrides, Some(lock), on_event)?;
    draft.save()?;
    Ok(grading)
}
