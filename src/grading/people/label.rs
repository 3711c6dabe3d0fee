//! Whom a name that somebody typed identifies, such as `B11902001_Ada_hw1`.

use super::index::{Mention, People, RosterIndex};
use super::own_words::OwnWords;
use super::person::Person;
use super::words::{self, has_digit, is_han, is_number, is_student_number, words};
use crate::grading::download::Identity;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

/// Beside an id, these are no sign of another person. Beside a name alone they could be more of it.
#[rustfmt::skip]
const WORDS_FOR_WORK: &[&str] = &[
    "my", "copy", "code", "solution", "program", "project", "exercise", "ex", "problem", "task",
    "part", "week", "version", "fixed", "submission", "src", "cpp", "py", "java", "python",
];
/// The commonest, in both scripts.
const HAN_SURNAMES: &str = "王李張张劉刘陳陈楊杨黃黄趙赵吳吴周徐孫孙馬马朱胡郭何林高羅罗鄭郑梁謝谢\
    宋唐許许韓韩馮冯鄧邓曹彭曾蕭萧肖田董袁潘于蔣蒋蔡余杜葉叶蘇苏魏呂吕丁任沈姚盧卢姜崔鍾钟譚谭陸陆\
    汪范金石廖賈贾夏韋韦方白鄒邹孟熊秦邱江尹薛段雷侯龍龙史陶黎賀贺顧顾毛郝龔龚邵萬万錢钱嚴严戴莫孔\
    洪賴赖莊庄游詹施柯翁顏颜";
const HAN_NAME_CHARS: RangeInclusive<usize> = 2..=4;
/// The most words that a problem's id is taken to have.
const MAX_PROBLEM_WORDS: usize = 4;
const MAX_ID_WORDS: usize = 3;
/// Begins `第一次`, "the first", which follows a name without a gap.
const HAN_ORDINAL: char = '第';
/// Stands for a word that no name may run across.
const BARRIER: &str = "/";

/// Whether a word says which problem a file is for.
pub type NamesProblem<'a> = &'a dyn Fn(&str) -> bool;

/// The one person whom a label identifies, or else all who fit it badly or equally well.
pub type Identified = Result<usize, People>;

pub struct LabelReader<'a> {
    people: &'a [Person],
    index: &'a RosterIndex,
    names_problem: NamesProblem<'a>,
    /// Words that most of the class has beside its ids, such as the course's name.
    common_words: HashSet<String>,
    /// Those whose id is in some label of the class.
    seen_by_id: People,
}

/// A label, and what of the roster is in it.
struct Label {
    words: Vec<String>,
    names: Vec<Mention>,
    ids: Vec<Mention>,
    /// The words that are no name or id, and are not about the homework.
    rest: Vec<String>,
}

impl Label {
    /// Whether all that it has of anyone is an id of letters, which the layout does not vouch for.
    fn is_only_a_login(&self, who: &Identity) -> bool {
        let mut id_words = self.ids.iter().flat_map(|id| &self.words[id.run.clone()]);
        who.id.is_none() && self.names.is_empty() && !id_words.any(|word| has_digit(word))
    }
}

impl<'a> LabelReader<'a> {
    pub fn new(
        people: &'a [Person],
        index: &'a RosterIndex,
        names_problem: NamesProblem<'a>,
        class: &[Identity],
    ) -> Self {
        let ids = class.iter().flat_map(|who| index.ids_in(&words(&who.name)));
        Self {
            seen_by_id: ids.flat_map(|id| id.people).collect(),
            people,
            index,
            names_problem,
            common_words: common_words(class, index),
        }
    }

    pub fn identify(&self, who: &Identity) -> Identified {
        let label = self.read(who);
        let mentions = Vec::from_iter(label.names.iter().chain(&label.ids));
        let everyone = People::from_iter(mentions.iter().flat_map(|it| &it.people).copied());
        let mut fitting = everyone.clone();
        fitting.retain(|person| mentions.iter().all(|it| it.people.contains(person)));
        let person = match fitting.first() {
            None => return Err(everyone),
            Some(_) if fitting.len() > 1 => return Err(fitting),
            Some(&only) => only,
        };
        let holds = match (label.ids.is_empty(), label.names.is_empty()) {
            (true, _) => self.name_suffices(who, &label, &self.people[person]),
            (false, true) => self.id_suffices(who, &label, &self.people[person]),
            (false, false) => true,
        };
        fitting.extend(self.named_within_words(who, &label, person));
        fitting.extend(self.spelled_like_the_login(who, &label));
        if holds && fitting.len() == 1 {
            Ok(person)
        } else {
            Err(fitting)
        }
    }

    /// Others than `person` whose whole name touches more text, as in `AdaLinHW1` or `一班张伟`.
    fn named_within_words(&self, who: &Identity, label: &Label, person: usize) -> People {
        let mut pieces = Vec::new();
        let typed = words::words_as_typed(&who.name);
        for (place, word) in typed.iter().enumerate().take(label.words.len()) {
            let mut mentions = label.names.iter().chain(&label.ids);
            if mentions.any(|it| it.run.contains(&place)) {
                pieces.push(BARRIER.into());
            } else {
                pieces.extend(words::pieces(word));
            }
        }
        let mut names = self.index.names_in(&pieces);
        names.retain(|name| !name.people.contains(&person));
        names.into_iter().flat_map(|name| name.people).collect()
    }

    /// `wangwei` is one person's login, and may be the name of `wangwei2`, who has no other work.
    fn spelled_like_the_login(&self, who: &Identity, label: &Label) -> People {
        let mut people = People::new();
        if label.is_only_a_login(who) {
            for id in &label.ids {
                let login = label.words[id.run.clone()].concat();
                people.extend(&self.index.with_login_word(&login) - &self.seen_by_id);
            }
        }
        people
    }

    fn read(&self, who: &Identity) -> Label {
        // Where the layout tells the id, it stands in for a name that the path lacks.
        let has_name = who.id.as_ref() != Some(&who.name);
        let words = words(if has_name { &who.name } else { "" });
        let mut names = self.index.names_in(&words);
        let rest_with_ids = self.rest(&words, &names, &[]);
        let ids = match &who.id {
            Some(id) => self.told_id(id, &mut names),
            None => self.ids_among(&who.name, &words, &mut names, rest_with_ids.len()),
        };
        Label {
            rest: self.rest(&words, &names, &ids),
            words,
            names,
            ids,
        }
    }

    /// An id that nobody has may still be a name, which is then offered.
    fn told_id(&self, id: &str, names: &mut Vec<Mention>) -> Vec<Mention> {
        let words = words(id);
        let people = self.index.with_id(&words);
        if !people.is_empty() {
            return vec![Mention { run: 0..0, people }];
        }
        for Mention { people, .. } in self.index.names_in(&words) {
            names.push(Mention { run: 0..0, people });
        }
        Vec::new()
    }

    /// A word of a name is not an id, though somebody may have it as their login.
    fn ids_among(
        &self,
        label: &str,
        words: &[String],
        names: &mut [Mention],
        other_words: usize,
    ) -> Vec<Mention> {
        let mut ids = Vec::new();
        for mut id in self.index.ids_in(words) {
            if names.iter().any(|name| id.is_within(name)) {
                continue;
            }
            if let Some(name) = names.iter_mut().find(|name| name.run == id.run) {
                name.people.append(&mut id.people);
                continue;
            }
            let run = &words[id.run.clone()];
            let is_id = match self.named_like(run) {
                None => true,
                Some(named) => {
                    other_words == run.len() && named == id.people && self.is_typed(label, run, &id)
                }
            };
            if is_id {
                ids.push(id);
            }
        }
        ids
    }

    /// Everyone whose name has these words. None if they are no part of a name.
    fn named_like(&self, words: &[String]) -> Option<People> {
        if words.iter().any(|word| has_digit(word)) {
            return None;
        }
        let named = words.iter().filter_map(|it| self.index.with_name_word(it));
        named.cloned().reduce(|all, more| &all & &more)
    }

    /// Whether a login is written as one: `david`, where `David` could be any David.
    fn is_typed(&self, label: &str, run: &[String], login: &Mention) -> bool {
        let mut ids = login.people.iter().flat_map(|&it| &self.people[it].ids);
        ids.any(|id| {
            let [whole, login] = words::with_login(id);
            words(whole) == run || (words(login) == run && label.contains(&login.to_lowercase()))
        })
    }

    fn rest(&self, words: &[String], names: &[Mention], ids: &[Mention]) -> Vec<String> {
        let for_problem = self.problem_words(words);
        let mut rest = Vec::new();
        for (place, word) in words.iter().enumerate() {
            let mut mentions = names.iter().chain(ids);
            let is_filler = has_digit(word)
                || (self.index.with_name_word(word).is_none()
                    && (words::is_usual_filler(word) || for_problem[place]));
            if !is_filler && !mentions.any(|it| it.run.contains(&place)) {
                rest.push(word.clone());
            }
        }
        rest
    }

    /// For each word, whether it is in one of the shortest runs that name a problem.
    fn problem_words(&self, words: &[String]) -> Vec<bool> {
        let mut marks = vec![false; words.len()];
        for length in 1..=MAX_PROBLEM_WORDS {
            for (start, run) in words.windows(length).enumerate() {
                let marks = &mut marks[start..start + length];
                let mut spellings = ["-", "_"].iter().map(|gap| run.join(gap));
                if !marks.contains(&true) && spellings.any(|it| (self.names_problem)(&it)) {
                    marks.fill(true);
                }
            }
        }
        marks
    }

    fn name_suffices(&self, who: &Identity, label: &Label, person: &Person) -> bool {
        // The name fits, but the file carries a number that is not this person's.
        let has_number = who.id.is_some() || self.has_unknown_id(label);
        // Maria Jose Garcia is not Jose Garcia. Older Moodles put the team before the name.
        let team = person.team.as_ref().filter(|_| who.platform_id.is_some());
        let team = words(team.map_or("", String::as_str));
        let after_team = team.len()..label.words.len();
        let follows_team = label.names.iter().all(|name| name.run == after_team);
        let is_whole = label.rest.is_empty() || (label.words.starts_with(&team) && follows_team);
        is_whole && (!has_number || person.ids.is_empty())
    }

    fn has_unknown_id(&self, label: &Label) -> bool {
        for length in 1..=MAX_ID_WORDS {
            for (start, run) in label.words.windows(length).enumerate() {
                let mut mentions = label.names.iter().chain(&label.ids);
                if self.index.is_like_an_id(run) && !mentions.any(|it| it.run.contains(&start)) {
                    return true;
                }
            }
        }
        false
    }

    /// An id is enough, unless the words beside it could be somebody else's name.
    fn id_suffices(&self, who: &Identity, label: &Label, person: &Person) -> bool {
        if self.index.has_unspelled_names()
            && label.is_only_a_login(who)
            && !has_login_as_it_is(&who.name, person)
        {
            return false;
        }
        let own = OwnWords::of(person);
        let rest = Vec::from_iter(label.rest.iter().filter_map(|it| before_ordinal(it)));
        let mut strange = Vec::from_iter(rest.iter().filter(|word| !own.hold(word)));
        if strange.iter().any(|it| self.is_in_a_name(it)) {
            return false;
        }
        strange.retain(|word| !self.is_about_the_work(word));
        if label.ids.iter().all(|id| is_weak(&label.words, id)) {
            return strange.is_empty() && !self.has_unknown_id(label);
        }
        // A platform may have every name in another script than the roster has.
        strange.retain(|word| who.id.is_none() || own.can_compare(word));
        let (han, others): (Vec<&String>, Vec<_>) = strange.iter().partition(|it| is_han(it));
        // One unknown word is more likely the program's name, unless it is given as a person's.
        let is_given_as_name =
            who.id.is_some() || label.rest.iter().any(|word| own.name_holds(word));
        let is_a_name = others.len() > usize::from(!is_given_as_name);
        own.are_the_name(&label.rest) || !(is_a_name || han.iter().any(|it| is_han_name(it)))
    }

    fn is_in_a_name(&self, word: &str) -> bool {
        let people = self.index.with_name_word(word);
        word.len() > 1 && people.or(self.index.with_han_given_name(word)).is_some()
    }

    fn is_about_the_work(&self, word: &str) -> bool {
        word.len() == 1 || WORDS_FOR_WORK.contains(&word) || self.common_words.contains(word)
    }
}

/// A plain word or a short number may be somebody's id by chance.
fn is_weak(words: &[String], id: &Mention) -> bool {
    match &words[id.run.clone()] {
        [word] if is_number(word) => !is_student_number(word),
        [] => false,
        run => !run.iter().any(|word| has_digit(word)),
    }
}

/// `David` and `WangWei` are written as names, and not as the logins `david` and `wangwei`.
fn has_login_as_it_is(label: &str, person: &Person) -> bool {
    person.ids.iter().any(|id| {
        let [_, login] = words::with_login(id);
        let mut spellings = [login.into(), login.to_lowercase(), login.to_uppercase()].into_iter();
        spellings.any(|it: String| label.contains(&it))
    })
}

fn before_ordinal(word: &str) -> Option<String> {
    let start = word.split(HAN_ORDINAL).next();
    start.filter(|it| !it.is_empty()).map(String::from)
}

fn is_han_name(word: &str) -> bool {
    HAN_NAME_CHARS.contains(&word.chars().count())
        && word.starts_with(|first| HAN_SURNAMES.contains(first))
}

fn common_words(class: &[Identity], index: &RosterIndex) -> HashSet<String> {
    let mut beside: HashMap<String, People> = HashMap::new();
    for who in class {
        let words = words(&who.name);
        let ids = index.ids_in(&words);
        let Some(id) = ids
            .iter()
            .find(|id| words[id.run.clone()].iter().any(|it| has_digit(it)))
        else {
            continue;
        };
        for word in words {
            beside.entry(word).or_default().extend(id.people.first());
        }
    }
    beside.retain(|_, people| people.len() > 1 && people.len() * 2 > class.len());
    beside.into_keys().collect()
}
