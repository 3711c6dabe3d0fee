//! Who handed something in, as far as the download tells.

/// A number that means something to one platform alone.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum PlatformId {
    Moodle(String),
    Canvas(String),
}

impl PlatformId {
    pub fn number(&self) -> &str {
        let (Self::Moodle(number) | Self::Canvas(number)) = self;
        number
    }
}

/// What a path says of its owner. The roster may know them by another name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Identity {
    /// As the path has it, so it may hold an id or a word such as `hw1` too.
    pub name: String,
    /// A student number or login.
    pub id: Option<String>,
    pub platform_id: Option<PlatformId>,
    /// Moodle makes one team, with no number, of all who are in no group or in several.
    pub is_default_team: bool,
    /// The other names that files with this id came under.
    pub other_names: Vec<String>,
}

impl Identity {
    /// The same for all files of one student.
    pub fn key(&self) -> String {
        match (&self.platform_id, &self.id) {
            // One number may be a participant's and a group's.
            (Some(id), _) => format!("platform {} {}", id.number(), self.name),
            (None, Some(id)) => format!("id {}", id.to_lowercase()),
            (None, None) => format!("name {}", self.name),
        }
    }

    pub fn platform_number(&self) -> Option<&str> {
        self.platform_id.as_ref().map(PlatformId::number)
    }
}
