//! What a piece of work costs. All but wall time is read from Linux's `/proc`, and is absent elsewhere.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// `USER_HZ`, which is the same on x86 and Arm.
const TICKS_PER_SECOND: f64 = 100.0;

/// Times are in seconds.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub wall: f64,
    /// Of the `opengame` process, without its children.
    pub own_cpu: Option<f64>,
    /// Of the whole machine, since nobody waits for the browser's processes and so nobody is told their time.
    pub all_cpu: Option<f64>,
    /// The `opengame` process's peak resident memory.
    pub megabytes: Option<f64>,
}

impl Cost {
    /// The median run, with the highest peak of any.
    pub fn median(runs: impl IntoIterator<Item = Self>) -> Self {
        let mut runs = Vec::from_iter(runs);
        runs.sort_by(|one, other| one.wall.total_cmp(&other.wall));
        Self { megabytes: runs.iter().filter_map(|run| run.megabytes).reduce(f64::max), ..runs[runs.len() / 2] }
    }
}

/// The cost of what the process does while `work` runs.
pub fn measure<T>(pid: u32, work: impl FnOnce() -> T) -> (T, Cost) {
    // This starts the peak afresh, which a server needs for each request.
    let _ = std::fs::write(format!("/proc/{pid}/clear_refs"), "5");
    let (own_before, all_before, began) = (own_cpu(pid), all_cpu(), Instant::now());
    let (running, ended) = channel::<()>();
    // A process's figures go with it, so they are read all along, at a hundredth of the time so far.
    let sampler = std::thread::spawn(move || {
        let (mut own, mut megabytes) = (None, None);
        loop {
            let pause = (began.elapsed() / 100).clamp(Duration::from_micros(500), Duration::from_millis(20));
            let has_ended = ended.recv_timeout(pause) != Err(RecvTimeoutError::Timeout);
            (own, megabytes) = (own_cpu(pid).or(own), peak_megabytes(pid).or(megabytes));
            if has_ended {
                return (own, megabytes);
            }
        }
    });
    let result = work();
    let (wall, all_after) = (began.elapsed().as_secs_f64(), all_cpu());
    drop(running);
    let (own_after, megabytes) = sampler.join().unwrap();
    let spent = |before: Option<f64>, after: Option<f64>| Some(after? - before?);
    (result, Cost { wall, own_cpu: spent(own_before, own_after), all_cpu: spent(all_before, all_after), megabytes })
}

/// `utime` and `stime`, counted from the end of the name, which may hold spaces.
fn own_cpu(pid: u32) -> Option<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    seconds(stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2))
}

/// `user`, `nice` and `system`.
fn all_cpu() -> Option<f64> {
    seconds(std::fs::read_to_string("/proc/stat").ok()?.split_whitespace().skip(1).take(3))
}

fn seconds<'a>(ticks: impl Iterator<Item = &'a str>) -> Option<f64> {
    ticks.map(|count| Some(count.parse::<f64>().ok()? / TICKS_PER_SECOND)).sum()
}

fn peak_megabytes(pid: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
