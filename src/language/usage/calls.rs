//! Which of a program's functions call which.

use super::Entrance;
use super::resolve::Target;
use super::survey::{Mention, Role, Spot, Survey};
use crate::language::c_outline::MAIN_NAMES;
use crate::model::Uncertainty;

#[derive(Clone, Copy)]
struct Call {
    callee: usize,
    spot: Spot,
    /// False where it may go elsewhere, or the function is only handed on.
    is_sure: bool,
}

/// Its nodes are the survey's functions, and two more that [`Self::new`] explains.
pub struct CallGraph {
    /// Those that each node makes.
    calls: Vec<Vec<Call>>,
    roots: Vec<usize>,
    /// Beside a driver, code outside every function runs, but is not what is judged.
    doubtful_root: usize,
}

impl CallGraph {
    pub fn new(survey: &Survey, targets: &[Target], entrance: Entrance) -> Self {
        // All code outside functions, and whichever function a variable holds.
        let (top_level, any_held) = (survey.functions.len(), survey.functions.len() + 1);
        let mut calls = vec![Vec::new(); any_held + 1];
        for (mention, target) in survey.mentions.iter().zip(targets) {
            let caller = mention.within.unwrap_or(top_level);
            calls[caller].extend(calls_by(mention, target));
            if mention.role == Role::Value {
                calls[any_held].extend(calls_by(mention, target));
            }
            if target.is_indirect {
                calls[caller].push(Call {
                    callee: any_held,
                    spot: mention.spot,
                    is_sure: false,
                });
            }
        }
        let mut roots = Vec::new();
        for (place, function) in survey.functions.iter().enumerate() {
            let is_entered = match entrance {
                Entrance::Main => !survey.is_script() && MAIN_NAMES.contains(&&*function.name),
                Entrance::Names(names) => names.contains(&function.name),
            };
            roots.extend((is_entered || function.is_called_unnamed).then_some(place));
        }
        roots.extend(matches!(entrance, Entrance::Main).then_some(top_level));
        Self {
            calls,
            roots,
            doubtful_root: top_level,
        }
    }

    /// For each function, whether a run can get to it.
    pub fn reached(&self) -> Vec<bool> {
        self.reached_from(self.roots.clone())
    }

    /// A call within a cycle that a run can get to.
    pub fn cycle(&self) -> Option<(Spot, Option<Uncertainty>)> {
        if let Some(spot) = self.cycle_among(self.reached(), |call| call.is_sure) {
            return Some((spot, None));
        }
        let roots = [&self.roots[..], &[self.doubtful_root]].concat();
        let spot = self.cycle_among(self.reached_from(roots), |_| true)?;
        Some((spot, Some(Uncertainty::UnknownCallee)))
    }

    fn reached_from(&self, mut waiting: Vec<usize>) -> Vec<bool> {
        let mut reached = vec![false; self.calls.len()];
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut reached[node], true) {
                waiting.extend(self.calls[node].iter().map(|call| call.callee));
            }
        }
        reached
    }

    /// Depth first, with a stack of its own, since a chain of calls may be long.
    fn cycle_among(&self, mut is_open: Vec<bool>, counts: fn(&Call) -> bool) -> Option<Spot> {
        let mut is_on_path = vec![false; self.calls.len()];
        for start in 0..self.calls.len() {
            let mut path =
                Vec::from_iter(is_open[start].then(|| (start, self.calls[start].iter())));
            while let Some((node, calls)) = path.last_mut() {
                (is_open[*node], is_on_path[*node]) = (false, true);
                match calls.find(|call| counts(call)) {
                    Some(call) if is_on_path[call.callee] => return Some(call.spot),
                    Some(call) if is_open[call.callee] => {
                        path.push((call.callee, self.calls[call.callee].iter()));
                    }
                    Some(_) => {}
                    None => {
                        is_on_path[*node] = false;
                        path.pop();
                    }
                }
            }
        }
        None
    }
}

fn calls_by(mention: &Mention, target: &Target) -> impl Iterator<Item = Call> {
    let is_sure = matches!(mention.role, Role::Call(_))
        && target.functions.len() == 1
        && target.library_paths.is_empty();
    target.functions.iter().map(move |callee| Call {
        callee: *callee,
        spot: mention.spot,
        is_sure,
    })
}
