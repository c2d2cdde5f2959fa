//! A lesson's text, with the run's numbers in it.

use std::rc::Rc;

use yarnscope::course::{Expression, Kind, Math, Node, Scene, mathml};
use yarnscope::engine::model::Arg;
use yarnscope::message;
use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::page::Page;
use crate::program::HAS_STUDIO;
use crate::terms::{self, TERMS};

const LONGEST_UNBROKEN: usize = 24;

pub fn draw(page: &Page, nodes: &[Node], scene: &Rc<Scene>) -> Html {
    let one = |node: &Node| match node {
        Node::Text(text) => html!({ text }),
        Node::Code(code) if code.len() > LONGEST_UNBROKEN => html!(<code>{terms::breakable(code)}</code>),
        Node::Code(code) => html!(<code>{code}</code>),
        Node::Value(expression, _) => {
            html!(<Value page={page.clone()} of={Asked(scene.clone(), expression.clone())} />)
        }
        Node::Element(Kind::Term(name), _) => match TERMS.into_iter().find(|term| term == name) {
            Some(name) => terms::term(page, name, node.words()),
            None => html!({ node.words() }),
        },
        Node::Element(Kind::Image(name), _) => {
            match page.course.lesson().and_then(|player| player.lesson.image(name)) {
                Some(url) => html!(<img src={url.to_owned()} alt={node.words()} />),
                None => html!({ node.words() }),
            }
        }
        Node::Element(Kind::Formula { is_block }, _) => formula(&node.words(), *is_block),
        Node::Element(kind, inside) => element(kind, draw(page, inside, scene)),
    };
    nodes.iter().map(one).collect()
}

fn element(kind: &Kind, inside: Html) -> Html {
    let tag = match kind {
        Kind::Paragraph => "p",
        Kind::Heading(_) => "h3",
        Kind::Listing(_) => "pre",
        Kind::Quote => "blockquote",
        Kind::Bullets => "ul",
        Kind::Numbers => "ol",
        Kind::Item => "li",
        Kind::Table => "table",
        Kind::HeadRow => return html!(<tr class="head">{inside}</tr>),
        Kind::Row => "tr",
        Kind::Cell => "td",
        Kind::Emphasis => "em",
        Kind::Strong => "strong",
        Kind::Link(address) => {
            return html!(<a href={address.clone()} target="_blank" rel="noopener noreferrer">{inside}</a>);
        }
        Kind::Term(_) | Kind::Image(_) | Kind::Formula { .. } | Kind::Plain => return inside,
    };
    html!(<@{tag}>{inside}</@>)
}

/// One that cannot be read shows as it was written.
fn formula(latex: &str, is_block: bool) -> Html {
    let tree = if HAS_STUDIO { mathml(latex, is_block).ok() } else { None };
    tree.map_or_else(|| html!(<code>{latex}</code>), math)
}

fn math(node: Math) -> Html {
    match node {
        Math::Text(text) => html!({ text }),
        Math::Element { tag, attributes, children } => {
            let mut element = VTag::new(tag);
            attributes.into_iter().for_each(|(name, value)| element.add_attribute(name, value));
            element.add_children(children.into_iter().map(math));
            element.into()
        }
    }
}

#[derive(Clone)]
struct Asked(Rc<Scene>, Expression);

impl PartialEq for Asked {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

#[derive(Properties, PartialEq)]
struct ValueProps {
    page: Page,
    of: Asked,
}

/// A value can take a whole run to work out, so it is kept while the stage plays.
#[component]
fn Value(ValueProps { page, of }: &ValueProps) -> Html {
    let found = use_memo(of.clone(), |Asked(scene, expression)| scene.moment.value(expression).ok().flatten());
    value(page, found.as_ref().as_ref())
}

pub fn value(page: &Page, value: Option<&Arg>) -> Html {
    let amounts = [message!("seconds"), message!("gb-seconds")];
    match value {
        Some(Arg::Message(sentence)) if !amounts.iter().any(|amount| amount.is_like(sentence)) => page.rich(sentence),
        _ => page.emphasised(value.map_or("–".to_owned(), |value| page.show(value.clone()))),
    }
}
