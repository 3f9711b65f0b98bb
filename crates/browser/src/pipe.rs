//! Starts the browser with the DevTools pipe attached. This is all that differs between platforms.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{Child, Command};

/// The browser exits when `commands` closes, which the system does for us however this process ends.
pub struct Piped {
    pub child: Child,
    pub commands: PipeWriter,
    pub messages: PipeReader,
}

pub fn spawn(mut command: Command) -> io::Result<Piped> {
    let (its_input, commands) = io::pipe()?;
    let (messages, its_output) = io::pipe()?;
    command.arg("--remote-debugging-pipe");
    let child = spawn_with(command, its_input, its_output)?;
    Ok(Piped { child, commands, messages })
}

/// Chromium refuses to run its sandbox as root.
#[cfg(unix)]
pub fn has_sandbox() -> bool {
    !rustix::process::geteuid().is_root()
}

#[cfg(unix)]
fn spawn_with(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use command_fds::{CommandFdExt, FdMapping};
    use std::os::unix::process::CommandExt;

    if !has_sandbox() {
        command.arg("--no-sandbox");
    }
    let ends =
        vec![FdMapping { parent_fd: input.into(), child_fd: 3 }, FdMapping { parent_fd: output.into(), child_fd: 4 }];
    command.fd_mappings(ends).map_err(io::Error::other)?.process_group(0).spawn()
}

/// Ends the whole process group, since what we started is often a shell script around the real browser.
#[cfg(unix)]
pub fn kill(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.wait();
}

#[cfg(windows)]
pub fn has_sandbox() -> bool {
    true
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn spawn_with(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        // SAFETY: `input` and `output` keep both handles open until this function returns.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    // Edge, and Chrome under an administrator, would otherwise hand over to a new process, which lacks the pipe.
    command.args(["--edge-skip-compat-layer-relaunch", "--do-not-de-elevate"]);
    command.arg(format!("--remote-debugging-io-pipes={},{}", handles[0] as usize, handles[1] as usize)).spawn()
}

/// The browser's own job object takes its helpers with it.
#[cfg(windows)]
pub fn kill(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}
