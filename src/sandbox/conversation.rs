//! Two runs in two sandboxes, each reading what the other writes. The calling thread carries the
//! bytes, so a conversation is one job.
//!
//! Neither side ever learns that the other has failed, so one failure cannot cause a second, and
//! which came first is no race:
//!
//! | When | Then |
//! |---|---|
//! | a side ends well | the other gets the end of its input |
//! | the interactor fails, or refuses the program | the program is dismissed |
//! | the program fails | the interactor still gets all that it wrote, and is dismissed if it wants more |

use super::activity::Link;
use super::channel::Channel;
use super::client::{CANCEL_TICK, Finished, Sandbox, anonymous_file};
use super::clock::LONGEST_STEP;
use super::standstill::{self, Looks};
use super::types::{Request, Stop};
use crate::cancel::Cancel;
use crate::error::{IoContext, Result, error};
use crate::model::Speaker;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use std::fs::File;
use std::io::{self, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

const CONNECTING: &str = "connect the program to the interactor";
const RELAYING: &str = "carry bytes between the program and the interactor";

/// A run, and where it is to be.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub sandbox: &'a Sandbox,
    pub request: &'a Request,
}

/// Whoever knows what the conversation is about.
pub trait Referee {
    fn hear(&mut self, side: Speaker, bytes: &[u8]);
    /// Whether this end of one side decides the matter against going on.
    fn is_failure(&self, side: Speaker, finished: &Finished) -> bool;
}

/// Runs both to their ends, and returns the program's and then the interactor's. Their `stdout` is
/// empty. After an error both sandboxes must be dropped.
pub fn converse(
    program: Seat,
    interactor: Seat,
    referee: &mut dyn Referee,
    cancel: &Cancel,
) -> Result<(Finished, Finished)> {
    let mut conversation = Conversation::start(program, interactor, referee)?;
    while conversation.program.end.is_none() || conversation.interactor.end.is_none() {
        cancel.check()?;
        for (side, event) in conversation.next_events().doing(RELAYING)? {
            conversation.handle(side, event)?;
        }
        conversation.pass_on_ends();
    }
    let ends = conversation.program.end.zip(conversation.interactor.end);
    let (program, interactor) = ends.ok_or_else(|| error!("a run's end was lost"))?;
    Ok((program.finished, interactor.finished))
}

#[derive(Clone, Copy)]
enum Event {
    Wrote,
    /// There is room for more of what it wrote.
    MayDeliver,
    WasLookedAt,
    Ended,
}

/// One side, while the conversation lasts.
struct Party<'a> {
    seat: Seat<'a>,
    /// To the other side.
    output: Channel,
    stderr: File,
    /// Closing it ends the run.
    link: Option<Link>,
    looks: Looks,
    /// The time that was its own while both sides waited.
    waited: Duration,
    /// Why the judge ended it.
    stop: Option<Stop>,
    end: Option<End>,
}

struct End {
    finished: Finished,
    is_failure: bool,
}

impl<'a> Party<'a> {
    /// With its stdout.
    fn new(seat: Seat<'a>) -> Result<(Self, PipeWriter)> {
        let (output, stdout) = Channel::open(seat.request.output).doing(CONNECTING)?;
        let party = Self {
            seat,
            output,
            stderr: anonymous_file()?,
            link: None,
            looks: Looks::NONE,
            waited: Duration::ZERO,
            stop: None,
            end: None,
        };
        Ok((party, stdout))
    }

    fn start(&mut self, stdin: BorrowedFd, stdout: PipeWriter) -> Result<()> {
        let (ours, theirs) = UnixStream::pair().doing(CONNECTING)?;
        self.link = Some(Link::new(ours).doing(CONNECTING)?);
        let fds = [stdin, stdout.as_fd(), self.stderr.as_fd(), theirs.as_fd()];
        self.seat.sandbox.begin(self.seat.request, &fds)
    }

    /// The first reason given stands.
    fn stop_for(&mut self, reason: Stop) {
        self.stop.get_or_insert(reason);
        self.link = None;
    }

    /// None once it has ended.
    fn looks(&self) -> Option<Looks> {
        self.end.is_none().then_some(self.looks)
    }

    fn is_stuck(&self) -> bool {
        self.looks().is_some_and(Looks::is_stuck)
    }

    fn has_failed(&self) -> bool {
        self.end.as_ref().is_some_and(|end| end.is_failure)
    }

    fn has_ended_well(&self) -> bool {
        self.end.as_ref().is_some_and(|end| !end.is_failure)
    }

    fn watched(&self) -> [(Event, Option<BorrowedFd<'_>>, PollFlags); 4] {
        let link = self.link.as_ref().map(AsFd::as_fd);
        let helper = self.end.is_none().then(|| self.seat.sandbox.as_fd());
        [
            (Event::Wrote, self.output.source(), PollFlags::IN),
            (
                Event::MayDeliver,
                self.output.blocked_sink(),
                PollFlags::OUT,
            ),
            (Event::WasLookedAt, link, PollFlags::IN),
            (Event::Ended, helper, PollFlags::IN),
        ]
    }

    /// The helper's answer, with what only the judge knows.
    fn finish(&mut self) -> Result<Finished> {
        let mut outcome = self.seat.sandbox.outcome(self.seat.request)?;
        if outcome.stop == Some(Stop::Dismissed) || self.output.is_over_limit() {
            outcome.stop = self.stop.or(outcome.stop);
        }
        outcome.own_time += self.waited;
        Ok(Finished {
            outcome,
            stdout: anonymous_file()?,
            stdout_bytes: self.output.bytes,
            stderr: self.stderr.try_clone().doing(RELAYING)?,
        })
    }
}

struct Conversation<'a> {
    program: Party<'a>,
    interactor: Party<'a>,
    referee: &'a mut dyn Referee,
    last_look: Instant,
}

impl<'a> Conversation<'a> {
    fn start(
        program: Seat<'a>,
        interactor: Seat<'a>,
        referee: &'a mut dyn Referee,
    ) -> Result<Self> {
        let (mut program, programs_stdout) = Party::new(program)?;
        let (mut interactor, interactors_stdout) = Party::new(interactor)?;
        interactor.start(program.output.listeners_stdin(), interactors_stdout)?;
        program.start(interactor.output.listeners_stdin(), programs_stdout)?;
        Ok(Self {
            program,
            interactor,
            referee,
            last_look: Instant::now(),
        })
    }

    fn party(&mut self, side: Speaker) -> &mut Party<'a> {
        match side {
            Speaker::Program => &mut self.program,
            Speaker::Interactor => &mut self.interactor,
        }
    }

    /// Empty if nothing happens before it is time to look for a cancellation.
    fn next_events(&self) -> io::Result<Vec<(Speaker, Event)>> {
        let (mut events, mut fds) = (Vec::with_capacity(8), Vec::with_capacity(8));
        for (side, party) in [
            (Speaker::Interactor, &self.interactor),
            (Speaker::Program, &self.program),
        ] {
            for (event, fd, flags) in party.watched() {
                if let Some(fd) = fd {
                    events.push((side, event));
                    fds.push(PollFd::from_borrowed_fd(fd, flags));
                }
            }
        }
        retry_on_intr(|| poll(&mut fds, Some(&CANCEL_TICK)))?;
        let mut fds = fds.iter();
        events.retain(|_| fds.next().is_some_and(|fd| !fd.revents().is_empty()));
        Ok(events)
    }

    fn handle(&mut self, side: Speaker, event: Event) -> Result<()> {
        match event {
            Event::Wrote | Event::MayDeliver => {
                self.relay(side).doing(RELAYING)?;
            }
            Event::WasLookedAt => self.take_look(side),
            Event::Ended => self.take_end(side)?,
        }
        Ok(())
    }

    /// Moves what it can of `side`'s output, and returns whether there was any new.
    fn relay(&mut self, side: Speaker) -> io::Result<bool> {
        self.restart_looks();
        // How much a program still gets to write after the verdict is a race, and explains nothing.
        let is_heard = side == Speaker::Interactor || self.interactor.end.is_none();
        let party = match side {
            Speaker::Program => &mut self.program,
            Speaker::Interactor => &mut self.interactor,
        };
        let piece = party.output.receive()?;
        let is_new = !piece.is_empty();
        if is_heard {
            self.referee.hear(side, piece);
        }
        party.output.deliver()?;
        if party.output.is_over_limit() {
            party.stop_for(Stop::Output);
        }
        Ok(is_new)
    }

    fn restart_looks(&mut self) {
        self.program.looks.restart();
        self.interactor.looks.restart();
    }

    fn take_look(&mut self, side: Speaker) {
        let party = self.party(side);
        match party.link.as_ref().and_then(Link::latest) {
            Some(activity) => party.looks.add(activity),
            None => party.link = None,
        }
        let step = self.last_look.elapsed().min(LONGEST_STEP);
        self.last_look = Instant::now();
        if let Some(side) = standstill::whose_time(self.program.looks(), self.interactor.looks()) {
            let party = self.party(side);
            party.waited += step;
            if party.waited > party.seat.request.wall {
                party.stop_for(match side {
                    Speaker::Program => Stop::Deadlock,
                    Speaker::Interactor => Stop::Wall,
                });
            }
        }
    }

    fn take_end(&mut self, side: Speaker) -> Result<()> {
        while self.relay(side).doing(RELAYING)? {}
        let finished = self.party(side).finish()?;
        let is_failure = self.referee.is_failure(side, &finished);
        self.party(side).end = Some(End {
            finished,
            is_failure,
        });
        self.party(side.other()).output.abandon();
        Ok(())
    }

    /// Acts on a side that has ended, and on a deadlock.
    fn pass_on_ends(&mut self) {
        let (program, interactor) = (&mut self.program, &mut self.interactor);
        let wants_more = interactor.looks().is_some_and(Looks::wants_more);
        // An interactor may close its stdout to end the input, and then read the answer.
        let has_said_all =
            interactor.has_ended_well() || wants_more && interactor.output.source().is_none();
        if has_said_all && interactor.output.end_if_delivered()
            || program.has_ended_well() && program.output.end_if_delivered()
        {
            self.restart_looks();
        } else if interactor.has_failed() {
            program.stop_for(Stop::Dismissed);
        } else if program.has_failed() && wants_more {
            interactor.stop_for(Stop::Dismissed);
        } else if program.is_stuck() && interactor.is_stuck() {
            program.stop_for(Stop::Deadlock);
        }
    }
}
