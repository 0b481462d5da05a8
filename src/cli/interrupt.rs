//! Ctrl-C, and the signals by which a CI system or a closed terminal ends a job.

use std::io;
use std::mem::MaybeUninit;
use std::time::{Duration, Instant};

use futures::stream::{self, BoxStream, SelectAll, StreamExt};
use nix::libc::{self, SIGHUP, SIGINT, SIGTERM, c_int};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use super::{Exit, Outcome};

/// `timeout`, `npm` and the like pass on a signal that the whole process group got too.
const ECHO: Duration = Duration::from_millis(50);

/// Once one is made, the first of these signals lets servers be closed, and a second ends the
/// process at once.
pub struct Interrupt(CancellationToken);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        // On a thread of its own, since the main one may be stuck in a write to stdout.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let mut signals = SelectAll::new();
        for number in [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&number| !is_ignored(number)) {
            let _context = runtime.enter();
            let mut caught = signal(SignalKind::from_raw(number))?;
            let caught = stream::poll_fn(move |context| caught.poll_recv(context));
            signals.push(caught.map(move |()| number).boxed());
        }
        let interrupted = CancellationToken::new();
        let watch = watch(signals, interrupted.clone());
        std::thread::spawn(move || runtime.block_on(watch));
        Ok(Self(interrupted))
    }

    /// Runs `work` to its end, or drops it at a signal and gives `None`.
    pub async fn or<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.0.cancelled() => None,
            result = work => Some(result),
        }
    }

    pub async fn or_exit(&mut self, work: impl Future<Output = Outcome>) -> Outcome {
        self.or(work).await.unwrap_or(Ok(Exit::Interrupted))
    }
}

async fn watch(mut signals: SelectAll<BoxStream<'static, c_int>>, interrupted: CancellationToken) {
    let mut first = None;
    while let Some(number) = signals.next().await {
        interrupted.cancel();
        // A terminal that closes sends SIGHUP twice.
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO && number != SIGHUP {
            crate::tools::remove_leftovers();
            // SAFETY: it only ends the process. `process::exit` would wait to flush stdout.
            unsafe { libc::_exit(Exit::Interrupted as c_int) }
        }
    }
}

/// As under `nohup`, or for a script's background job.
fn is_ignored(number: c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: without a new action the call only fills `action`, for which zeros are valid too.
    unsafe {
        libc::sigaction(number, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
