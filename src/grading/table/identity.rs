//! The columns that say who a row is about.

use super::columns::Table;
use super::headings;

#[derive(Clone)]
pub struct PersonColumns {
    /// The platform's own numbers for people, which its downloads carry too.
    pub platform_id: Option<usize>,
    /// Best first.
    pub ids: Vec<usize>,
    pub full_name: Option<usize>,
    pub given_name: Option<usize>,
    pub family_name: Option<usize>,
    pub team: Option<usize>,
}

impl PersonColumns {
    pub fn by_headings(table: Table, platform_id: Option<usize>) -> Self {
        let mut ids = table.columns(headings::IDS);
        ids.retain(|&column| Some(column) != platform_id);
        Self {
            platform_id,
            ids,
            full_name: table.column(headings::NAMES),
            given_name: table.column(headings::GIVEN_NAMES),
            family_name: table.column(headings::FAMILY_NAMES),
            team: table.column(headings::TEAMS),
        }
    }

    /// For a column of ids that was found by other means than its heading.
    pub fn add_ids(&mut self, column: usize) {
        if !self.ids.contains(&column) {
            self.ids.push(column);
        }
    }

    pub fn has_names(&self) -> bool {
        self.names().next().is_some()
    }

    /// Those of names and ids.
    pub fn identifying(&self) -> impl Iterator<Item = usize> {
        let ids = self.ids.iter().copied().chain(self.platform_id);
        self.names().chain(ids)
    }

    fn names(&self) -> impl Iterator<Item = usize> {
        let names = [self.full_name, self.given_name, self.family_name];
        names.into_iter().flatten()
    }
}
