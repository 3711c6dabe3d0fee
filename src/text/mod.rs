//! Decoding what people save, and showing it safely.

mod columns;
mod decode;
mod escape;
mod legacy;
mod paths;
mod wording;
pub mod xml;

pub use columns::*;
pub use decode::*;
pub use escape::*;
pub use legacy::*;
pub use paths::*;
pub use wording::*;
