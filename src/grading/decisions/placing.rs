//! Which work each override with `roster` is about, and who gets it.

use super::entry::{OverrideEntry, Owners};
use crate::error::Result;
use crate::grading::people::{Directory, People, Placement, Unjoined};
use crate::problem::ConfigFile;
use crate::text;

const MAX_LISTED: usize = 5;

/// The placement of each work, where an entry gives one.
pub fn place(
    file: &ConfigFile,
    entries: &[OverrideEntry],
    class: &Unjoined,
) -> Result<Vec<Option<Placement>>> {
    let mut placements: Vec<Option<Placement>> = vec![None; class.works.members.len()];
    for (place, entry) in entries.iter().enumerate() {
        let Some(roster) = &entry.roster else {
            continue;
        };
        let works = works_called(&entry.student.get_ref().0, class)
            .map_err(|cause| file.error_at(entry.student.span(), cause))?;
        let owners = owners(roster.get_ref(), &class.people)
            .map_err(|cause| file.error_at(roster.span(), cause))?;
        for &work in works {
            let placement = placements[work].get_or_insert_with(|| Placement {
                owners: owners.clone(),
                entries: Vec::new(),
            });
            if placement.owners != owners {
                let cause = "an earlier override gives this work to someone else; \
                             list all whose work it is in one, as in roster = [\"103\", \"104\"]";
                return Err(file.error_at(roster.span(), cause));
            }
            placement.entries.push(place);
        }
    }
    Ok(placements)
}

fn owners(named: &Owners, people: &Directory) -> Result<People, String> {
    let mut owners = People::new();
    for label in named.as_slice() {
        let owner = one_called(&label.0, people).map_err(|cause| match named {
            Owners::One(_) => cause,
            Owners::Several(_) => format!("`{}`: {cause}", label.0),
        })?;
        if !owners.insert(owner) {
            let name = people.members[owner].name_with_id();
            return Err(format!("{name} is listed twice; check who else was meant"));
        }
    }
    Ok(owners)
}

/// The work that was handed in as `label`, or else that of the person who goes by it.
fn works_called<'a>(label: &str, class: &'a Unjoined) -> Result<&'a [usize], String> {
    let by_label = class.works.called(label);
    let by_owner = match class.people.called(label) {
        [person] => &class.works_of[*person][..],
        _ => &[],
    };
    match (by_label, by_owner) {
        ([], []) => {
            let advice = text::suggest(label, class.works.labels());
            Err(format!("no work was handed in as `{label}`; {advice}"))
        }
        ([], works) => Ok(works),
        ([work], works) if works.is_empty() || works.contains(work) => Ok(by_label),
        _ => {
            let works = People::from_iter(by_label.iter().chain(by_owner).copied());
            Err(could_be(works, &class.works))
        }
    }
}

/// The place of the one member who goes by `label`.
pub fn one_called(label: &str, class: &Directory) -> Result<usize, String> {
    match class.called(label) {
        [only] => Ok(*only),
        [] => {
            let advice = text::suggest(label, class.labels());
            Err(format!("there is no such student; {advice}"))
        }
        several => Err(could_be(several.iter().copied(), class)),
    }
}

fn could_be(places: impl IntoIterator<Item = usize>, class: &Directory) -> String {
    let places = places.into_iter();
    let names = places.map(|place| class.members[place].name_with_id());
    let names = text::list(names, MAX_LISTED);
    format!("this could be {names}; give the id, or the name as it is here")
}
