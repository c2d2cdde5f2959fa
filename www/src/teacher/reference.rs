//! The lesson format in brief, by example.

use yarnscope::message;
use yew::prelude::*;

use crate::page::Page;

const EXAMPLES: [(&str, &str); 13] = [
    ("## Heading", "editor-help-beat"),
    ("{run.mean-finish}", "editor-help-value"),
    ("go 10s", "editor-help-go"),
    ("choice app.a.finish < app.b.finish", "editor-help-choice"),
    ("guess run.last-finish within 2s", "editor-help-guess"),
    ("write", "editor-help-write"),
    ("allow queues/root.a/weight 1 to 10\nallow policy\nallow choices", "editor-help-allow"),
    ("goal run.mean-finish < under(fair, run.mean-finish)", "editor-help-goal"),
    ("workloads 5", "editor-help-workloads"),
    ("solution set policy/apps remaining", "editor-help-solution"),
    ("### Hint\n### Answer", "editor-help-parts"),
    ("vary: tasks = 12 | 14 | 16", "editor-help-vary"),
    ("$`\\frac{used}{weight}`$", "editor-help-formula"),
];

pub fn draw(page: &Page) -> Html {
    let entry = |(example, about): (&str, &'static str)| html!(<><dt><code>{example}</code></dt><dd>{page.say(message!(about))}</dd></>);
    html! {
        <details class="editor-reference">
            <summary>{page.say(message!("editor-reference"))}</summary>
            <dl tabindex="0">{for EXAMPLES.map(entry)}</dl>
        </details>
    }
}
