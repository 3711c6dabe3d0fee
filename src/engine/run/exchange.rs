//! Following a run whose stdin and stdout lead to an interactor.

use super::job::{Job, Partner};
use super::recorder::Recorder;
use super::stderr::Stderr;
use crate::model::{Speaker, Transcript};
use crate::sandbox::{Exit, Finished, Referee};

/// Keeps the transcript, and knows a good end of either side from a bad one.
pub struct Umpire<'a> {
    program: &'a Job<'a>,
    partner: &'a Partner<'a>,
    recorder: Recorder,
}

impl<'a> Umpire<'a> {
    pub fn new(program: &'a Job<'a>, partner: &'a Partner<'a>) -> Self {
        Self {
            program,
            partner,
            recorder: Recorder::default(),
        }
    }

    pub fn transcript(&self) -> Transcript {
        self.recorder.transcript()
    }
}

impl Referee for Umpire<'_> {
    fn hear(&mut self, side: Speaker, bytes: &[u8]) {
        self.recorder.add(side, bytes);
    }

    fn is_failure(&self, side: Speaker, finished: &Finished) -> bool {
        let (None, Exit::Code(code)) = (finished.outcome.stop, finished.outcome.exit) else {
            return true;
        };
        match side {
            Speaker::Program => !self.program.exit_code.allows(code),
            Speaker::Interactor => {
                let interactor = self.partner.job.program;
                let stderr = Stderr::read(&finished.stderr, interactor, &interactor.folder);
                !stderr.is_ok_and(|it| (self.partner.is_content)(code, &it.excerpt().text))
            }
        }
    }
}
