//! A small tree over an XML reader. Only the five standard entities are known, so none can expand.

use crate::error::{Result, error};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 1_000_000;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    /// The document's outermost element.
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        let mut reader = Reader::from_str(text);
        read(&mut reader).map_err(|cause| {
            let line = text
                .bytes()
                .take(reader.buffer_position() as usize)
                .filter(|byte| *byte == b'\n')
                .count()
                + 1;
            error!("{file}:{line}: {cause}; get the file again, or mend it")
        })
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, value)| key == name && !value.is_empty())
            .map(|(_, value)| value.as_str())
    }

    /// The elements at a path such as `assets/checker`.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |found, name| {
            found
                .iter()
                .flat_map(|parent| &parent.children)
                .filter(|child| child.name == name)
                .collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Self> {
        self.all(path).first().copied()
    }

    pub fn text_at(&self, path: &str) -> Option<&str> {
        self.first(path)
            .map(|element| element.text.trim())
            .filter(|text| !text.is_empty())
    }
}

fn read(reader: &mut Reader<&[u8]>) -> Result<Element, Box<dyn std::error::Error>> {
    let start = |tag: BytesStart| -> Result<Element, Box<dyn std::error::Error>> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().take(100) {
            let attribute = attribute?;
            attributes.push((
                attribute.key.0.to_owned(),
                attribute
                    .normalized_value(XmlVersion::Implicit1_0)?
                    .into_owned(),
            ));
        }
        Ok(Element {
            name: tag.name().0.to_owned(),
            attributes,
            ..Element::default()
        })
    };
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut elements): (Vec<Element>, _) = (Vec::new(), 0);
    loop {
        let text = match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_DEPTH || elements == MAX_ELEMENTS => {
                return Err(format!(
                    "it is past the limit of {MAX_DEPTH} levels or {MAX_ELEMENTS} elements"
                )
                .into());
            }
            Event::Start(tag) => {
                open.push(start(tag)?);
                elements += 1;
                continue;
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(done), Some(parent)) => {
                    parent.children.push(done);
                    continue;
                }
                (done, _) => return done.ok_or("a tag closes that never opened".into()),
            },
            Event::Text(text) => text.xml10_content(),
            Event::CData(data) => data.xml10_content(),
            Event::GeneralRef(entity) => {
                match (
                    entity.resolve_char_ref()?,
                    quick_xml::escape::resolve_xml_entity(&entity),
                ) {
                    (Some(character), _) => character.to_string().into(),
                    (_, Some(standard)) => standard.into(),
                    _ => return Err(format!("the entity &{}; is not read", &*entity).into()),
                }
            }
            Event::Eof => return Err("it ends too early".into()),
            _ => continue,
        };
        open.last_mut()
            .into_iter()
            .for_each(|element| element.text += &text);
    }
}
