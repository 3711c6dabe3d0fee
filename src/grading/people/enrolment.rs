//! Joins what was handed in to the roster. A match that could be wrong is left to the teacher.

use super::index::{Fit, NamesProblem, People, RosterIndex};
use super::member::{Member, name_apart};
use super::roster::Roster;
use crate::error::Result;
use crate::grading::download::{Identity, Work};
use crate::model::{Unclear, Unplaced};
use crate::text;
use std::cmp::Ordering;

/// The teacher's word on whose work something is. It outranks anything that a name suggests.
pub trait Placements {
    /// The place in `members` of whoever was given the work that goes by one of `labels`.
    fn owner(&self, labels: &[&str], members: &[Member]) -> Result<Option<usize>>;
}

/// Whose a work seems to be, before the other works are considered.
enum Ownership {
    /// The teacher gave it to this member.
    Decided(usize),
    /// Only its name tells.
    Inferred(Fit),
}

/// The roster in its order, then everyone else by name.
pub fn enrol(
    mut works: Vec<Work>,
    roster: Option<&Roster>,
    placements: &dyn Placements,
    names_problem: NamesProblem,
) -> Result<Vec<Member>> {
    works.sort_by(|a, b| by_name(&a.who, &b.who));
    let mut members = match roster {
        Some(roster) => join(works, roster, placements, names_problem)?,
        None => works.into_iter().map(Member::unlisted).collect(),
    };
    name_apart(&mut members);
    Ok(members)
}

fn by_name(a: &Identity, b: &Identity) -> Ordering {
    text::natural(&a.name, &b.name).then_with(|| text::natural(&a.key(), &b.key()))
}

fn join(
    works: Vec<Work>,
    roster: &Roster,
    placements: &dyn Placements,
    names_problem: NamesProblem,
) -> Result<Vec<Member>> {
    let index = RosterIndex::new(roster, names_problem);
    let mut members: Vec<Member> = roster
        .people
        .iter()
        .map(|person| Member::listed(person, roster.kind))
        .collect();
    let mut owners = Vec::new();
    for work in &works {
        owners.push(match placements.owner(&labels(&work.who), &members)? {
            Some(member) => Ownership::Decided(member),
            None => Ownership::Inferred(index.fit(&work.who)),
        });
    }
    let accounts = count_accounts(&works, &owners, members.len());
    for (work, owner) in works.into_iter().zip(owners) {
        match owner {
            // Two accounts on a platform are two people, even where the roster has only one of
            // that name.
            Ownership::Inferred(Fit::Sure(member)) if accounts[member] > 1 => {
                leave_to_teacher(work, &People::from([member]), &mut members);
            }
            Ownership::Decided(member) | Ownership::Inferred(Fit::Sure(member)) => {
                members[member].receive(work);
            }
            Ownership::Inferred(Fit::Doubtful(candidates)) => {
                leave_to_teacher(work, &candidates, &mut members);
            }
        }
    }
    Ok(members)
}

/// What the teacher may call a work by.
fn labels(who: &Identity) -> Vec<&str> {
    let labels = [who.platform_number(), who.id.as_deref(), Some(&who.name)];
    labels.into_iter().flatten().collect()
}

/// For each member, how many accounts on a platform handed in work that seems to be theirs.
fn count_accounts(works: &[Work], owners: &[Ownership], member_count: usize) -> Vec<usize> {
    let mut accounts = vec![0; member_count];
    for (work, owner) in works.iter().zip(owners) {
        if let Ownership::Decided(member) | Ownership::Inferred(Fit::Sure(member)) = owner
            && work.who.platform_id.is_some()
        {
            accounts[*member] += 1;
        }
    }
    accounts
}

/// Has the work graded under its own name, and keeps its candidates from counting as missing.
fn leave_to_teacher(work: Work, candidates: &People, members: &mut Vec<Member>) {
    let mut newcomer = Member::unlisted(work);
    let mut names = Vec::new();
    for &candidate in candidates {
        names.push(members[candidate].name_with_id());
        members[candidate].doubt = Some(Unclear::MayOwnOtherWork {
            handed_in_as: newcomer.name_with_id(),
        });
    }
    newcomer.student.question = Some(if names.is_empty() {
        Unplaced::NotOnRoster
    } else {
        Unplaced::CouldBe(names)
    });
    members.push(newcomer);
}
