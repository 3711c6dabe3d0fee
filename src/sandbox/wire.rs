//! The protocol between the judge and a helper: a 4-byte length, then JSON, with any file
//! descriptors attached. The two sides take turns.
//!
//! | The judge sends | The helper answers |
//! |---|---|
//! | `Setup`, once | `Reply<PathBuf>`, with the open scratch folder |
//! | `Request`, with stdin, stdout and stderr | `Reply<Outcome>` |

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// The error names the step that failed and why.
pub type Reply<T> = Result<T, String>;

const HEADER: usize = 4;

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    fds: &[BorrowedFd],
) -> io::Result<()> {
    let mut frame = vec![0; HEADER];
    serde_json::to_writer(&mut frame, message)?;
    let length = (frame.len() - HEADER) as u32;
    frame[..HEADER].copy_from_slice(&length.to_le_bytes());
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let sent = retry_on_intr(|| {
        sendmsg(
            socket,
            &[IoSlice::new(&frame)],
            &mut control,
            SendFlags::empty(),
        )
    })?;
    socket.write_all(&frame[sent..])
}

/// Waits for the next message, however long it takes.
pub fn receive<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    wait(socket, None)?;
    read(socket)
}

/// Whether a message, or the end of the stream, came within `timeout`.
pub fn wait(socket: &UnixStream, timeout: Option<&Timespec>) -> io::Result<bool> {
    // A blocked recvmsg also wakes, for nothing, when the other side reads. A poll does not.
    let ready = retry_on_intr(|| poll(&mut [PollFd::new(socket, PollFlags::IN)], timeout))?;
    Ok(ready > 0)
}

/// Reads the message that `wait` found.
pub fn read<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut frame = vec![0; 4096];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let got = retry_on_intr(|| {
        recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut frame)],
            &mut control,
            RecvFlags::empty(),
        )
    })?
    .bytes;
    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    fds.iter()
        .try_for_each(|fd| fcntl_setfd(fd, FdFlags::CLOEXEC))?;
    let header = frame[..got]
        .first_chunk()
        .ok_or(io::ErrorKind::UnexpectedEof)?;
    frame.resize(got.max(HEADER + u32::from_le_bytes(*header) as usize), 0);
    socket.read_exact(&mut frame[got..])?;
    Ok((serde_json::from_slice(&frame[HEADER..])?, fds))
}

/// Names the step in the error of a system call.
pub trait Step<T> {
    fn step(self, name: &str) -> Reply<T>;
}

impl<T, E: std::fmt::Display> Step<T> for Result<T, E> {
    fn step(self, name: &str) -> Reply<T> {
        self.map_err(|cause| format!("{name}: {cause}"))
    }
}
