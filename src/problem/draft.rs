//! A problem that is being put together out of sight, and appears whole or not at all.

use super::{Cases, Problem, Workspace, manifest};
use crate::error::{IoContext, Result, bail};
use crate::files;
use std::fs;
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;

pub struct Draft<'a> {
    workspace: &'a Workspace,
    id: String,
    /// Holds `problems/ID` and `cases/ID`.
    folder: TempDir,
}

const PARTS: [&str; 2] = ["cases", "problems"];

impl<'a> Draft<'a> {
    pub fn new(workspace: &'a Workspace, id: &str) -> Result<Self> {
        files::check_name("problem", id)?;
        let root = workspace.root()?.join(".");
        if let Some(taken) = PARTS
            .map(|part| root.join(part).join(id))
            .iter()
            .find(|path| path.symlink_metadata().is_ok())
        {
            bail!(
                "{} already exists; choose another id, or remove it first",
                taken.display()
            );
        }
        let folder = tempfile::Builder::new()
            .prefix(files::DRAFT_PREFIX)
            .tempdir_in(&root)
            .at("write to", &root)?;
        Ok(Self {
            workspace,
            id: id.into(),
            folder,
        })
    }

    fn part(&self, part: &str) -> PathBuf {
        self.folder.path().join(part).join(&self.id)
    }

    fn add(&self, part: &str, name: &str, content: &[u8]) -> Result<()> {
        if !Path::new(name)
            .components()
            .all(|step| matches!(step, Component::Normal(_)))
        {
            bail!("the name {name} leads outside the problem");
        }
        if !files::create_all(&[(&self.part(part).join(name), content)])? {
            bail!(
                "two files would both be {part}/{}/{name}; rename one",
                self.id
            );
        }
        Ok(())
    }

    pub fn add_file(&self, name: &str, content: &[u8]) -> Result<()> {
        self.add("problems", name, content)
    }

    pub fn add_case(&self, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<()> {
        self.add("cases", &format!("{name}.in"), input)?;
        answer.map_or(Ok(()), |answer| {
            self.add("cases", &format!("{name}.out"), answer)
        })
    }

    pub fn set_manifest(&self, text: &str) -> Result<()> {
        files::write(
            &self.part("problems").join(manifest::FILE_NAME),
            text.as_bytes(),
        )
    }

    /// The problem as it stands, read like any other.
    pub fn problem(&self) -> Result<Problem> {
        let cases = Cases::discover(&self.part("cases"))?;
        manifest::load(
            &self.part("problems"),
            cases,
            self.workspace.defaults.clone(),
            &self.workspace.languages,
        )
    }

    /// The cases go first, so that the problem is never seen without them.
    pub fn install(self) -> Result<()> {
        self.problem()?.cases.check()?;
        let root = self.workspace.root()?;
        let [cases, problem] = PARTS.map(|part| (self.part(part), root.join(part).join(&self.id)));
        let put = |(from, to): &(PathBuf, PathBuf)| {
            fs::create_dir_all(files::parent(to))
                .and_then(|()| fs::rename(from, to))
                .at("create", to)
        };
        put(&cases)?;
        put(&problem).inspect_err(|_| _ = fs::rename(&cases.1, &cases.0))
    }
}
