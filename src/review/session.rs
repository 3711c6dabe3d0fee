//! Does a review's gradings, one at a time, and follows what others do to its folder.

use super::snapshot::{NewEntry, Revision, Snapshot};
use crate::cancel::Cancel;
use crate::error::{Error, Result, error};
use crate::grading::{
    self, Edit, FolderLock, Graded, GradingEvent, GradingRequest, Setback, Sighting,
};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// What a review needs of the command line.
pub trait Host {
    /// Calls `work` with the request of the folder's last command.
    fn with_request<T>(&self, work: impl FnOnce(&GradingRequest) -> T) -> Result<T>;
    /// Another judge is grading into the folder.
    fn on_wait(&self);
    fn on_event(&self, event: GradingEvent);
    /// Returns the warnings that the page should show too.
    fn on_graded(&self, graded: &Graded) -> Vec<String>;
    fn on_failure(&self, cause: &Error);
}

pub enum Wish {
    Decide {
        entries: Vec<NewEntry>,
        seen: Revision,
    },
    Undo(Vec<String>),
    /// After a failure, whose cause may have been mended.
    TryAgain,
}

pub struct Job {
    pub wish: Wish,
    pub answer: Sender<Result<(), Refusal>>,
}

pub enum Refusal {
    /// The page shows a student or a work that is no longer in that place.
    Stale,
    /// The decision is wrong, and was not saved.
    Invalid(Error),
    /// The class cannot be graded.
    Failed(Error),
}

/// What requests read while a grading goes on.
#[derive(Clone)]
pub struct Latest(Arc<Mutex<Standing>>);

#[derive(Clone)]
pub struct Standing {
    /// Of the last grading that went through.
    pub snapshot: Arc<Snapshot>,
    /// Why the one after it did not.
    pub failure: Option<Error>,
}

impl Latest {
    pub fn get(&self) -> Standing {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Standing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Session<H> {
    host: H,
    out: PathBuf,
    cancel: Cancel,
    latest: Latest,
    /// The folder as the last grading left it, or as the last failure found it.
    known: Sighting,
    _serving: FolderLock,
}

impl<H: Host> Session<H> {
    /// Grades once, which brings the folder up to date.
    pub fn open(host: H, out: PathBuf, cancel: Cancel) -> Result<Self> {
        let serving = FolderLock::for_serving(&out)?;
        let lock = FolderLock::wait_for(&out, &cancel, || host.on_wait())?;
        let graded = repeat(&host, &lock)?;
        let warnings = host.on_graded(&graded);
        let known = graded.sighting.clone();
        let standing = Standing {
            snapshot: Arc::new(Snapshot::new(graded, warnings, None)),
            failure: None,
        };
        Ok(Self {
            host,
            out,
            cancel,
            latest: Latest(Arc::new(Mutex::new(standing))),
            known,
            _serving: serving,
        })
    }

    pub fn latest(&self) -> Latest {
        self.latest.clone()
    }

    /// Until it is cancelled.
    pub fn work_on(&mut self, jobs: &Receiver<Job>) {
        let mut last_seen = self.known.clone();
        while !self.cancel.is_set() {
            match jobs.recv_timeout(LOOK_EVERY) {
                Ok(job) => _ = job.answer.send(self.grant(job.wish)),
                Err(RecvTimeoutError::Timeout) => {
                    let seen = self.known.again();
                    // An editor may take several steps to save.
                    if seen != self.known && seen == last_seen {
                        let _ = self.grant(Wish::TryAgain);
                    }
                    last_seen = seen;
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    }

    fn grant(&mut self, wish: Wish) -> Result<(), Refusal> {
        let lock = match FolderLock::wait_for(&self.out, &self.cancel, || self.host.on_wait()) {
            Ok(lock) => lock,
            Err(cause) => return Err(self.fail(cause, self.known.again())),
        };
        let edit = match wish {
            Wish::TryAgain => return self.regrade(&lock),
            Wish::Undo(ids) => Edit::Remove(ids),
            Wish::Decide { entries, seen } => {
                if self.known.again() != self.known || self.latest.get().failure.is_some() {
                    self.regrade(&lock)?;
                }
                let snapshot = self.latest.get().snapshot;
                let entries = entries.into_iter().map(|it| snapshot.addressed(it, seen));
                Edit::Add(entries.collect::<Option<_>>().ok_or(Refusal::Stale)?)
            }
        };
        self.revise(&lock, &edit)
    }

    fn regrade(&mut self, lock: &FolderLock) -> Result<(), Refusal> {
        let found = self.known.again();
        let graded = repeat(&self.host, lock).map_err(|cause| self.fail(cause, found))?;
        self.adopt(graded);
        Ok(())
    }

    fn revise(&mut self, lock: &FolderLock, edit: &Edit) -> Result<(), Refusal> {
        let host = &self.host;
        let revised = host.with_request(|request| {
            grading::revise(request, lock.clone(), edit, &mut |it| host.on_event(it))
        });
        match revised {
            Ok(Ok(graded)) => self.adopt(graded),
            Ok(Err(Setback::Refused(cause))) => return Err(Refusal::Invalid(cause)),
            Ok(Err(Setback::Unfinished(cause))) => {
                let cause =
                    error!("the change is saved, but the grades do not have it yet: {cause}");
                return Err(self.fail(cause, self.known.again()));
            }
            Err(cause) => return Err(self.fail(cause, self.known.again())),
        }
        Ok(())
    }

    fn adopt(&mut self, graded: Graded) {
        let warnings = self.host.on_graded(&graded);
        self.known = graded.sighting.clone();
        let earlier = self.latest.get().snapshot;
        let snapshot = Snapshot::new(graded, warnings, Some(&earlier));
        *self.latest.lock() = Standing {
            snapshot: Arc::new(snapshot),
            failure: None,
        };
    }

    /// It is not tried again by itself until the folder differs from `found`.
    fn fail(&mut self, cause: Error, found: Sighting) -> Refusal {
        self.known = found;
        let earlier = self.latest.lock().failure.replace(cause.clone());
        if earlier.as_ref() != Some(&cause) && !self.cancel.is_set() {
            self.host.on_failure(&cause);
        }
        Refusal::Failed(cause)
    }
}

fn repeat(host: &impl Host, lock: &FolderLock) -> Result<Graded> {
    host.with_request(|request| {
        grading::repeat(request, lock.clone(), &mut |it| host.on_event(it))
    })?
}
