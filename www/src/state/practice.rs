//! "Who goes next?", asked again and again of the run on the stage.

use std::rc::Rc;

use yarnscope::course::Contest;
use yarnscope::engine::sim::Position;
use yarnscope::message;

use super::{Course, Notice, State, View};

/// Among how many contests one with another winner than the last is sought.
const LOOK_AHEAD: usize = 8;

#[derive(Clone)]
pub struct Practice {
    pub contest: Contest,
    pub picked: Option<usize>,
    pub right: usize,
    pub answered: usize,
}

impl State {
    /// After the last contest of a run comes the first again.
    pub(super) fn practise(&mut self) {
        let find = |from| Contest::next(&self.run.timeline(), from);
        let winner = |contest: &Contest| contest.candidates.iter().find(|it| it.is_first).map(|it| it.name.clone());
        let last = self.course.practice.as_ref().and_then(|practice| winner(&practice.contest));
        let first = find(self.frame.position).or_else(|| find(Position::default()));
        let mut following = std::iter::successors(first.clone(), |contest| find(contest.told_at)).take(LOOK_AHEAD);
        let Some(contest) = following.find(|contest| winner(contest) != last).or(first) else {
            (self.course.shows_contents, self.course.practice) = (false, None);
            self.notice = Some(Notice::Info(message!("practice-none")));
            return;
        };
        let (right, answered) = self.course.practice.as_ref().map_or((0, 0), |it| (it.right, it.answered));
        self.pause_at(contest.asked_at);
        (self.view, self.notice, self.range) = (View::Stage, None, None);
        let practice = Practice { contest, picked: None, right, answered };
        self.course = Course::default();
        self.course.practice = Some(Rc::new(practice));
    }

    pub(super) fn pick(&mut self, index: Option<usize>) {
        // An index that is no candidate's only shows the answer.
        let index = index.unwrap_or(usize::MAX);
        let Some(practice) = self.course.practice.as_mut().filter(|it| it.picked.is_none()) else { return };
        let practice = Rc::make_mut(practice);
        practice.picked = Some(index);
        if let Some(candidate) = practice.contest.candidates.get(index) {
            practice.answered += 1;
            practice.right += usize::from(candidate.is_first);
        }
        let told_at = practice.contest.told_at;
        self.pause_at(told_at);
        self.notice = None;
    }
}
