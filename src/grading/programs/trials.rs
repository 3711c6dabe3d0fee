//! What the samples tell of a student's programs, where their names do not.

use super::finder::Candidate;
use super::matching::Matching;

impl Matching<'_> {
    /// The programs to try on every problem's samples. A number in a name can mislead too.
    pub fn on_trial(&self) -> Vec<&Candidate> {
        if self.slots.len() == 1 || self.refusal.is_some() {
            return Vec::new();
        }
        let placed = self.slots.iter().flat_map(|slot| &slot.fitting);
        let numbered = placed.filter(|it| self.placed_by_number.contains(&it.source.label));
        self.spare.iter().chain(numbered).collect()
    }

    /// `passed` gives, for each program on trial, the problems whose samples it passes. A spare
    /// one that passes those of a problem that already has a program becomes its rival.
    pub fn by_samples(&mut self, passed: &[Vec<usize>], without_samples: &[usize]) {
        let tried = Vec::from_iter(self.on_trial().into_iter().cloned());
        let spare_count = std::mem::take(&mut self.spare).len();
        let mut misnumbered = Vec::new();
        for (place, (program, passed)) in tried.into_iter().zip(passed).enumerate() {
            let numbered = self.finder.problems.by_number(&program.entry);
            match (numbered.filter(|_| place >= spare_count), &passed[..]) {
                (None, &[problem]) => self.place_by_samples(program, problem),
                (None, _) => self.spare.push(program),
                (Some(own), &[other]) if other != own && !without_samples.contains(&own) => {
                    misnumbered.push((program, own, other));
                }
                (Some(_), _) => {}
            }
        }
        self.renumber(misnumbered);
        self.spare.retain(Candidate::may_be_the_work);
    }

    /// Moves each program from its number's problem to that whose samples it passes, if it is free.
    fn renumber(&mut self, misnumbered: Vec<(Candidate, usize, usize)>) {
        for (program, own, _) in &misnumbered {
            let fitting = &mut self.slots[*own].fitting;
            fitting.retain(|it| it.source.label != program.source.label);
        }
        for (program, own, other) in misnumbered {
            if self.slots[other].is_filled() {
                self.slots[own].fitting.push(program);
            } else {
                self.placed_by_number
                    .retain(|it| *it != program.source.label);
                self.place_by_samples(program, other);
            }
        }
    }

    fn place_by_samples(&mut self, program: Candidate, problem: usize) {
        self.placed_by_samples.push(program.source.label.clone());
        self.slots[problem].fitting.push(program);
    }
}
