//! How a case wants a program to end.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ExpectedExit {
    Code(u8),
    /// Any code but 0.
    NonZero,
}

impl ExpectedExit {
    pub const SUCCESS: Self = Self::Code(0);
    /// How a setter writes `NonZero`.
    pub const NON_ZERO: &str = "nonzero";

    pub fn is_failure(self) -> bool {
        self != Self::SUCCESS
    }

    pub fn allows(self, code: i32) -> bool {
        match self {
            Self::Code(expected) => code == i32::from(expected),
            Self::NonZero => code != 0,
        }
    }
}

impl FromStr for ExpectedExit {
    type Err = &'static str;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        if written == Self::NON_ZERO {
            return Ok(Self::NonZero);
        }
        let code = written.parse().map(Self::Code);
        code.or(Err("give a number from 0 to 255, or `nonzero`"))
    }
}
