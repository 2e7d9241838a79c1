//! A progress bar on a terminal's standard error, once reading has taken a second.

use crate::input::Progress;
use indicatif::{ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::Scope;
use std::time::Duration;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// The bar, which a thread of its own draws.
pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    /// Dropping it stops the thread that draws.
    _running: Sender<()>,
}

impl ProgressBar {
    pub fn start<'scope>(scope: &'scope Scope<'scope, '_>, progress: &'scope Progress) -> Self {
        let (running, stopped) = mpsc::channel();
        let bar = indicatif::ProgressBar::hidden();
        let drawn = bar.clone();
        let is_running = move |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                let mut wait = DELAY;
                while is_running(std::mem::replace(&mut wait, TICK)) {
                    let (done, total) = progress.done_and_total();
                    if drawn.is_hidden() {
                        // A pipe's length is not known.
                        let template = if total == 0 {
                            "reading {bytes}"
                        } else {
                            "reading {wide_bar} {bytes}/{total_bytes}"
                        };
                        drawn.set_style(
                            ProgressStyle::with_template(template)
                                .unwrap_or_else(|_| ProgressStyle::default_bar()),
                        );
                        drawn.set_draw_target(ProgressDrawTarget::stderr());
                    }
                    drawn.set_length(total);
                    drawn.set_position(done);
                }
                drawn.finish_and_clear();
            });
        }
        ProgressBar {
            bar,
            _running: running,
        }
    }

    pub fn hidden_while<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
