//! Languages as data, and how a submission's files become something to compile.

mod c_outline;
mod decoding;
mod definition;
mod include;
mod include_graph;
mod java;
mod languages;
mod modules;
mod names;
mod nearby;
mod outline;
mod placeholders;
mod query;
mod source;
mod staging;
mod symbols;
mod syntax;
mod toolchain;
mod tree;
mod version_flags;
mod wrappers;

pub use c_outline::{Definitions, is_main};
pub use definition::{Language, LanguageKeys, SourceLayout};
pub use include::Include;
pub use languages::Languages;
pub use modules::missing_module;
pub use names::{is_auxiliary, is_package_file, without_txt};
pub use placeholders::fill;
pub use source::{Source, SourceFile};
pub use staging::{SUPPORT_PREFIX, Staged, StagedFile};
pub use symbols::Symbols;
pub use syntax::{Syntax, tokens};
pub use toolchain::Toolchain;
pub use tree::{Grammar, Node, Tree};
