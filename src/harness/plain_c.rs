//! C in a file called `.cpp`, which is how Dev-C++ and Visual Studio name a new one. Where the
//! teacher's code is only in C, it is taken for what it is.

use crate::language::{Include, Language, Languages, Source, SourceFile};
use crate::text;

/// With each `.cpp` called `.c`. None if there is no such file, or one is really C++.
pub fn renamed_to_c(source: &Source, c: &Language, languages: &Languages) -> Option<Source> {
    let mut renamed = source.clone();
    for file in &mut renamed.files {
        if languages.of(&file.name).is_none_or(|it| it.id != "cpp") {
            continue;
        }
        let name = format!("{}.c", text::split_extension(&file.name).0);
        if !is_c(file, c) || source.files.iter().any(|it| it.name == name) {
            return None;
        }
        file.name = name;
    }
    (renamed != *source).then_some(renamed)
}

fn is_c(file: &SourceFile, c: &Language) -> bool {
    let code = file.readable().text;
    let includes = Include::all_in(&code, c.syntax);
    includes.iter().all(|it| it.path.contains('.'))
        && !c.syntax.mask(&code).contains("namespace ")
        && c.parse(&code).is_some_and(|tree| !tree.has_errors())
}
