//! Who has no work, and may have a share in somebody else's. They are not simply missing.

use super::index::People;
use super::member::Member;
use super::near::NearMatches;
use super::own_words::OwnWords;
use super::person::Person;
use super::teams::{self, Team, Teams};
use super::words::{self, has_digit, is_student_number, words};
use crate::grading::download::Identity;
use crate::model::Unclear;

/// "And", which no gap parts from the names around it.
const HAN_ANDS: [char; 5] = ['和', '与', '與', '及', '跟'];

/// The works that went to somebody by their names, with no word from the teacher.
#[derive(Default)]
pub struct Credited {
    /// Each with the one person who got it.
    pub to_one: Vec<(Identity, usize)>,
    pub to_teams: Vec<Identity>,
}

pub fn doubt_partners(
    credited: &Credited,
    people: &[Person],
    teams: &Teams,
    members: &mut [Member],
) {
    let alone = People::from_iter(credited.to_one.iter().map(|(_, person)| *person));
    for column in teams.by_column() {
        doubt_teammates(column, &alone, members);
    }
    for team in credited.to_teams.iter().flat_map(|who| teams.of(who)) {
        for &person in &team.below {
            let team = team.name.clone();
            members[person].doubt_if_without_work(Unclear::MayBeInTeam { team });
        }
    }
    let people_without_work = people.iter().enumerate();
    let near = NearMatches::new(people_without_work.filter(|it| members[it.0].contents.is_none()));
    for (who, owner) in credited.to_one.iter().filter(|it| teams::is_typed(&it.0)) {
        for person in named_beside(&who.name, &people[*owner], &near) {
            let teammate = members[*owner].name_with_id();
            members[person].doubt_if_without_work(Unclear::TeammateHasWork { teammate });
        }
    }
}

/// Where half of the teams have work under one member's name, it may be the others' too. Where most
/// have more, the teams are for something else. `alone` have work under their own names.
fn doubt_teammates(teams: &[Team], alone: &People, members: &mut [Member]) {
    let mut with_one = Vec::new();
    let mut with_more = 0;
    for team in teams.iter().map(Team::everyone).filter(|it| it.len() > 1) {
        match Vec::from_iter(&team & alone)[..] {
            [] => {}
            [only] => with_one.push((team, members[only].name_with_id())),
            _ => with_more += 1,
        }
    }
    if with_one.len() < with_more {
        return;
    }
    for (team, teammate) in with_one {
        for person in team {
            let teammate = teammate.clone();
            members[person].doubt_if_without_work(Unclear::TeammateHasWork { teammate });
        }
    }
}

/// Those of whom the label has a part of the name, or the id but for a slip.
fn named_beside(label: &str, owner: &Person, near: &NearMatches) -> People {
    let own = OwnWords::of(owner);
    let mut named = People::new();
    for word in words(label).iter().flat_map(|word| word.split(HAN_ANDS)) {
        if own.hold(word) || words::is_usual_filler(word) || word.chars().count() < 2 {
            continue;
        }
        if !has_digit(word) {
            named.extend(near.with_word(word));
        } else if is_student_number(word) && !has_within_an_id(owner, word) {
            named.extend(near.of_words(&[word.into()]));
        }
    }
    named
}

fn has_within_an_id(person: &Person, word: &str) -> bool {
    let mut ids = person.ids.iter().map(|id| words(id).concat());
    ids.any(|id| id.contains(word.trim_start_matches('0')) || word.contains(&id))
}
