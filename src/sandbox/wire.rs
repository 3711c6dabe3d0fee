//! The protocol between the judge and a helper: a 4-byte length, then JSON, with any file
//! descriptors attached. The two sides take turns.
//!
//! | The judge sends | The helper answers |
//! |---|---|
//! | `Setup`, once | `Reply<PathBuf>`, with the open scratch folder |
//! | `Request`, with stdin, stdout and stderr, and in a conversation a `Link` | `Reply<Outcome>` |
//!
//! The helper's queries to the keeper, in `scratch`, are framed the same way.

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

const HEADER_BYTES: usize = size_of::<u32>();
/// Most messages fit, and so take one system call to read.
const FIRST_READ_BYTES: usize = 4096;
/// Room for the three streams of a run, and its link.
const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(4));

/// A message, and the descriptors that came with it.
pub struct Received<T> {
    pub message: T,
    pub fds: Vec<OwnedFd>,
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    fds: &[BorrowedFd],
) -> io::Result<()> {
    let mut frame = vec![0; HEADER_BYTES];
    serde_json::to_writer(&mut frame, message)?;
    let length = (frame.len() - HEADER_BYTES) as u32;
    frame[..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());

    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let data = [IoSlice::new(&frame)];
    let sent = retry_on_intr(|| sendmsg(socket, &data, &mut control, SendFlags::empty()))?;
    socket.write_all(&frame[sent..])
}

/// Waits for the next message, however long it takes.
pub fn receive<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<Received<T>> {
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
pub fn read<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<Received<T>> {
    let mut frame = vec![0; FIRST_READ_BYTES];
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut data = [IoSliceMut::new(&mut frame)];
    let got = retry_on_intr(|| recvmsg(socket, &mut data, &mut control, RecvFlags::empty()))?.bytes;
    let fds = take_fds(&mut control)?;

    let Some(&header) = frame[..got].first_chunk() else {
        return Err(io::ErrorKind::UnexpectedEof.into());
    };
    let length = HEADER_BYTES + u32::from_le_bytes(header) as usize;
    frame.resize(length.max(got), 0);
    socket.read_exact(&mut frame[got..])?;
    let message = serde_json::from_slice(&frame[HEADER_BYTES..])?;
    Ok(Received { message, fds })
}

/// The descriptors of a message, marked so that no program inherits them.
fn take_fds(control: &mut RecvAncillaryBuffer) -> io::Result<Vec<OwnedFd>> {
    let mut fds = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    for fd in &fds {
        fcntl_setfd(fd, FdFlags::CLOEXEC)?;
    }
    Ok(fds)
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
