//! How much of its time a call has used.

use std::time::{Duration, Instant};

/// It is read on the guest's own thread, once for each tick of the clock that the guest notices.
pub(crate) enum Stopwatch {
    Wall(Instant),
    /// The thread's CPU time at the first reading. Most calls end before that, and so need no system call.
    #[cfg(unix)]
    Cpu(Option<Duration>),
    /// Stands in for CPU time: a thread that is not running misses the ticks.
    #[cfg(not(unix))]
    Cpu(Option<u32>),
}

impl Stopwatch {
    pub(crate) fn new(counts_cpu_time: bool) -> Self {
        if counts_cpu_time { Self::Cpu(None) } else { Self::Wall(Instant::now()) }
    }

    pub(crate) fn restart(&mut self) {
        *self = Self::new(matches!(self, Self::Cpu(_)));
    }

    pub(crate) fn read(&mut self) -> Duration {
        match self {
            Self::Wall(started) => started.elapsed(),
            #[cfg(unix)]
            Self::Cpu(first) => {
                let now = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
                let now = Duration::try_from(now).unwrap_or_default();
                now.saturating_sub(*first.get_or_insert(now))
            }
            #[cfg(not(unix))]
            Self::Cpu(ticks) => crate::clock::TICK * *ticks.insert(ticks.map_or(0, |ticks| ticks + 1)),
        }
    }
}

#[test]
fn waiting_is_no_cpu_time() {
    let pause = Duration::from_millis(200);
    let [wall, cpu] = [false, true].map(|counts_cpu_time| {
        let mut stopwatch = Stopwatch::new(counts_cpu_time);
        stopwatch.read();
        std::thread::sleep(pause);
        stopwatch.read()
    });
    assert!(wall >= pause && cpu < pause / 2, "{wall:?}, {cpu:?}");
}
