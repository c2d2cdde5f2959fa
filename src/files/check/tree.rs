//! Finds and changes the elements of an allocation file.

use crate::engine::config::fair::ROOT;
use crate::engine::config::registry::{Setting, allocations};
use crate::engine::config::{Element, Origin};

/// An element, and where it stands.
pub(super) struct Place<'a> {
    pub element: &'a Element,
    pub parent: &'a Element,
    /// The path of the nearest queue around it.
    pub queue: Option<String>,
    pub address: Address,
}

/// The position of an element among its siblings, at each level from the top.
#[derive(Clone, Default)]
pub(super) struct Address(Vec<usize>);

/// Every element, in the order written.
pub(super) fn places(top: &Element) -> Vec<Place<'_>> {
    fn visit<'a>(parent: &'a Element, queue: Option<String>, above: &Address, found: &mut Vec<Place<'a>>) {
        for (index, element) in parent.children.iter().enumerate() {
            let address = Address([&above.0[..], &[index]].concat());
            let place = Place { element, parent, queue: queue.clone(), address: address.clone() };
            let inner = place.declared_queue().or(queue.clone());
            found.push(place);
            visit(element, inner, &address, found);
        }
    }
    let mut found = Vec::new();
    visit(top, None, &Address::default(), &mut found);
    found
}

impl Place<'_> {
    /// Its own path, if it is a queue.
    pub fn declared_queue(&self) -> Option<String> {
        let name = self.element.attribute("name").filter(|_| self.element.is_queue())?.trim();
        Some(match &self.queue {
            None if name.eq_ignore_ascii_case(ROOT) => name.to_owned(),
            above => format!("{}.{name}", above.as_deref().unwrap_or(ROOT)),
        })
    }
}

impl Address {
    /// The list that the element is in, and its position there.
    pub fn siblings<'a>(&self, top: &'a mut Element) -> (&'a mut Vec<Element>, usize) {
        let (&last, above) = self.0.split_last().unwrap_or((&0, &[]));
        (&mut above.iter().fold(top, |parent, &index| &mut parent.children[index]).children, last)
    }

    pub fn get<'a>(&self, top: &'a mut Element) -> &'a mut Element {
        let (siblings, index) = self.siblings(top);
        &mut siblings[index]
    }

    pub fn remove(&self, top: &mut Element) -> Element {
        let (siblings, index) = self.siblings(top);
        siblings.remove(index)
    }
}

/// Gives a queue, or the top element, this one value for a setting.
pub(super) fn set_field(holder: &mut Element, setting: &Setting, text: &str) {
    holder.children.retain(|child| !child.is(setting));
    holder.children.push(Element { text: text.to_owned(), ..Element::new(setting.key, &Origin::Nowhere) });
}

/// The root queue, with every other queue inside it. It is declared if it was left out.
pub(super) fn root(top: &mut Element) -> &mut Element {
    let is_root =
        |it: &Element| it.is_queue() && it.attribute("name").is_some_and(|name| name.eq_ignore_ascii_case(ROOT));
    let index = top.children.iter().position(is_root);
    let declared = || Element {
        attributes: vec![("name".into(), ROOT.into())],
        ..Element::new(allocations::QUEUE.key, &Origin::Nowhere)
    };
    let mut root = index.map_or_else(declared, |index| top.children.remove(index));
    for queue in top.children.extract_if(.., |child| child.is_queue()) {
        if is_root(&queue) { root.children.extend(queue.children) } else { root.children.push(queue) }
    }
    top.children.insert(0, root);
    &mut top.children[0]
}
