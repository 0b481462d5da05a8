//! What a person sees on stderr while work goes on: progress bars, warnings and the trace.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use super::output;
use super::trace::Trace;
use crate::model::DownloadStep;
use crate::runner::Progress;
use crate::text;
use crate::tools::{Frame, Observer};

/// Where no bar can be drawn, as in a CI log, progress is a line this often.
const LINE_EVERY: Duration = Duration::from_secs(30);

pub struct Status {
    bars: MultiProgress,
    download: Mutex<Option<ProgressBar>>,
    trace: Option<Trace>,
}

impl Status {
    pub fn new(trace: Option<Trace>) -> Arc<Self> {
        Arc::new(Self { bars: MultiProgress::new(), download: Mutex::default(), trace })
    }

    pub fn note(&self, line: impl std::fmt::Display) {
        self.bars.suspend(|| output::note(line));
    }

    fn bar(&self, length: u64, template: &str) -> ProgressBar {
        let style =
            ProgressStyle::with_template(template).expect("a fixed template").progress_chars("━╸ ");
        self.bars.add(ProgressBar::new(length).with_style(style))
    }

    pub fn download(&self, step: &DownloadStep<'_>) {
        let mut current = self.download.lock();
        let bar = current.get_or_insert_with(|| {
            self.bar(0, "{bar:24.cyan} {bytes}/{total_bytes}, {eta} left  {wide_msg}")
        });
        let what = format!("downloading {}", text::line(step.what, 60));
        if bar.message() != what {
            if bar.is_hidden() {
                self.note(&what);
            }
            bar.set_message(what);
        }
        bar.set_length(step.total_bytes);
        bar.set_position(step.done_bytes);
    }

    pub fn end_download(&self) {
        if let Some(bar) = self.download.lock().take() {
            bar.finish_and_clear();
        }
    }

    /// Its position is in percent.
    pub fn budget(&self) -> ProgressBar {
        let bar = self.bar(100, "{bar:24.cyan} {pos}% of the budget  {wide_msg}");
        bar.with_finish(indicatif::ProgressFinish::AndClear)
    }

    pub fn trials(&self, planned: usize) -> CountBar {
        self.counting(planned, "trials", "{bar:24.cyan} {pos}/{len}, {eta} left  {wide_msg}")
    }

    pub fn cases(&self, planned: usize) -> CountBar {
        self.counting(planned, "cases", "{bar:24.cyan} {pos}/{len} after {elapsed}  {wide_msg}")
    }

    fn counting(&self, planned: usize, what: &'static str, template: &str) -> CountBar {
        let bar = self.bar(planned as u64, template);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_secs(1));
        }
        CountBar { bar, what, last_line: Instant::now().into() }
    }
}

impl Observer for Status {
    fn warn(&self, message: &str) {
        self.note(output::warning(message));
    }

    fn wants_frames(&self) -> bool {
        self.trace.is_some()
    }

    fn frame(&self, frame: Frame) {
        let Some(trace) = &self.trace else { return };
        if let Some(lines) = trace.lines(&frame) {
            self.note(lines);
        }
        if let Err(error) = trace.save(&frame) {
            self.warn(&format!("{error:#}"));
        }
    }
}

/// Cleared when dropped.
pub struct CountBar {
    bar: ProgressBar,

    what: &'static str,
    last_line: Cell<Instant>,
}

impl CountBar {
    pub fn show(&self, progress: Progress<'_>) {
        let bar = &self.bar;
        match progress {
            Progress::Row { model, variant } => {
                bar.set_message(text::line(&format!("{model} {variant}"), 60))
            }
            Progress::Spared(trials) => bar.dec_length(trials as u64),
            Progress::Finished(trial, _) => {
                bar.inc(1);
                // A reused trial says nothing of how long the others will take.
                if trial.usage.reused > 0 {
                    bar.reset_eta();
                }
            }
        }
        self.line(bar.eta());
    }

    pub fn reach(&self, done: usize, working_on: &str) {
        self.bar.set_position(done as u64);
        self.bar.set_message(text::line(working_on, 60));
        // The bar's own estimate runs wild while a slow case is made.
        let left = self.bar.length().unwrap_or_default().saturating_sub(done as u64);
        self.line(self.bar.elapsed().mul_f64(left as f64 / done.max(1) as f64));
    }

    fn line(&self, left: Duration) {
        let Self { bar, what, .. } = self;
        let all = bar.length().unwrap_or_default();
        if bar.is_hidden() && self.last_line.get().elapsed() >= LINE_EVERY {
            self.last_line.set(Instant::now());
            let (done, left) = (bar.position(), HumanDuration(left));
            output::note(format_args!("{done}/{all} {what}, about {left} left: {}", bar.message()));
        }
    }
}

impl Drop for CountBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
