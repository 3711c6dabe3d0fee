use super::{Context, Status};
use crate::engine::Engine;
use crate::error::Result;
use crate::language::Language;
use crate::model::{Limits, Protection};
use crate::report::style::{BAD, BOLD, GOOD, NOTICE, PLAIN, Screen};
use crate::report::words::InWords;
use anstyle::Style;

/// Say which protections are in force here, and test each language
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge doctor")]
pub struct Args {}

pub fn run(context: &Context, _: &Args) -> Result<Status> {
    let workspace = context.workspace()?;
    let engine = context.bare_engine(&workspace, &[], Vec::new())?;
    context
        .console
        .show(|screen| protections(screen, engine.protection(), engine.lapse()));
    let languages: Vec<_> = workspace.languages.iter().collect();
    let findings = engine.map(&languages, |language| examine(&engine, language));
    context.console.show(|screen| {
        let row = |(language, (style, state, detail)): (&&std::sync::Arc<Language>, &Finding)| {
            let first_line = detail.lines().next().unwrap_or_default();
            vec![
                (*style, format!("  {state}")),
                (PLAIN, language.name.clone()),
                (PLAIN, first_line.into()),
            ]
        };
        screen
            .line(BOLD, "Languages")
            .table(&languages.iter().zip(&findings).map(row).collect::<Vec<_>>());
        for (language, (_, _, detail)) in languages.iter().zip(&findings) {
            if let Some((_, rest)) = detail.trim_end().split_once('\n') {
                screen.quote(&format!("{} said:", language.name), rest);
            }
        }
    });
    Ok(Status::failed_if(
        engine.lapse().is_some() || findings.iter().any(|(style, _, _)| *style == BAD),
    ))
}

type Finding = (Style, &'static str, String);

fn examine(engine: &Engine, language: &Language) -> Finding {
    let toolchain = match engine.toolchain(language) {
        Ok(toolchain) => toolchain,
        Err(cause) => return (NOTICE, "missing", cause.to_string()),
    };
    match engine.self_test(language, Limits::default()) {
        Ok(()) if language.self_test.is_empty() => (
            NOTICE,
            "untested",
            format!("give [languages.{}] a self_test", language.id),
        ),
        Ok(()) => (GOOD, "ok", toolchain.version.clone()),
        Err(cause) => (BAD, "broken", cause.to_string()),
    }
}

fn protections(screen: &mut Screen, protection: &Protection, lapse: Option<&str>) {
    let confined = if protection.confined {
        (GOOD, "  in force")
    } else {
        (BAD, "  off")
    };
    let gaps = crate::report::words::each_in_words(&protection.best_effort);
    let mut rows = vec![
        (
            (GOOD, "  in force"),
            "limits on CPU time, wall time, memory and output",
        ),
        (
            confined,
            "no reading or changing files outside scratch and the toolchain",
        ),
        (confined, "no network or local sockets"),
        (
            confined,
            "no new processes, and no signalling or inspecting others",
        ),
    ];
    rows.extend(protection.namespaces.then_some((
        confined,
        "a hard cap on scratch space; cases are not even visible",
    )));
    rows.extend(
        gaps.iter()
            .map(|gap| ((NOTICE, "  best effort"), gap.as_str())),
    );
    let rows: Vec<_> = rows
        .into_iter()
        .map(|((style, state), what)| vec![(style, state.into()), (PLAIN, what.into())])
        .collect();
    screen
        .put(BOLD, "Protections")
        .line(PLAIN, format!(" ({})", protection.in_words()))
        .table(&rows);
    if let Some(cause) = lapse {
        screen.line(
            NOTICE,
            format!("  {cause}. `grade` will refuse to run without --no-sandbox."),
        );
    }
}
