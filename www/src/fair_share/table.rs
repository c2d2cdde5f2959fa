//! The picture's numbers.

use yarnscope::engine::model::{Arg, Message, QueueId};
use yarnscope::explain::fair_share::{Division, Rule};
use yarnscope::message;
use yew::prelude::*;

use super::tank;
use crate::page::Page;

const MOST_ROWS: usize = 8;

/// Of many queues it has the first few, and the one that is selected.
pub fn draw(page: &Page, division: &Division, selected: QueueId, level: f64) -> Html {
    let (claims, shares) = (&division.claims, Rule::BOTH.map(|rule| division.shares_at(rule, level)));
    let shown: Vec<usize> = (0..claims.len()).filter(|&row| row < MOST_ROWS || claims[row].queue == selected).collect();
    let row = |&row: &usize| {
        let (claim, amount) = (&claims[row], |mb: i64| html!(<td>{page.show(Arg::Memory(mb))}</td>));
        html! {
            <tr aria-current={(claim.queue == selected).then_some("true")}>
                <th scope="row" class="tinted" ~style={page.queue_colour(claim.queue).style()}>{page.frame.names().queue(claim.queue)}</th>
                <td>{page.show(claim.weight)}</td>
                {amount(claim.demand)}{amount(shares[0][row])}{amount(shares[1][row])}
            </tr>
        }
    };
    let headings = ["term-queue", "term-weight", "water-key-demand"].map(Message::new).into_iter();
    let heading = |label| html!(<th scope="col">{page.say(label)}</th>);
    html! {
        <>
            <table class="water-table">
                <thead><tr>{for headings.chain(Rule::BOTH.map(tank::name)).map(heading)}</tr></thead>
                <tbody>{for shown.iter().map(row)}</tbody>
            </table>
            if shown.len() < claims.len() {
                <p class="muted">{page.say(message!("list-more", count = claims.len() - shown.len()))}</p>
            }
        </>
    }
}
