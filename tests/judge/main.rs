//! The `judge` binary, used as people and scripts use it.

mod cases;
mod config;
mod confinement;
mod languages;
mod limits;
mod output;
mod shipped;
mod support;
