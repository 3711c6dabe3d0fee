//! Finding each NAME.toml among the cases, with the NAME.err, NAME.files/ and NAME.expected/
//! beside it.

use super::case_data::DataFile;
use super::case_extras::CaseExtras;
use super::case_names::classify;
use super::case_spec::Content;
use super::case_toml;
use super::encoding::CaseEncoding;
use crate::error::{Result, bail, error};
use crate::files::{self, Found};
use crate::language::without_txt;
use crate::text;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub const SETTINGS: &str = "toml";
pub const STDERR: &str = "err";
pub const GIVEN: &str = "files";
pub const EXPECTED: &str = "expected";

/// A case that has a NAME.toml.
pub struct Described {
    pub case: String,
    pub path: PathBuf,
    pub extras: CaseExtras,
}

/// What one folder holds, by name in lower case and without the `.txt` that Notepad adds.
struct Listing(HashMap<String, Vec<PathBuf>>);

/// Finds the cases that have a NAME.toml, and takes their extras out of `found`.
pub fn take_described(found: &mut Vec<Found>) -> Result<Vec<Described>> {
    let mut candidates: Vec<&Found> = found.iter().filter(|it| is_toml(it)).collect();
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    // The outer go first, since one inside a case's NAME.files/ is only data.
    candidates.sort_by_key(|file| file.relative.components().count());
    let halves = found.iter().filter_map(|file| classify(&file.name()));
    let plain_cases: HashSet<String> = halves.map(|(case, _)| case.to_lowercase()).collect();
    let mut listings = HashMap::new();
    let mut taken = HashSet::new();
    let mut described = Vec::new();
    for file in candidates {
        if is_within(&file.path, &taken) {
            continue;
        }
        let folder = files::parent(&file.path);
        if !listings.contains_key(folder) {
            listings.insert(folder, Listing::of(folder)?);
        }
        let listing = &listings[folder];
        let relative = file.name();
        let (stem, _) = text::split_extension(without_txt(&relative));
        let name = text::base_name(stem);
        let case = case_name(stem, listing);
        let parts = [STDERR, GIVEN, EXPECTED].map(|part| listing.find(name, part));
        let has_company =
            parts.iter().any(|it| !it.is_empty()) || plain_cases.contains(&case.to_lowercase());
        if !case_toml::is_a_case(&file.path, name, has_company) {
            continue;
        }
        described.push(Described {
            case,
            path: file.path.clone(),
            extras: read_extras(&file.path, &parts)?,
        });
        taken.extend(parts.concat());
        taken.insert(file.path.clone());
    }
    found.retain(|file| !is_within(&file.path, &taken));
    Ok(described)
}

/// Whether it is a NAME.toml beside a NAME.files/ or a NAME.expected/.
pub fn has_folders_of_data(path: &Path) -> bool {
    let mut folders = [GIVEN, EXPECTED].into_iter();
    extension_of(&path.to_string_lossy()) == SETTINGS
        && folders.any(|extension| path.with_extension(extension).is_dir())
}

fn is_toml(file: &Found) -> bool {
    extension_of(&file.relative.to_string_lossy()) == SETTINGS
}

fn extension_of(path: &str) -> String {
    text::split_extension(without_txt(path)).1
}

fn is_within(path: &Path, places: &HashSet<PathBuf>) -> bool {
    path.ancestors().any(|place| places.contains(place))
}

/// `input0.toml` goes with `input0.txt`, whose case is called `0`.
fn case_name(stem: &str, listing: &Listing) -> String {
    let has_txt = listing
        .0
        .contains_key(&text::base_name(stem).to_lowercase());
    let by_txt = classify(&format!("{stem}.txt")).filter(|_| has_txt);
    let named = by_txt.or_else(|| classify(&format!("{stem}.in")));
    named.map_or(stem.into(), |(case, _)| case)
}

fn read_extras(settings: &Path, parts: &[Vec<PathBuf>; 3]) -> Result<CaseExtras> {
    let [stderr, given, expected] = parts;
    let mut extras = case_toml::read(settings)?;
    extras.stderr = Content::at(only_one(stderr)?.cloned(), CaseEncoding::default());
    if let Some(folder) = only_one(given)? {
        extras.given_folder = Some(folder.clone());
        extras.given_files = DataFile::all_in(folder)?;
    }
    if let Some(folder) = only_one(expected)? {
        extras.expected_folder = Some(folder.clone());
        extras.expected_files = DataFile::all_in(folder)?;
        extras.expected_files.retain(|file| !file.is_folder());
    }
    let checked = extras.check_sizes();
    checked.map_err(|cause| error!("{}: {cause}", settings.display()))?;
    Ok(extras)
}

fn only_one(paths: &[PathBuf]) -> Result<Option<&PathBuf>> {
    if paths.len() > 1 {
        let names = text::list(paths.iter().map(|path| path.to_string_lossy()), 4);
        bail!("{names} claim the same place in a case; keep one");
    }
    Ok(paths.first())
}

impl Listing {
    fn of(folder: &Path) -> Result<Self> {
        let mut by_name: HashMap<String, Vec<PathBuf>> = HashMap::new();
        for path in files::children(folder)? {
            let name = without_txt(&files::name_of(&path)).to_lowercase();
            by_name.entry(name).or_default().push(path);
        }
        Ok(Self(by_name))
    }

    /// In any letter case, unless that tells `a.toml` from an `A.toml`.
    fn find(&self, name: &str, extension: &str) -> Vec<PathBuf> {
        let mut paths = self.in_any_case(name, extension).to_vec();
        if self.in_any_case(name, SETTINGS).len() > 1 {
            paths.retain(|path| files::name_of(path).starts_with(name));
        }
        paths
    }

    fn in_any_case(&self, name: &str, extension: &str) -> &[PathBuf] {
        let key = format!("{name}.{extension}").to_lowercase();
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }
}

/// The start of `path` that is named like a NAME.toml, NAME.err, NAME.files or NAME.expected.
pub fn part_named_in(path: &str) -> Option<&str> {
    let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    let folder = folders.find(|it| [GIVEN, EXPECTED].contains(&extension_of(it).as_str()));
    let is_part = [SETTINGS, STDERR].contains(&extension_of(path).as_str());
    folder.or(is_part.then_some(path))
}
