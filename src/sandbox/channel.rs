//! One direction of a conversation: a pipe from the speaker to the judge, and another on to the
//! listener. The judge queues what lies between, so a speaker never blocks or gets SIGPIPE, and a
//! listener sees the end of its input only when the judge says so.

use rustix::io::ioctl_fionbio;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};

/// What a pipe holds.
const PIECE_BYTES: usize = 64 * 1024;

pub struct Channel {
    /// None once the speaker has closed it, or passed the limit.
    source: Option<PipeReader>,
    /// None once the listener has been given the end, or has gone.
    sink: Option<PipeWriter>,
    /// Kept open, so that writing to the sink cannot fail.
    listeners_stdin: PipeReader,
    queue: VecDeque<u8>,
    piece: Vec<u8>,
    /// All that the speaker has written.
    pub bytes: u64,
    limit: u64,
}

impl Channel {
    /// With the speaker's stdout. No more than `limit` bytes are passed on.
    pub fn open(limit: u64) -> io::Result<(Self, PipeWriter)> {
        let (source, speakers_stdout) = io::pipe()?;
        let (listeners_stdin, sink) = io::pipe()?;
        ioctl_fionbio(&source, true)?;
        ioctl_fionbio(&sink, true)?;
        let channel = Self {
            source: Some(source),
            sink: Some(sink),
            listeners_stdin,
            queue: VecDeque::new(),
            piece: vec![0; PIECE_BYTES],
            bytes: 0,
            limit,
        };
        Ok((channel, speakers_stdout))
    }

    pub fn listeners_stdin(&self) -> BorrowedFd<'_> {
        self.listeners_stdin.as_fd()
    }

    /// To poll for more from the speaker.
    pub fn source(&self) -> Option<BorrowedFd<'_>> {
        self.source.as_ref().map(AsFd::as_fd)
    }

    /// To poll for room, while there is something to deliver.
    pub fn blocked_sink(&self) -> Option<BorrowedFd<'_>> {
        let sink = self.sink.as_ref().filter(|_| !self.queue.is_empty());
        sink.map(AsFd::as_fd)
    }

    pub fn is_over_limit(&self) -> bool {
        self.bytes > self.limit
    }

    /// Queues and returns the next piece that the speaker wrote. It is empty if there is none.
    pub fn receive(&mut self) -> io::Result<&[u8]> {
        let Some(source) = &mut self.source else {
            return Ok(&[]);
        };
        let Some(length) = unless_blocked(source.read(&mut self.piece))? else {
            return Ok(&[]);
        };
        let room = self.limit - self.bytes;
        self.bytes += length as u64;
        if length == 0 || self.is_over_limit() {
            self.source = None;
        }
        let piece = &self.piece[..room.min(length as u64) as usize];
        if self.sink.is_some() {
            self.queue.extend(piece);
        }
        Ok(piece)
    }

    /// Passes on as much as the listener's pipe has room for.
    pub fn deliver(&mut self) -> io::Result<()> {
        while let Some(sink) = &mut self.sink
            && !self.queue.is_empty()
            && let Some(length) = unless_blocked(sink.write(self.queue.as_slices().0))?
        {
            self.queue.drain(..length);
        }
        Ok(())
    }

    /// Gives the listener the end of its input, unless something is still queued.
    pub fn end_if_delivered(&mut self) -> bool {
        self.queue.is_empty() && self.sink.take().is_some()
    }

    /// For a listener that has gone. What the speaker writes from now on is only counted.
    pub fn abandon(&mut self) {
        self.sink = None;
        self.queue = VecDeque::new();
    }
}

fn unless_blocked(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(None),
        other => other.map(Some),
    }
}
