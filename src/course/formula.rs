//! LaTeX into MathML, as a tree that has no place for HTML, links or styles.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

use crate::engine::model::Message;
use crate::message;

/// It also limits how deep a formula can nest.
const MOST_BYTES: usize = 600;
const TAGS: [&str; 20] = [
    "math",
    "mi",
    "mn",
    "mo",
    "mtext",
    "mspace",
    "mrow",
    "mfrac",
    "msqrt",
    "mroot",
    "msub",
    "msup",
    "msubsup",
    "munder",
    "mover",
    "munderover",
    "mtable",
    "mtr",
    "mtd",
    "mphantom",
];
const ATTRIBUTES: [&str; 13] = [
    "display",
    "displaystyle",
    "scriptlevel",
    "mathvariant",
    "stretchy",
    "symmetric",
    "largeop",
    "movablelimits",
    "accent",
    "linethickness",
    "lspace",
    "rspace",
    "width",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Math {
    Text(String),
    Element { tag: &'static str, attributes: Vec<(&'static str, String)>, children: Vec<Self> },
}

pub fn mathml(latex: &str, is_block: bool) -> Result<Math, Message> {
    let unreadable = |detail: &dyn ToString| {
        let detail = detail.to_string();
        let cause = detail.lines().next().unwrap_or_default().trim_start_matches("parsing error: ");
        message!("lesson-bad-formula", formula = latex.trim(), detail = cause)
    };
    if latex.len() > MOST_BYTES {
        return Err(message!("lesson-long-formula", limit = MOST_BYTES));
    }
    let (storage, mut xml) = (Storage::new(), String::new());
    if let Some(error) = Parser::new(latex, &storage).find_map(Result::err) {
        return Err(unreadable(&error));
    }
    let display_mode = if is_block { DisplayMode::Block } else { DisplayMode::Inline };
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    push_mathml(&mut xml, Parser::new(latex, &storage), config).map_err(|error| unreadable(&error))?;
    let xml = xml.replace("&nbsp;", "\u{a0}");
    Ok(copy(roxmltree::Document::parse(&xml).map_err(|error| unreadable(&error))?.root_element()))
}

fn copy(node: roxmltree::Node) -> Math {
    if !node.is_element() {
        return Math::Text(node.text().unwrap_or_default().to_owned());
    }
    let attribute = |name: &'static str| Some((name, node.attribute(name)?.to_owned()));
    Math::Element {
        tag: TAGS.into_iter().find(|tag| *tag == node.tag_name().name()).unwrap_or("mrow"),
        attributes: ATTRIBUTES.into_iter().filter_map(attribute).collect(),
        children: node.children().map(copy).collect(),
    }
}
