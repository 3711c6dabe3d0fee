//! New cases: typed, generated or found. An existing case is never overwritten.

use super::{Trial, Workshop};
use crate::error::{Error, IoContext, Result, bail, error};
use crate::language::Source;
use crate::model::MIB;
use crate::problem::{CaseEncoding, Problem};
use crate::report::words::InWords;
use crate::{files, text};
use std::collections::{HashMap, HashSet};

pub const EXTRA_GROUP: &str = "extra";
const RECORD: &str = "generated.txt";
/// After this many seeds in a row with nothing new, a generator is taken to have no more.
const MAX_REPEATS: usize = 500;

pub struct CaseWriter<'a> {
    problem: &'a Problem,
    group: &'a str,
    inputs: HashMap<blake3::Hash, String>,
    /// In lower case, since the cases may be copied to Windows.
    names: HashSet<String>,
}

impl<'a> CaseWriter<'a> {
    pub fn new(problem: &'a Problem, group: &'a str) -> Result<Self> {
        files::check_name("group", group)?;
        let cases = || problem.cases.paired.iter().chain(&problem.cases.unanswered);
        let hashed = cases().map(|case| {
            Ok((
                blake3::hash(&problem.settings.case_encoding.read(&case.input)?),
                case.name.clone(),
            ))
        });
        Ok(Self {
            problem,
            group,
            inputs: hashed.collect::<Result<_>>()?,
            names: cases().map(|case| case.name.to_lowercase()).collect(),
        })
    }

    pub fn duplicate_of(&self, input: &[u8]) -> Option<&String> {
        self.inputs.get(&blake3::hash(input))
    }

    /// Writes the pair under `name`, or the next free number, and returns the case's whole name.
    pub fn write(&mut self, trial: &Trial, name: Option<&str>) -> Result<String> {
        if let Some(twin) = self.duplicate_of(&trial.input) {
            bail!("this input is a duplicate of the case {twin}; nothing was added");
        }
        let Some(name) = name else {
            let prefix = format!("{}/", self.group.to_lowercase());
            let last = self
                .names
                .iter()
                .filter_map(|name| name.strip_prefix(&prefix)?.parse::<u32>().ok())
                .max()
                .unwrap_or(0);
            return self.write_first_free(
                trial,
                (u64::from(last) + 1..).map(|number| number.to_string()),
            );
        };
        files::check_name("case", name)?;
        self.claim(trial, name)?.ok_or_else(|| {
            error!(
                "the case {}/{name} already exists; choose another --name",
                self.group
            )
        })
    }

    fn write_first_free(
        &mut self,
        trial: &Trial,
        mut names: impl Iterator<Item = String>,
    ) -> Result<String> {
        names
            .find_map(|name| self.claim(trial, &name).transpose())
            .unwrap_or_else(|| Err(error!("no name is free")))
    }

    /// None where the name is taken, if only a moment ago by another judge.
    fn claim(&mut self, trial: &Trial, name: &str) -> Result<Option<String>> {
        let name = format!("{}/{name}", self.group);
        let [input, answer] = ["in", "out"]
            .map(|extension| self.problem.cases.root.join(format!("{name}.{extension}")));
        if !self.names.insert(name.to_lowercase())
            || !files::create_all(&[(&input, &trial.input), (&answer, &trial.answer)])?
        {
            return Ok(None);
        }
        self.inputs.insert(blake3::hash(&trial.input), name.clone());
        Ok(Some(name))
    }
}

impl Workshop<'_> {
    /// The case that a typed input makes. With `expected`, the reference must agree with it.
    pub fn typed_trial(&self, mut input: Vec<u8>, expected: Option<Vec<u8>>) -> Result<Trial> {
        if let Some(objection) = self.objection(&input)? {
            // Pasted text picks up blanks at its edges. They go only where the validator minds them.
            let lines: Vec<&[u8]> = input
                .trim_ascii()
                .split(|byte| *byte == b'\n')
                .map(<[u8]>::trim_ascii_end)
                .collect();
            input = [lines.join(&b'\n'), vec![b'\n']].concat();
            if self.problem.settings.case_encoding == CaseEncoding::Raw
                || self.objection(&input)?.is_some()
            {
                bail!("the input is not valid: {objection}");
            }
        }
        let Some(answer) = expected else {
            return Ok(Trial {
                answer: self.attempt_answer(&input)?.map_err(Error)?,
                input,
            });
        };
        let trial = Trial { input, answer };
        match self
            .reference
            .as_ref()
            .map(|reference| self.failure(reference, &trial))
            .transpose()?
            .flatten()
        {
            Some(failure) => bail!(
                "the reference does not give the --expect answer ({}): {}",
                failure.verdict,
                failure.fault.in_words()
            ),
            None => Ok(trial),
        }
    }

    /// Adds up to `count` cases that the problem does not have yet. A bad seed adds none.
    pub fn add_generated(
        &self,
        writer: &mut CaseWriter,
        first_seed: u64,
        count: usize,
        step: &dyn Fn(),
    ) -> Result<Vec<String>> {
        let generate = |seed| self.generate(seed).map(|trial| (seed, trial));
        let fresh = self.engine.in_order(
            first_seed..=u64::MAX,
            generate,
            Result::is_err,
            |generated| {
                let (mut fresh, mut seen, mut repeats) = (Vec::new(), HashSet::new(), 0);
                while fresh.len() < count && repeats < MAX_REPEATS {
                    let Some((seed, trial)) = generated.next().transpose()? else {
                        break;
                    };
                    repeats += 1;
                    if writer.duplicate_of(&trial.input).is_none()
                        && seen.insert(blake3::hash(&trial.input))
                    {
                        step();
                        fresh.push((seed, trial));
                        repeats = 0;
                    }
                }
                Ok(fresh)
            },
        )?;
        self.save_generated(writer, fresh.iter().map(|(seed, trial)| (*seed, trial)))
    }

    /// Writes each trial as `seed-N`, and records in the problem's folder what made it.
    pub fn save_generated<'t>(
        &self,
        writer: &mut CaseWriter,
        trials: impl Iterator<Item = (u64, &'t Trial)>,
    ) -> Result<Vec<String>> {
        let (Some(generator), Some(folder)) = (&self.problem.generator, &self.problem.folder)
        else {
            return Err(self.problem.lacks("generator"));
        };
        let source = Source::load(generator, &self.engine.languages)?;
        let version = crate::engine::digest(
            &source
                .files
                .iter()
                .map(|file| file.readable().text)
                .collect::<Vec<_>>(),
        );
        let (mut names, mut lines) = (Vec::new(), String::new());
        for (seed, trial) in trials {
            let candidates = (1..).map(|copy| {
                if copy == 1 {
                    format!("seed-{seed}")
                } else {
                    format!("seed-{seed}-{copy}")
                }
            });
            let name = writer.write_first_free(trial, candidates)?;
            let command = format!(
                "judge gen {} --count 1 --seed {seed} --group {}",
                self.problem.id, writer.group
            );
            lines += &format!(
                "{name}: {command}  # {} at version {}\n",
                text::visible(files::name_of(generator)),
                &version[..8]
            );
            names.push(name);
        }
        if !names.is_empty() {
            let record = folder.join(RECORD);
            let earlier = if record.try_exists().at("read", &record)? {
                files::read(&record, 256 * MIB)?
            } else {
                Vec::new()
            };
            files::write(&record, &[earlier, lines.into_bytes()].concat())?;
        }
        Ok(names)
    }
}
