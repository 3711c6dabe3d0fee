use super::{Context, Status, flags};
use crate::authoring::{CaseWriter, Workshop};
use crate::engine::Event;
use crate::error::Result;

/// Add distinct cases from the problem's generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge gen primes --count 10 --seed 500")]
pub struct Args {
    problem: String,
    /// How many cases to add
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The first seed to try
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    group: flags::Group,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (console, count) = (&context.console, args.count as usize);
    let (problem, engine) = context.problem(&args.problem, &args.rules)?;
    let mut writer = CaseWriter::new(&problem, &args.group.group)?;
    let workshop = Workshop::open(&engine, &problem, true)?;
    console.progress(&Event::Phase("Generating", count));
    let names = workshop.add_generated(&mut writer, args.seed, count, &|| {
        console.progress(&Event::Step)
    })?;
    console.end_progress();
    console.added(&problem, &args.group.group, &names);
    if names.len() < count {
        console.warn(format!(
            "the generator gave only {} of {count} new inputs before it kept repeating; try another --seed",
            names.len()
        ));
    }
    Ok(Status::failed_if(names.len() < count))
}
