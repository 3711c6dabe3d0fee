//! Joins what was handed in to the roster. A match that could be wrong is left to the teacher.

use super::directory::Directory;
use super::fit::{Fit, fits};
use super::index::People;
use super::label::NamesProblem;
use super::member::{Member, Sender, name_apart};
use super::near::NearMatches;
use super::partners::{Credited, doubt_partners};
use super::placement::{Placement, Placements, Unjoined};
use super::roster::Roster;
use super::teams::Teams;
use crate::error::Result;
use crate::grading::download::{Identity, PlatformId, Work};
use crate::model::{OwnerDoubt, Unplaced};
use crate::text;
use std::cmp::Ordering;
use std::collections::BTreeSet;

/// One work, and whose it seems to be.
struct Claim {
    who: Identity,
    /// The work under its own name.
    author: Member,
    fit: Fit,
    /// The teacher's word, which outranks the fit.
    placement: Option<Placement>,
}

impl Claim {
    fn owners(&self) -> People {
        match &self.placement {
            Some(placement) => placement.owners.clone(),
            None => self.fit.owners(),
        }
    }

    /// None for a team's work, whose number may be the group's.
    fn sender(&self, roster: &Roster) -> Option<Sender> {
        let number = self.who.platform_number()?;
        let candidates = match &self.fit {
            Fit::Sure(person) => People::from([*person]),
            Fit::Doubtful(candidates) => candidates.clone(),
            _ => return None,
        };
        let mut people = candidates.into_iter().map(|it| &roster.people[it]);
        let person = people.find(|it| it.platform_id.as_deref() == Some(number))?;
        Some(Sender {
            number: number.into(),
            roster_row: person.row,
        })
    }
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
    let people = roster.people.iter();
    let mut members = Vec::from_iter(people.map(|person| Member::listed(person, roster.kind)));
    let class = Vec::from_iter(works.iter().map(|work| work.who.clone()));
    let teams = Teams::new(&roster.people, &class);
    let fits = fits(&class, roster, &teams, names_problem);
    let mut claims = claims(works, fits, &members, placements)?;
    doubt_second_accounts(&mut claims, members.len());
    if !has_participants_numbers(&claims, &teams) {
        // Moodle would take a participant's number for a group's.
        for member in &mut members {
            member.student.moodle_id = None;
        }
    }

    let mut unplaced = Vec::new();
    let mut credited = Credited::default();
    for mut claim in claims {
        claim.author.senders = Vec::from_iter(claim.sender(roster));
        match (&claim.placement, &claim.fit) {
            (None, Fit::Sure(person)) => credited.to_one.push((claim.who.clone(), *person)),
            (None, Fit::Team(_)) => credited.to_teams.push(claim.who.clone()),
            _ => {}
        }
        for &former in claim.fit.owners().difference(&claim.owners()) {
            members[former].student.lost_work = true;
        }
        if claim.owners().is_empty() {
            unplaced.push(claim);
        } else {
            give(claim, &mut members);
        }
    }
    doubt_partners(&credited, &roster.people, &teams, &mut members);
    leave_to_teacher(unplaced, roster, &mut members);
    Ok(members)
}

fn claims(
    works: Vec<Work>,
    fits: Vec<Fit>,
    people: &[Member],
    placements: &dyn Placements,
) -> Result<Vec<Claim>> {
    let mut works_of = vec![Vec::new(); people.len()];
    for (work, fit) in fits.iter().enumerate() {
        for person in fit.owners() {
            works_of[person].push(work);
        }
    }
    let class = Vec::from_iter(works.iter().map(|work| work.who.clone()));
    let authors = Vec::from_iter(works.into_iter().map(Member::unlisted));
    let placements = placements.place(&Unjoined {
        works: Directory::new(&authors),
        people: Directory::new(people),
        works_of,
    })?;
    let parts = class.into_iter().zip(authors).zip(fits).zip(placements);
    let claims = parts.map(|(((who, author), fit), placement)| Claim {
        who,
        author,
        fit,
        placement,
    });
    Ok(claims.collect())
}

/// Two accounts on a platform are two people, even where the roster has only one of that name.
fn doubt_second_accounts(claims: &mut [Claim], people: usize) {
    let mut accounts: Vec<BTreeSet<String>> = vec![BTreeSet::new(); people];
    for claim in claims.iter() {
        for person in claim.owners() {
            accounts[person].extend(claim.who.platform_number().map(String::from));
        }
    }
    for claim in claims {
        let owners = claim.fit.owners();
        if owners.iter().any(|&person| accounts[person].len() > 1) {
            claim.fit = Fit::Doubtful(owners);
        }
    }
}

/// Whether Moodle takes feedback files by the numbers in its worksheet.
fn has_participants_numbers(claims: &[Claim], teams: &Teams) -> bool {
    let from_moodle = claims.iter().filter(|it| is_from_moodle(&it.who));
    let fits = Vec::from_iter(from_moodle.map(|claim| &claim.fit));
    if fits.is_empty() {
        return teams.is_empty();
    }
    fits.iter().any(|fit| matches!(fit, Fit::Sure(_)))
        && !fits.iter().any(|fit| matches!(fit, Fit::Team(_)))
}

fn is_from_moodle(who: &Identity) -> bool {
    who.is_default_team || matches!(who.platform_id, Some(PlatformId::Moodle(_)))
}

fn give(claim: Claim, members: &mut [Member]) {
    let owners = claim.owners();
    let Claim {
        who, mut author, ..
    } = claim;
    match (claim.placement, &claim.fit) {
        (Some(placement), _) => author.placed_by = placement.entries,
        (None, Fit::StandsForGroup(_)) => {
            let handed_in_as = who.name.clone();
            author.doubt(OwnerDoubt::StandsForGroup { handed_in_as });
        }
        (None, Fit::Team(_)) if who.is_default_team && owners.len() > 1 => {
            let name = who.name.clone();
            author.doubt(OwnerDoubt::DefaultTeam { name });
        }
        (None, _) => {}
    }
    let is_shared = owners.len() > 1 || matches!(claim.fit, Fit::Team(_));
    for owner in owners {
        if is_shared {
            members[owner].share(&author);
        } else {
            members[owner].receive(&author);
        }
    }
}

/// Has each work graded under its own name, and keeps its candidates from counting as missing.
fn leave_to_teacher(claims: Vec<Claim>, roster: &Roster, members: &mut Vec<Member>) {
    if claims.is_empty() {
        return;
    }
    let people = roster.people.iter().enumerate();
    let near = NearMatches::new(people.filter(|(place, _)| members[*place].contents.is_none()));
    for claim in claims {
        let mut author = claim.author;
        match (claim.placement, claim.fit) {
            (Some(placement), _) => author.placed_by = placement.entries,
            (None, Fit::Doubtful(candidates)) if !candidates.is_empty() => {
                for &candidate in &candidates {
                    members[candidate].may_own(&author);
                }
                let names = names_of(candidates, members);
                author.student.question = Some(Unplaced::CouldBe(names));
            }
            (None, _) => {
                let names = names_of(near.of(&claim.who), members);
                author.student.question = Some(if names.is_empty() {
                    Unplaced::NotOnRoster
                } else {
                    Unplaced::Resembles(names)
                });
            }
        }
        members.push(author);
    }
}

fn names_of(people: impl IntoIterator<Item = usize>, members: &[Member]) -> Vec<String> {
    let people = people.into_iter();
    people.map(|it| members[it].name_with_id()).collect()
}
