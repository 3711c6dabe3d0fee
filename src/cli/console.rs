//! Standard output, standard error and the progress bar.

use super::flags::Global;
use crate::engine::Event;
use crate::problem::Problem;
use crate::report::style::{BAD, NOTICE, PLAIN, Screen};
use crate::report::terminal::Verbosity;
use crate::text;
use indicatif::{ProgressBar, ProgressStyle};
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

pub struct Console {
    pub verbosity: Verbosity,
    stdout_is_taken: Cell<bool>,
    bar: RefCell<ProgressBar>,
}

impl Console {
    pub fn new(global: &Global) -> Self {
        match global.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        let verbosity = match (global.quiet, global.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        };
        Self {
            verbosity,
            stdout_is_taken: Cell::new(false),
            bar: RefCell::new(ProgressBar::hidden()),
        }
    }

    /// From now on text for people goes to stderr, because a report needs stdout.
    pub fn give_up_stdout(&self) {
        self.stdout_is_taken.set(true);
    }

    pub fn show<T>(&self, draw: impl FnOnce(&mut Screen) -> T) -> T {
        self.print(self.stdout_is_taken.get(), draw)
    }

    pub fn say(&self, line: impl AsRef<str>) {
        self.show(|screen| _ = screen.line(PLAIN, line));
    }

    /// A line that -q leaves out.
    pub fn inform(&self, line: impl AsRef<str>) {
        if self.verbosity > Verbosity::Quiet {
            self.say(line);
        }
    }

    /// How many entries of a list to show.
    pub fn most_listed(&self) -> usize {
        if self.verbosity == Verbosity::Verbose {
            usize::MAX
        } else {
            20
        }
    }

    /// Anything but a yes is a no, the end of input too.
    pub fn confirm(&self, question: &str) -> bool {
        self.show(|screen| _ = screen.put(NOTICE.bold(), format!("{question} [y/N] ")));
        let mut reply = String::new();
        if !std::io::stdin()
            .read_line(&mut reply)
            .is_ok_and(|length| length > 0)
        {
            self.say("");
        }
        ["y", "yes"].contains(&reply.trim().to_lowercase().as_str())
    }

    pub fn added(&self, problem: &Problem, group: &str, names: &[String]) {
        self.say(format!(
            "Added {} to {}: {}",
            text::count(names.len(), "case"),
            problem.cases.root.display(),
            text::list(names, 10)
        ));
        if problem.has_points() && problem.groups.iter().all(|listed| listed.name != group) {
            self.warn(format!(
                "the group `{group}` counts for the verdict but earns nothing until problem.toml lists it"
            ));
        }
    }

    pub fn warn(&self, message: impl Display) {
        self.print(true, |screen| {
            _ = screen
                .put(NOTICE.bold(), "warning: ")
                .line(PLAIN, message.to_string().trim_end())
        });
    }

    pub fn error(&self, message: impl Display) {
        self.print(true, |screen| {
            _ = screen
                .put(BAD.bold(), "error: ")
                .line(PLAIN, message.to_string().trim_end())
        });
    }

    fn print<T>(&self, to_stderr: bool, draw: impl FnOnce(&mut Screen) -> T) -> T {
        let mut screen = Screen::default();
        let drawn = draw(&mut screen);
        let bytes = screen.styled().as_bytes();
        if !bytes.is_empty() {
            // A reader that has gone, as `head` does, should not stop reports from being written.
            let _ = self.bar.borrow().suspend(|| match to_stderr {
                true => anstream::stderr().lock().write_all(bytes),
                false => anstream::stdout()
                    .lock()
                    .write_all(bytes)
                    .and_then(|()| std::io::stdout().flush()),
            });
        }
        drawn
    }

    /// Moves the bar, which shows on a terminal only.
    pub fn progress(&self, event: &Event) {
        match event {
            Event::Phase(name, steps) if self.verbosity > Verbosity::Quiet => {
                self.end_progress();
                let bar = ProgressBar::new(*steps as u64).with_message(*name);
                if let Ok(style) = ProgressStyle::with_template(if *steps == usize::MAX {
                    "{msg}: {pos}"
                } else {
                    "{msg} [{bar:30}] {pos}/{len}, {eta} left"
                }) {
                    bar.set_style(style.progress_chars("=> "));
                }
                if !bar.is_hidden() {
                    bar.enable_steady_tick(Duration::from_millis(200));
                }
                self.bar.replace(bar);
            }
            Event::Step => self.bar.borrow().inc(1),
            _ => {}
        }
    }

    pub fn end_progress(&self) {
        self.bar.replace(ProgressBar::hidden()).finish_and_clear();
    }
}
