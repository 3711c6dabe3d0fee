//! The `judge` binary, used as people and scripts use it.

mod authoring;
mod baselines;
mod builds;
mod cases;
mod causes;
mod checkers;
mod config;
mod confinement;
mod grading;
mod headers;
mod imports;
mod install;
mod intake;
mod languages;
mod limits;
mod output;
mod page;
mod regressions;
mod scratch;
mod shards;
mod shipped;
mod snapshots;
mod steady;
mod stored;
mod support;
