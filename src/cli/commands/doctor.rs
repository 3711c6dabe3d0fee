//! `judge doctor`.

use crate::cli::context::Context;
use crate::cli::status::Status;
use crate::engine::{Engine, Machine};
use crate::error::{Error, Result};
use crate::harness::Framework;
use crate::language::{Grammar, Language};
use crate::model::Limits;
use crate::report::style::{BAD, BOLD, Cells, GOOD, NOTICE, PLAIN, Screen};
use crate::report::words::InWords;
use crate::sandbox;
use std::sync::Arc;

/// Say which protections are in force here, and test each language
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge doctor")]
pub struct Args {}

/// What testing a language showed.
enum Health {
    Working {
        version: String,
    },
    /// It has no `self_test`.
    Untested,
    /// Its programs are not installed, which is no fault unless someone needs them.
    Missing(Error),
    Broken(Error),
}

/// What only some problems need, so that lacking it is no fault of the machine's.
#[derive(Clone, Copy)]
enum Extra {
    Framework(Framework),
    MemoryChecks,
    Make,
}

impl Extra {
    fn all_for(language: &Language) -> Vec<Self> {
        match language.grammar() {
            Some(Grammar::C) => vec![Self::Make, Self::MemoryChecks],
            Some(Grammar::Cpp) => vec![Self::MemoryChecks],
            Some(Grammar::Python) => vec![Self::Framework(Framework::Pytest)],
            Some(Grammar::Java) => vec![Self::Framework(Framework::Junit)],
            _ => Vec::new(),
        }
    }

    fn row(self, engine: &Engine, language: &Arc<Language>) -> Cells {
        let (name, tested) = match self {
            Self::Framework(it) => (it.name().into(), engine.judge.test_framework(language, it)),
            Self::Make => (
                "make".into(),
                engine.builder.profile(&language.with_make()).map(drop),
            ),
            Self::MemoryChecks => (
                format!("AddressSanitizer for {}", language.name),
                engine.judge.test_memory_checks(language),
            ),
        };
        let Err(cause) = tested else {
            return row(GOOD, "ok", &name);
        };
        let mut cells = row(NOTICE, "missing", &name);
        cells.push((PLAIN, cause.0.lines().next().unwrap_or_default().into()));
        cells
    }
}

pub fn run(context: &Context) -> Result<Status> {
    let console = &context.console;
    let workspace = context.workspace()?;
    let engine = Engine::start(&workspace, &[], &[], &context.engine_options)?;
    console.show(|screen| draw_protections(screen, &engine.machine));
    let obstacles = obstacles(&engine);
    console.show(|screen| draw_obstacles(screen, &obstacles));
    let languages: Vec<&Language> = workspace.languages.iter().map(AsRef::as_ref).collect();
    let findings = engine
        .pool
        .map(&languages, |it| (*it, examine(&engine, it)));
    console.show(|screen| draw_languages(screen, &findings));
    let mut kinds = Vec::new();
    for (language, health) in workspace.languages.iter().zip(&findings) {
        if matches!(health.1, Health::Working { .. }) {
            kinds.extend(
                Extra::all_for(language)
                    .into_iter()
                    .map(|it| (language, it)),
            );
        }
    }
    let extras = engine
        .pool
        .map(&kinds, |(language, extra)| extra.row(&engine, language));
    console.show(|screen| {
        screen
            .line(BOLD, "For some kinds of problem")
            .table(&extras);
    });
    let any_is_broken = findings
        .iter()
        .any(|(_, health)| matches!(health, Health::Broken(_)));
    Ok(Status::failed_if(
        any_is_broken || !obstacles.is_empty() || engine.machine.sandbox_failure.is_some(),
    ))
}

/// What would make `JE` of some runs here.
fn obstacles(engine: &Engine) -> Vec<String> {
    let mut obstacles = Vec::new();
    for ceiling in &engine.machine.ceilings {
        if ceiling.is_low_for(Limits::default()) {
            obstacles.push(format!(
                "{ceiling}: a run that it may have failed is JE; lift the hard limit"
            ));
        }
    }
    let places = [
        (std::env::temp_dir(), "TMPDIR"),
        (engine.builder.cache().root().into(), "JUDGE_CACHE_DIR"),
    ];
    for (folder, variable) in places {
        if sandbox::is_disk_full(&folder) {
            let folder = folder.display();
            obstacles.push(format!(
                "the disk that holds {folder} is full; free some space, or set {variable}"
            ));
        }
    }
    obstacles
}

fn draw_obstacles(screen: &mut Screen, obstacles: &[String]) {
    if !obstacles.is_empty() {
        let rows: Vec<Cells> = obstacles.iter().map(|it| row(BAD, "too low", it)).collect();
        screen.line(BOLD, "This machine").table(&rows);
    }
}

fn examine(engine: &Engine, language: &Language) -> Health {
    let version = match engine.builder.profile(language) {
        Ok(profile) => profile.toolchain.version.clone(),
        Err(cause) => return Health::Missing(cause),
    };
    match engine.runner.self_test(language, Limits::default()) {
        Ok(()) if language.self_test.is_empty() => Health::Untested,
        Ok(()) => Health::Working { version },
        Err(cause) => Health::Broken(cause),
    }
}

fn draw_languages(screen: &mut Screen, findings: &[(&Language, Health)]) {
    let mut rows = Vec::new();
    let mut quotes = Vec::new();
    for (Language { id, name, .. }, health) in findings {
        let (colour, state, detail) = match health {
            Health::Working { version } => (GOOD, "ok", version.clone()),
            Health::Untested => (
                NOTICE,
                "untested",
                format!("give [languages.{id}] a self_test"),
            ),
            Health::Missing(cause) => (NOTICE, "missing", cause.to_string()),
            Health::Broken(cause) => (BAD, "broken", cause.to_string()),
        };
        let (first_line, rest) = detail.split_once('\n').unwrap_or((&detail, ""));
        rows.push(vec![
            (colour, format!("  {state}")),
            (PLAIN, name.clone()),
            (PLAIN, first_line.into()),
        ]);
        if !rest.trim().is_empty() {
            quotes.push((format!("{name} said:"), rest.trim_end().to_owned()));
        }
    }
    screen.line(BOLD, "Languages").table(&rows);
    for (title, text) in quotes {
        screen.quote(&title, &text);
    }
}

fn draw_protections(screen: &mut Screen, machine: &Machine) {
    let protection = &machine.protection;
    let mut of_the_sandbox = vec![
        "no reading or changing files outside scratch and the toolchain",
        "no network or local sockets",
        "no new processes, and no signalling or inspecting others",
    ];
    if protection.namespaces {
        of_the_sandbox.push("a hard cap on scratch space; cases are not even visible");
    }
    let (colour, state) = if protection.confined {
        (GOOD, "in force")
    } else {
        (BAD, "off")
    };
    let limits = "limits on CPU time, wall time, memory and output";
    let mut rows = vec![row(GOOD, "in force", limits)];
    rows.extend(of_the_sandbox.iter().map(|what| row(colour, state, what)));
    for gap in &protection.best_effort {
        rows.push(row(NOTICE, "best effort", &gap.in_words()));
    }
    screen
        .put(BOLD, "Protections")
        .line(PLAIN, format!(" ({})", protection.in_words()))
        .table(&rows);
    if let Some(cause) = &machine.sandbox_failure {
        screen.line(
            NOTICE,
            format!("  {cause}. `grade` will refuse to run without --no-sandbox."),
        );
    }
}

fn row(colour: anstyle::Style, state: &str, what: &str) -> Cells {
    vec![(colour, format!("  {state}")), (PLAIN, what.into())]
}
