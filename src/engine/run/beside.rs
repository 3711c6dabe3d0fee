//! At home a script lies beside its data, and many find that by their own path. Here the build is
//! elsewhere and read-only, so such a script is run from a copy in its scratch folder.

use crate::engine::build::Program;
use crate::error::Result;
use crate::files::{self, Links};
use crate::problem::CaseSpec;

/// The ways in which Python and JavaScript learn where they are.
const OWN_PATHS: &[&str] = &[
    "__file__",
    "sys.path[0]",
    "dirname(sys.argv[0])",
    "path(sys.argv[0])",
    "Path(sys.argv[0])",
    "__dirname",
    "__filename",
    "import.meta",
];

/// A name and its content.
type NamedFile = (String, Vec<u8>);

/// Each file of the build. None where the program can stay where it is.
pub fn copy_of(program: &Program, case: &CaseSpec) -> Result<Option<Vec<NamedFile>>> {
    let mut data = Vec::from_iter(case.file_names());
    data.extend(program.data_files().map(|(name, _)| name));
    if data.is_empty() || !asks_where_it_is(program) {
        return Ok(None);
    }
    let mut copy = Vec::new();
    for file in files::walk(&program.folder, Links::List, |name| name.starts_with('.'))? {
        let name = file.name();
        // One would replace the other.
        if case.file_names().any(|it| it == name) {
            return Ok(None);
        }
        copy.push((name, files::read(&file.path, u64::MAX)?));
    }
    Ok(Some(copy))
}

fn asks_where_it_is(program: &Program) -> bool {
    let is_script = program.language().run.contains(&"{dir}/{entry}".into());
    is_script && OWN_PATHS.iter().any(|it| program.own_files().holds(it))
}
