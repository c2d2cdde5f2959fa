//! Markdown into a small tree that has no place for HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeWithOffset};

use super::expression::Expression;
use crate::engine::model::Message;
use crate::message;

const MOST_NESTING: usize = 24;
/// How the opening fence of a picture's block goes on, before the name.
pub(super) const IMAGE: &str = "image ";

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    Code(String),
    /// `{…}`, and its line.
    Value(Expression, usize),
    Element(Kind, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Paragraph,
    Heading(usize),
    /// A code block, and what follows its opening fence.
    Listing(String),
    Quote,
    Bullets,
    Numbers,
    Item,
    Table,
    HeadRow,
    Row,
    Cell,
    Emphasis,
    Strong,
    /// To a page on the web.
    Link(String),
    /// A word of the glossary.
    Term(String),
    /// The name of a picture in the lesson. Inside is its description.
    Image(String),
    /// Inside is its LaTeX.
    Formula {
        is_block: bool,
    },
    /// Anything else shows only what is in it.
    Plain,
}

/// What is wrong, and on which line.
pub(super) type Fault = (usize, Message);

/// The top-level blocks, each with its line. `first_line` is the number of the text's own first.
pub(super) fn blocks(text: &str, first_line: usize) -> Result<Vec<(usize, Node)>, Fault> {
    let breaks: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let (mut top, mut open) = (Vec::new(), Vec::<(usize, Kind, Vec<Node>)>::new());
    let mut is_in_dollars = false;
    for (event, span) in TextMergeWithOffset::new(Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter()) {
        let mut line = first_line + breaks.partition_point(|&offset| offset < span.start);
        let is_literal =
            matches!(open.last(), Some((_, Kind::Listing(_) | Kind::Heading(_) | Kind::Formula { .. }, _)));
        let follows_formula = std::mem::take(&mut is_in_dollars);
        let nodes = match event {
            Event::Start(_) if open.len() == MOST_NESTING => return Err((line, message!("lesson-too-deep"))),
            Event::Start(tag) => {
                open.push((line, kind(tag), Vec::new()));
                continue;
            }
            Event::End(_) => {
                let Some((start, kind, inside)) = open.pop() else { continue };
                line = start;
                vec![Node::Element(kind, inside)]
            }
            Event::Text(text) if !is_literal => {
                let text = text.strip_prefix('$').filter(|_| follows_formula).unwrap_or(&text);
                with_values(text, line).map_err(|fault| (line, fault))?
            }
            // GitHub's way to write a formula. Dollars alone are prices, and the marks of `vary`.
            Event::Code(latex)
                if !is_literal && text[..span.start].ends_with('$') && text[span.end..].starts_with('$') =>
            {
                if let Some(Node::Text(before)) = open.last_mut().and_then(|(.., inside)| inside.last_mut()) {
                    before.pop();
                }
                is_in_dollars = true;
                vec![Node::Element(Kind::Formula { is_block: false }, vec![Node::Text(latex.to_string())])]
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => vec![Node::Text(text.to_string())],
            Event::Code(code) => vec![Node::Code(code.to_string())],
            // Chinese has no spaces between words, so a wrapped line gets none.
            Event::SoftBreak | Event::HardBreak if !text[..span.start].ends_with(is_wide) => {
                vec![Node::Text(" ".to_owned())]
            }
            _ => continue,
        };
        match open.last_mut() {
            Some((.., inside)) => inside.extend(nodes),
            None => top.extend(nodes.into_iter().map(|node| (line, node))),
        }
    }
    Ok(top)
}

pub(super) fn is_image(url: &str) -> bool {
    let kinds = ["png", "jpeg", "gif", "webp", "svg+xml"];
    url.strip_prefix("data:image/")
        .and_then(|rest| rest.split_once(";base64,"))
        .is_some_and(|(kind, _)| kinds.contains(&kind))
}

fn is_wide(character: char) -> bool {
    character >= '\u{2e80}'
}

fn kind(tag: Tag) -> Kind {
    match tag {
        Tag::Paragraph | Tag::HtmlBlock => Kind::Paragraph,
        Tag::Heading { level, .. } => Kind::Heading(level as usize),
        Tag::Image { dest_url, .. } => Kind::Image(dest_url.to_string()),
        Tag::CodeBlock(CodeBlockKind::Fenced(info)) if info.trim() == "math" => Kind::Formula { is_block: true },
        Tag::CodeBlock(CodeBlockKind::Fenced(info)) => Kind::Listing(info.to_string()),
        Tag::CodeBlock(CodeBlockKind::Indented) => Kind::Listing(String::new()),
        Tag::BlockQuote(_) => Kind::Quote,
        Tag::List(None) => Kind::Bullets,
        Tag::List(Some(_)) => Kind::Numbers,
        Tag::Item => Kind::Item,
        Tag::Table(_) => Kind::Table,
        Tag::TableHead => Kind::HeadRow,
        Tag::TableRow => Kind::Row,
        Tag::TableCell => Kind::Cell,
        Tag::Emphasis => Kind::Emphasis,
        Tag::Strong => Kind::Strong,
        Tag::Link { dest_url, .. } => match dest_url.split_once(':') {
            Some(("term", name)) => Kind::Term(name.to_owned()),
            Some(("https" | "http", _)) => Kind::Link(dest_url.to_string()),
            _ => Kind::Plain,
        },
        _ => Kind::Plain,
    }
}

fn with_values(mut text: &str, line: usize) -> Result<Vec<Node>, Message> {
    let mut nodes = Vec::new();
    while let Some((before, rest)) = text.split_once('{') {
        nodes.push(Node::Text(before.to_owned()));
        let (source, after) = rest.split_once('}').ok_or(message!("lesson-open-brace"))?;
        nodes.push(Node::Value(Expression::parse(source)?, line));
        text = after;
    }
    nodes.push(Node::Text(text.to_owned()));
    Ok(nodes)
}

impl Node {
    /// Its words, without marks or values.
    pub fn words(&self) -> String {
        match self {
            Self::Text(text) | Self::Code(text) => text.clone(),
            Self::Value(..) => String::new(),
            Self::Element(_, inside) => inside.iter().map(Self::words).collect(),
        }
    }

    /// Itself and every element within it, each with its kind.
    pub fn elements(&self) -> Vec<(&Kind, &Self)> {
        let Self::Element(kind, inside) = self else { return Vec::new() };
        [(kind, self)].into_iter().chain(inside.iter().flat_map(Self::elements)).collect()
    }

    pub(super) fn terms(&self) -> Vec<&str> {
        let elements = self.elements().into_iter();
        elements.filter_map(|(kind, _)| if let Kind::Term(name) = kind { Some(name.as_str()) } else { None }).collect()
    }

    /// The values in it, each with its line.
    pub(super) fn values(&self) -> Vec<(&Expression, usize)> {
        match self {
            Self::Value(expression, line) => vec![(expression, *line)],
            Self::Element(_, inside) => inside.iter().flat_map(Self::values).collect(),
            _ => Vec::new(),
        }
    }
}
