//! The levels at which something happens, and what to say at each.

use super::{Claim, Division, Rule};
use crate::engine::model::{Arg, Message, SharedSort};
use crate::engine::trace::Names;
use crate::message;

/// Levels that are closer than this, in MB, make one round.
const SAME_LEVEL: f64 = 0.5;
/// How many queues one round names.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// In MB for a weight of 1.
    pub level: f64,
    pub sentences: Vec<Message>,
}

impl Division {
    /// From level 0 until both rules have stopped. They rise together.
    pub fn rounds(&self, names: &Names) -> Vec<Round> {
        let of_queues = self.claims.iter().flat_map(|claim| self.turns(claim, names));
        let mut events: Vec<(f64, Message, bool)> = of_queues.map(|(level, said)| (level, said, true)).collect();
        events.extend(self.ends().into_iter().map(|(level, said)| (level, said, false)));
        events.shared_sort_by(|a, b| a.0.total_cmp(&b.0));

        let has_minimums = self.claims.iter().any(|claim| claim.minimum > 0);
        let start = message!(if has_minimums { "water-start-minimums" } else { "water-start" });
        let mut rounds = vec![Round { level: 0.0, sentences: vec![start] }];
        for together in events.chunk_by(|a, b| b.0 - a.0 < SAME_LEVEL) {
            let said = |is_of_queue| together.iter().filter(move |it| it.2 == is_of_queue).map(|it| it.1.clone());
            let unnamed = said(true).count().saturating_sub(MOST_NAMED);
            let others = (unnamed > 0).then(|| message!("water-others", count = unnamed));
            let sentences = said(true).take(MOST_NAMED).chain(others).chain(said(false)).collect();
            rounds.push(Round { level: together[together.len() - 1].0, sentences });
        }
        rounds
    }

    /// Where a queue starts or stops rising, if the level gets there.
    fn turns(&self, claim: &Claim, names: &Names) -> Vec<(f64, Message)> {
        let turn = |id, amount: i64, rules: &[Rule]| {
            let is_reached = |level: &f64| rules.iter().any(|&rule| *level < self.filling(rule).level + SAME_LEVEL);
            let level = claim.level_for(amount).filter(is_reached)?;
            Some((level, message!(id, queue = names.queue(claim.queue), amount = Arg::Memory(amount))))
        };
        let rules_where = |holds: &dyn Fn((i64, i64)) -> bool| -> Vec<Rule> {
            Rule::BOTH.into_iter().filter(|&rule| holds(claim.bounds(rule))).collect()
        };
        let rises = rules_where(&|(least, most)| 0 < least && least < most);
        let is_capped = rules_where(&|(_, most)| Some(most) == claim.maximum);
        let is_content = claim.maximum.is_none_or(|maximum| claim.demand < maximum);
        let turns = [
            turn("water-leaves-minimum", claim.minimum, &rises),
            claim.maximum.and_then(|maximum| turn("water-at-maximum", maximum, &is_capped)),
            turn("water-demand-met", claim.demand, &[Rule::Textbook]).filter(|_| is_content),
        ];
        turns.into_iter().flatten().collect()
    }

    fn ends(&self) -> Vec<(f64, Message)> {
        let end = |rule: Rule, whose: &str| {
            let filling = self.filling(rule);
            // Each share is rounded to a whole MB.
            let (left, slack) = (filling.left_over(), self.claims.len() as i64);
            let id = match left {
                _ if left > slack => "water-left-over",
                _ if left < -slack && filling.level == 0.0 => "water-overdrawn",
                _ => "water-all-given",
            };
            let (total, left) = (Arg::Memory(filling.total), Arg::Memory(left.saturating_abs()));
            (filling.level, message!(id, whose = message!("water-whose", rule = whose), total = total, left = left))
        };
        if self.hadoop == self.textbook {
            vec![end(Rule::Hadoop, "both")]
        } else {
            vec![end(Rule::Hadoop, "hadoop"), end(Rule::Textbook, "textbook")]
        }
    }
}
