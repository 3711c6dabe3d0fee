//! Writing new cases into a group. An existing case is never overwritten.

use crate::error::{IoContext, Result, bail, error};
use crate::files;
use crate::problem::{CaseLayout, CaseSpec, Problem};
use std::collections::{HashMap, HashSet};
use std::fs;

/// Where new cases go unless another group is named.
pub const EXTRA_GROUP: &str = "extra";

pub struct CaseWriter<'a> {
    problem: &'a Problem,
    pub group: &'a str,
    /// The name of the case that has each input, with its arguments and files.
    inputs: HashMap<blake3::Hash, String>,
    /// In lower case, since the cases may be copied to Windows.
    names: HashSet<String>,
}

impl<'a> CaseWriter<'a> {
    pub fn new(problem: &'a Problem, group: &'a str) -> Result<Self> {
        files::check_name("group", group)?;
        let mut writer = Self {
            problem,
            group,
            inputs: HashMap::new(),
            names: HashSet::new(),
        };
        for case in problem.all_inputs() {
            writer
                .inputs
                .insert(case.question_hash()?, case.name.clone());
            writer.names.insert(case.name.to_lowercase());
        }
        Ok(writer)
    }

    /// The name of the case that already has this one's input, arguments and files.
    pub fn duplicate_of(&self, case: &CaseSpec) -> Result<Option<&String>> {
        Ok(self.inputs.get(&case.question_hash()?))
    }

    /// The number after the highest that names a case of the group.
    pub fn next_number(&self) -> u64 {
        let prefix = format!("{}/", self.group.to_lowercase());
        let in_group = self.names.iter().filter_map(|it| it.strip_prefix(&prefix));
        let highest = in_group.filter_map(|name| name.parse::<u32>().ok()).max();
        u64::from(highest.unwrap_or(0)) + 1
    }

    /// Writes the case under `name`, or the next free number, and returns the case's whole name.
    pub fn write(&mut self, case: &CaseSpec, name: Option<&str>) -> Result<String> {
        if let Some(existing) = self.duplicate_of(case)? {
            bail!("this input is a duplicate of the case {existing}; nothing was added");
        }
        let Some(name) = name else {
            let numbers = (self.next_number()..).map(|number| number.to_string());
            return self.write_first_free(case, numbers);
        };
        files::check_name("case", name)?;
        let group = self.group;
        self.write_if_free(case, name)?
            .ok_or_else(|| error!("the case {group}/{name} already exists; choose another --name"))
    }

    pub fn write_first_free(
        &mut self,
        case: &CaseSpec,
        names: impl Iterator<Item = String>,
    ) -> Result<String> {
        for name in names {
            if let Some(whole_name) = self.write_if_free(case, &name)? {
                return Ok(whole_name);
            }
        }
        bail!("no name is free")
    }

    /// None where the name is taken, if only a moment ago by another judge.
    fn write_if_free(&mut self, case: &CaseSpec, name: &str) -> Result<Option<String>> {
        let name = format!("{}/{name}", self.group);
        if !self.names.insert(name.to_lowercase()) {
            return Ok(None);
        }
        let layout = CaseLayout::of(case, &self.problem.files().root, &name);
        let mut contents = Vec::new();
        for (path, content) in &layout.files {
            contents.push((path, content.read()?));
        }
        let all = Vec::from_iter(contents.iter().map(|(path, bytes)| (*path, &**bytes)));
        if layout.claimed.iter().any(|path| path.exists()) || !files::create_all(&all)? {
            return Ok(None);
        }
        for folder in &layout.empty_folders {
            fs::create_dir_all(folder).at("create", folder)?;
        }
        self.inputs.insert(case.question_hash()?, name.clone());
        Ok(Some(name))
    }
}
