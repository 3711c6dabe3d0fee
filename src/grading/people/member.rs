//! A member of the class being graded, and what they are called.

use super::person::Person;
use crate::grading::download::{Contents, PlatformId, Work};
use crate::grading::gradebook::RosterKind;
use crate::model::{Note, OwnerDoubt, Student, Unclear};
use crate::stored::digest;
use crate::text;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Someone on the roster, or the unknown author of work that went to nobody on it.
#[derive(Default)]
pub struct Member {
    pub student: Student,
    /// Every name and id by which an override may call this student.
    pub aliases: Vec<String>,
    /// None for someone who handed in nothing.
    pub contents: Option<Contents>,
    /// A digest of each work that went into that.
    pub works: Vec<String>,
    /// Those on the roster from whose accounts on the platform that work came.
    pub senders: Vec<Sender>,
    /// The name of the work that they share with others.
    pub team: Option<String>,
    /// Why a problem without a program may have been handed in after all.
    pub if_missing: Option<Unclear>,
    /// What holds for each of their programs.
    pub owner_doubts: Vec<OwnerDoubt>,
    /// The overrides that gave them work, by their places in the file.
    pub placed_by: Vec<usize>,
}

#[derive(Clone)]
pub struct Sender {
    /// The platform's, as the names in the download have it.
    pub number: String,
    pub roster_row: usize,
}

impl Member {
    /// Someone on the roster, as yet without work.
    pub(super) fn listed(person: &Person, kind: RosterKind) -> Self {
        let id = shown_id(person).cloned();
        let name = if person.name.is_empty() {
            id.clone().unwrap_or_default()
        } else {
            person.name.clone()
        };
        let moodle_id = match kind {
            RosterKind::Moodle => person.platform_id.clone(),
            _ => None,
        };
        let ids = person.ids.iter().chain(&person.platform_id);
        Self {
            student: Student {
                name,
                id,
                moodle_id,
                roster_row: Some(person.row),
                ..Student::default()
            },
            aliases: ids.chain([&person.name]).cloned().collect(),
            ..Self::default()
        }
    }

    /// Someone who is known only by what the download calls them.
    pub(super) fn unlisted(Work { who, contents }: Work) -> Self {
        let works = vec![digest_of(&who.name, &contents)];
        let id = who.id.as_deref().or(who.platform_number());
        let id = id.map(String::from);
        let moodle_id = match who.platform_id {
            Some(PlatformId::Moodle(number)) => Some(number),
            _ => None,
        };
        let mut owner_doubts = Vec::new();
        if !who.other_names.is_empty() {
            let names = [vec![who.name.clone()], who.other_names].concat();
            owner_doubts.push(OwnerDoubt::SeveralNames { names });
        }
        Self {
            aliases: id.iter().chain([&who.name]).cloned().collect(),
            student: Student {
                name: who.name,
                id,
                moodle_id,
                ..Student::default()
            },
            works,
            contents: Some(contents),
            owner_doubts,
            ..Self::default()
        }
    }

    /// Gives this member the work, and the names that it was handed in under.
    pub(super) fn receive(&mut self, work: &Self) {
        self.aliases.extend_from_slice(&work.aliases);
        self.take(work);
    }

    /// Gives this member work that others get too.
    pub(super) fn share(&mut self, work: &Self) {
        self.team = Some(work.student.name.clone());
        if self.student.moodle_id.is_none() && work.student.moodle_id.is_some() {
            self.student.moodle_team = self.team.clone();
        }
        self.take(work);
    }

    fn take(&mut self, work: &Self) {
        if self.student.moodle_id.is_none() {
            self.student.moodle_id = work.student.moodle_id.clone();
        }
        self.owner_doubts.extend_from_slice(&work.owner_doubts);
        self.works.extend_from_slice(&work.works);
        self.senders.extend_from_slice(&work.senders);
        self.placed_by.extend_from_slice(&work.placed_by);
        let contents = self.contents.get_or_insert_default();
        contents.absorb(work.contents.clone().unwrap_or_default());
    }

    /// Notes that work which went to nobody could be this member's. One such work is enough to
    /// name, since each is on the teacher's list itself.
    pub(super) fn may_own(&mut self, work: &Self) {
        if matches!(self.if_missing, Some(Unclear::MayOwnOtherWork { .. })) {
            return;
        }
        let handed_in_as = work.name_with_id();
        self.doubt(OwnerDoubt::MayOwnMore {
            handed_in_as: handed_in_as.clone(),
        });
        self.if_missing = Some(Unclear::MayOwnOtherWork { handed_in_as });
    }

    pub(super) fn doubt_if_without_work(&mut self, cause: Unclear) {
        if self.contents.is_none() {
            self.if_missing = Some(cause);
        }
    }

    pub(super) fn doubt(&mut self, doubt: OwnerDoubt) {
        self.owner_doubts.push(doubt);
    }

    /// The row of the roster that records when the program at this path came. The teacher may have
    /// given them another's work.
    pub fn row_of_sender(&self, program: Option<&str>) -> Option<usize> {
        let path = program.unwrap_or_default();
        let mut senders = self.senders.iter();
        let sender = match self.works.len() {
            1 => senders.next(),
            _ => senders.find(|it| path.contains(&format!("_{}_", it.number))),
        };
        sender.map(|it| it.roster_row).or(self.student.roster_row)
    }

    /// Such as `Ada Lin (B11902001)`, or the name alone where an id would add nothing.
    pub fn name_with_id(&self) -> String {
        let Student { name, id, .. } = &self.student;
        match id {
            Some(id) if id != name && !name.ends_with(&format!("({id})")) => {
                format!("{name} ({id})")
            }
            _ => name.clone(),
        }
    }
}

/// The same for the same work in another download. A file that is not read counts by its name, and
/// one that is no code only where there is none, since building a program leaves such files.
fn digest_of(handed_in_as: &str, contents: &Contents) -> String {
    let wrapped = contents.wrapped.iter().flat_map(|it| &it.code);
    let code = contents.code.iter().chain(wrapped);
    let code = BTreeSet::from_iter(code.map(|it| (&it.file.name, it.file.digest())));
    let mut unread = BTreeSet::from_iter(contents.unread.iter().map(|it| &it.name));
    if code.is_empty() {
        unread.extend(&contents.others);
    }
    let attempt = contents.notes.iter().find_map(|note| match note {
        Note::LatestAttempt { latest, .. } => Some(latest),
        _ => None,
    });
    digest(&(handed_in_as, code, unread, attempt, contents.refusal))
}

/// An address is shown only for someone who has no number.
fn shown_id(person: &Person) -> Option<&String> {
    match person.ids.first() {
        Some(id) if !id.contains('@') => Some(id),
        address => person.platform_id.as_ref().or(address),
    }
}

/// Gives namesakes distinct names, and everyone a file name that is distinct on Windows too.
pub fn name_apart(members: &mut [Member]) {
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    for member in members.iter() {
        *namesakes.entry(member.student.name.clone()).or_default() += 1;
    }
    let mut names = HashSet::new();
    let mut file_names = HashSet::new();
    for member in members {
        let wanted = if namesakes[&member.student.name] > 1 {
            member.name_with_id()
        } else {
            member.student.name.clone()
        };
        let name = first_free(&wanted, |name| names.insert(name.to_owned()));
        member.student.file_name = first_free(&text::file_name(&name), |file_name| {
            file_names.insert(file_name.to_lowercase())
        });
        member.aliases.push(name.clone());
        member.student.name = name;
    }
}

/// The first of `wanted`, `wanted (2)`, `wanted (3)` and so on that `claim` accepts.
fn first_free(wanted: &str, mut claim: impl FnMut(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while !claim(&name) {
        number += 1;
        name = format!("{wanted} ({number})");
    }
    name
}
