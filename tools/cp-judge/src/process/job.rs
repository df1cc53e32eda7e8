//! A Windows job object, which holds a program and its descendants. Windows kills them when the job
//! is closed, even if the judge crashes.

use super::execution::Execution;
use anyhow::Result;
use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::sync::Mutex;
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
        // Wine cannot answer this query. It has a figure for memory only now and then, so using
        // that figure would make the verdict random.
        let Some(Ok(all)) = job.map(|job| job.query_basic_and_io_accounting_info()) else {
            return Ok(execution);
        };
        let own = child.wait4()?.rusage;
        if own.maxrss == 0 {
            // No program takes no memory, so the system has not measured this one.
            return Ok(execution);
        }
        // A program that ended before it joined the job is not in the job's total.
        let cpu = Some((all.total_user_time + all.total_kernel_time).max(own.utime + own.stime));
        Ok(Execution { cpu, memory_kib: Some(own.maxrss / 1024), ..execution })
    }
}
