//! A Windows job object, which holds a program and its descendants. Windows kills them when the job
//! is closed, even if the judge crashes.

use super::execution::Execution;
use anyhow::Result;
use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use wait4::Wait4;
use win32job::ExtendedLimitInfo;

pub struct Job(Mutex<Option<win32job::Job>>);

impl Job {
    pub fn around(child: &Child) -> Result<Self> {
        let job = win32job::Job::create_with_limit_info(
            ExtendedLimitInfo::new().limit_kill_on_job_close(),
        )?;
        // This fails for a program that has already ended.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Self(Some(job).into()))
    }

    /// Ends the program's children. Adds to `execution` their CPU time and its own, and its memory.
    pub fn end(&self, child: &mut Child, execution: Execution) -> Result<Execution> {
        let job = self.0.lock().ok().and_then(|mut job| job.take());
        let all = job.and_then(|job| job.query_basic_and_io_accounting_info().ok());
        let own = child.wait4()?.rusage;
        // No real program takes no memory. Wine usually reports 0, and after that none of its
        // figures is trusted.
        static IS_UNMEASURED: AtomicBool = AtomicBool::new(false);
        IS_UNMEASURED.fetch_or(own.maxrss == 0, Relaxed);
        if IS_UNMEASURED.load(Relaxed) {
            return Ok(execution);
        }
        let cpu = all
            .map(|all| all.total_user_time + all.total_kernel_time)
            .max(Some(own.utime + own.stime));
        Ok(Execution { cpu, memory_kib: Some(own.maxrss / 1024), ..execution })
    }
}
