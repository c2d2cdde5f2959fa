//! An XML tree as text.

use super::Element;

pub(crate) const USUAL_INDENT: &str = "  ";

impl Element {
    /// A whole file with this top element.
    pub fn to_document(&self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", written(self, "\n", USUAL_INDENT))
    }
}

/// `line_start` is a line break and the element's own indentation.
pub(crate) fn written(element: &Element, line_start: &str, step: &str) -> String {
    let attribute = |(name, value): &(String, String)| format!(" {name}=\"{}\"", escaped(value).replace('"', "&quot;"));
    let (tag, attributes) = (&element.tag, element.attributes.iter().map(attribute).collect::<String>());
    if element.children.is_empty() && element.text.is_empty() && tag != "value" {
        return format!("<{tag}{attributes}/>");
    } else if element.children.is_empty() {
        return format!("<{tag}{attributes}>{}</{tag}>", escaped(&element.text));
    }
    let inner = format!("{line_start}{step}");
    let children: String = element.children.iter().map(|child| inner.clone() + &written(child, &inner, step)).collect();
    format!("<{tag}{attributes}>{children}{line_start}</{tag}>")
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\r', "&#13;")
}
