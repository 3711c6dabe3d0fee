//! The command that last graded into a folder, made ready to be repeated.

use super::arguments::{self, Command};
use super::commands::grade::{self, Setting};
use super::context::Context;
use crate::cancel::Cancel;
use crate::engine::Sandboxing;
use crate::error::{IoContext, Result, bail};
use crate::grading::{GradingRequest, Invocation, Reuse};
use crate::problem::Workspace;
use crate::{files, text};
use std::path::{Path, PathBuf};

pub struct LastGrading {
    invocation: Invocation,
    args: Box<grade::Args>,
    /// Its -C.
    workspace: Option<PathBuf>,
}

impl LastGrading {
    /// Makes the folder that it ran in the current one. `out` is absolute.
    pub fn enter(out: &Path, context: &Context) -> Result<Self> {
        let mut invocation = Invocation::read(out)?;
        let again = format!(
            "run `judge grade` on the whole class with --out {}",
            out.display()
        );
        let Some((Command::Grade(mut args), global)) = arguments::recorded(&invocation.arguments)
        else {
            bail!("this judge cannot repeat the command that graded this folder; {again}");
        };
        if args.shard.is_some() {
            bail!(
                "this folder holds one shard; merge the shards, run `judge grade` on the whole class \
                 with the merged folder as --out, and review that"
            );
        }
        // A file must not be able to turn the sandbox off.
        if global.no_sandbox && context.engine_options.sandboxing == Sandboxing::On {
            bail!("this class was graded with --no-sandbox; give `judge review` that flag too");
        }
        let is_in_place = files::resolve(&invocation.folder.join(&args.out))? == out;
        if !is_in_place {
            match moved_course(out, &args) {
                Some(moved) => invocation.folder = moved,
                None => args.out = out.to_owned(),
            }
        }
        for needed in [
            &invocation.folder,
            &invocation.folder.join(&args.submissions),
        ] {
            if !needed.exists() {
                bail!(
                    "the last grading used {}, which is gone; put it back, or {again}",
                    needed.display()
                );
            }
        }
        std::env::set_current_dir(&invocation.folder).at("open", &invocation.folder)?;
        Ok(Self {
            invocation,
            args,
            workspace: global.directory,
        })
    }

    pub fn in_words(&self) -> String {
        let Invocation {
            arguments, folder, ..
        } = &self.invocation;
        text::visible(format!(
            "`judge {}` in {}",
            arguments.join(" "),
            folder.display()
        ))
        .to_string()
    }

    /// Without its --fresh and its report files, which were for that one run.
    pub fn with_request<T>(
        &self,
        context: &Context,
        cancel: &Cancel,
        work: impl FnOnce(&GradingRequest) -> T,
    ) -> Result<T> {
        let setting = Setting::load(Workspace::find(self.workspace.as_deref())?, &self.args)?;
        let mut request = setting.request(context, &self.args)?;
        request.reuse = Reuse::WhatHolds;
        request.invocation = Some(self.invocation.clone());
        request.engine.cancel = cancel.clone();
        Ok(work(&request))
    }
}

/// Where the folder that the command ran in is now, if it was moved or copied with `out` in it.
fn moved_course(out: &Path, args: &grade::Args) -> Option<PathBuf> {
    let below = args.out.strip_prefix(".").unwrap_or(&args.out);
    if below.is_absolute() || args.submissions.is_absolute() || !out.ends_with(below) {
        return None;
    }
    let course = out.ancestors().nth(below.components().count())?;
    course
        .join(&args.submissions)
        .exists()
        .then(|| course.to_owned())
}
