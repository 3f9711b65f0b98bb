//! A child process that cannot outlive this one, nor can anything that it starts.

use std::io;
use std::process::{Child, Command};

/// Dropping it ends them all. So does the death of this process, even by a signal that it cannot catch.
pub struct Tethered {
    pub child: Child,
    group: Option<Group>,
}

impl Tethered {
    /// The command gets no signals from the terminal, and must not read from it.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let group = Group::new()?;
        Ok(Self { child: group.spawn(command)?, group: Some(group) })
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        drop(self.group.take());
        // The child itself may have left the group.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A process group, led by a shell that waits for its input to close, as it does when this process dies.
#[cfg(unix)]
struct Group(Child);

#[cfg(unix)]
impl Group {
    /// It asks first, since a launcher such as `accelerate` must pass that on to workers outside the group.
    const LEADER: &str = "trap '' TERM; read line; kill -TERM 0; sleep 1; kill -KILL 0";

    fn new() -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut leader = Command::new("sh");
        leader.args(["-c", Self::LEADER]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        leader.process_group(0).spawn().map(Self)
    }

    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        std::os::unix::process::CommandExt::process_group(command, self.0.id().cast_signed()).spawn()
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // It fails only if nothing is left to end.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

/// Windows ends a job's processes when its last handle closes.
#[cfg(windows)]
struct Group(win32job::Job);

#[cfg(windows)]
impl Group {
    fn new() -> io::Result<Self> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).map(Self).map_err(io::Error::other)
    }

    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut child = command.spawn()?;
        match self.0.assign_process(std::os::windows::io::AsRawHandle::as_raw_handle(&child) as isize) {
            Ok(()) => Ok(child),
            Err(error) => child.kill().and(Err(io::Error::other(error))),
        }
    }
}
