//! One line of progress for the whole command. It appears on a terminal once the command has taken a second.

use crate::message::catalogue::printable;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::mpsc;
use std::time::Duration;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        Self(ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()))
    }

    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let (done, wait) = mpsc::channel::<()>();
        self.stage("", 0);
        std::thread::scope(|scope| {
            scope.spawn(move || {
                if wait.recv_timeout(Duration::from_secs(1)) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.0.set_draw_target(ProgressDrawTarget::stderr());
                    self.0.enable_steady_tick(Duration::from_millis(100));
                    _ = wait.recv();
                    self.0.finish_and_clear();
                }
            });
            let _done = done;
            work()
        })
    }

    /// Names what is under way. With several jobs it shows a bar, and otherwise the time spent.
    pub fn stage(&self, label: &str, jobs: usize) {
        let template =
            if jobs > 1 { "{spinner} {msg} {wide_bar} {pos}/{len} {eta}" } else { "{spinner} {msg} {elapsed}" };
        self.0.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.0.set_message(printable(label));
        self.0.set_length(jobs as u64);
        self.0.set_position(0);
        self.0.reset_eta();
    }

    pub fn job_done(&self) {
        self.0.inc(1);
    }

    /// Takes the line away while `write` uses the terminal.
    pub fn around(&self, write: impl FnOnce()) {
        self.0.suspend(write);
    }
}
