//! Measures a running program and its descendants. Only Linux gives these figures during a run.

use super::heartbeat::SILENCE;
use super::launch::{Launch, Role};
use cp_workspace::Limits;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::time::{Duration, Instant};

pub struct Meter {
    pub group: Pid,
    limits: Limits,
    is_in_dialogue: bool,
    pub cpu: Duration,
    pub memory_kib: u64,
    pub waited_too_long: bool,
    pub last_look: Instant,
    previous: Sample,
    waited: Duration,
    /// When the judge was last known to be running.
    last_beat: Instant,
    paused_at: Option<Instant>,
    /// The total length of the pauses that have ended.
    paused: Duration,
}

#[derive(Default)]
struct Sample {
    cpu: Duration,
    memory_kib: u64,
    /// Whether any thread is on a CPU, or queueing for one or for the disk.
    is_running: bool,
    /// How often its threads have gone to sleep.
    sleeps: u64,
}

impl Meter {
    pub fn new(group: Pid, launch: &Launch) -> Self {
        let (cpu, waited, last_look) = (Duration::ZERO, Duration::ZERO, Instant::now());
        Self {
            group,
            limits: launch.limits,
            is_in_dialogue: launch.role == Role::InDialogue,
            cpu,
            memory_kib: 0,
            waited_too_long: false,
            last_look,
            previous: Sample::default(),
            waited,
            last_beat: last_look,
            paused_at: None,
            paused: Duration::ZERO,
        }
    }

    /// Pauses the program if the judge has sent no [heartbeat](super::heartbeat) for too long.
    pub fn pause_if_judge_is_silent(&mut self) {
        if self.paused_at.is_none() && self.last_beat.elapsed() > SILENCE {
            signal_all(self.group, Signal::STOP);
            self.paused_at = Some(Instant::now());
            // The program may have spent the whole silence waiting for the judge.
            self.waited = self.waited.saturating_sub(SILENCE);
        }
    }

    /// Records a heartbeat, and resumes the program if it is paused.
    pub fn note_beat(&mut self) {
        self.last_beat = Instant::now();
        if let Some(paused_at) = self.paused_at.take() {
            self.paused += paused_at.elapsed();
            signal_all(self.group, Signal::CONT);
        }
    }

    /// For how long the program has been paused, in total.
    pub fn paused(&self) -> Duration {
        self.paused + self.paused_at.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Takes a sample, and says whether the program has passed a limit. `interval` is how long the
    /// caller meant to sleep. Any further delay comes from a busy machine, and is not counted.
    pub fn look(&mut self, interval: Duration) -> bool {
        let (now, passed) = (system::sample(), self.last_look.elapsed().min(interval));
        self.last_look = Instant::now();
        // A process that forks or ends during one look can be counted twice. So a figure counts
        // only if two looks in a row reach it.
        self.cpu = self.cpu.max(now.cpu.min(self.previous.cpu));
        self.memory_kib = self.memory_kib.max(now.memory_kib.min(self.previous.memory_kib));
        // In a dialogue, most short sleeps are waits for the interactor.
        let is_awake = now.is_running || self.is_in_dialogue && now.sleeps != self.previous.sleeps;
        if self.paused_at.is_none() {
            // Time in which the program is awake counts a little too, so that every run ends.
            self.waited += if is_awake { passed / 10 } else { passed };
        }
        self.waited_too_long = self.waited > self.limits.wait();
        self.previous = now;
        self.waited_too_long
            || self.cpu > self.limits.time
            || self.memory_kib > self.limits.memory_kib
    }
}

pub fn kill_all(group: Pid) {
    signal_all(group, Signal::KILL);
}

pub fn kill_descendants() {
    signal_descendants(Signal::KILL);
}

fn signal_all(group: Pid, signal: Signal) {
    let _ = kill_process_group(group, signal);
    signal_descendants(signal);
}

fn signal_descendants(signal: Signal) {
    for pid in system::pids() {
        let _ = kill_process(pid, signal);
    }
}

#[cfg(target_os = "linux")]
mod system {
    use super::{Duration, Pid, Sample};
    use procfs::process::{Process, Stat, all_processes};

    pub fn pids() -> Vec<Pid> {
        descendants().iter().filter_map(|stat| Pid::from_raw(stat.pid)).collect()
    }

    pub fn sample() -> Sample {
        let (mut sample, all) = (Sample::default(), descendants());
        for stat in &all {
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
            sample.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
            let Ok(process) = Process::new(stat.pid) else { continue };
            let share = if all.len() > 1 { share_of_memory(&process) } else { None };
            sample.memory_kib += share.unwrap_or(stat.rss * procfs::page_size()) / 1024;
            for thread in process.tasks().into_iter().flatten().flat_map(|task| task?.status()) {
                sample.is_running |= thread.state.starts_with(['R', 'D']);
                sample.sleeps += thread.voluntary_ctxt_switches.unwrap_or_default();
            }
        }
        sample
    }

    /// In bytes. A page that several processes share is split between them.
    fn share_of_memory(process: &Process) -> Option<u64> {
        let rollup = process.smaps_rollup().ok()?.memory_map_rollup;
        rollup.iter().next()?.extension.map.get("Pss").copied()
    }

    fn descendants() -> Vec<Stat> {
        let mut others: Vec<_> =
            all_processes().into_iter().flatten().flat_map(|process| process?.stat()).collect();
        let (mut found, mut parents) = (Vec::new(), vec![std::process::id() as i32]);
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |stat| stat.ppid == parent) {
                parents.push(child.pid);
                found.push(child);
            }
        }
        found
    }
}

/// On other systems a program always seems to be waiting, so the limit on waiting stops it.
#[cfg(not(target_os = "linux"))]
mod system {
    pub fn pids() -> Vec<super::Pid> {
        Vec::new()
    }

    pub fn sample() -> super::Sample {
        super::Sample::default()
    }
}
