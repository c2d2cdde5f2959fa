//! A lesson that is being taken: which beat is shown, what the student has done, and what the engine makes of it.

use std::rc::Rc;

use yarnscope::course::{Beat, Goal, Kind, Lesson, Move, Node, Prose, Scene, Show, Source, Verdict, Work, check};
use yarnscope::engine::config::{File, Problem};
use yarnscope::engine::sim::Position;

#[derive(Clone)]
pub struct Player {
    pub lesson: Rc<Lesson>,
    pub files: Rc<[File]>,
    pub work: Work,
    pub index: usize,
    /// The heading that it was opened at. If it is empty, the lesson goes on where its reader left it.
    pub opened_at: String,
    /// The earlier beat of a graded lesson whose open question this one would answer. The stage stays at that question.
    pub locked_by: Option<usize>,
    /// The beats that have been shown since it was opened.
    pub(super) shown: Vec<usize>,
    /// What the stage is showing, or is on its way to.
    pub scene: Rc<Scene>,
    /// The steps that are still to be played, the last first.
    pub(super) way: Vec<Position>,
    /// Where the beat's text takes its values from.
    pub told: Rc<Scene>,
    /// What follows an answer, or a goal that is met.
    pub outcome: Option<Rc<Scene>>,
    pub verdict: Option<Verdict>,
    /// The goal's workload that is on the stage.
    pub workload: usize,
    /// Whether it shows a draft from the editor.
    pub is_preview: bool,
    /// Whether it has anything that only the studio can draw.
    pub(super) needs_studio: bool,
    /// How many answers have been given and goals met since it was opened.
    pub attempts: usize,
    /// It has just been opened from files, and earlier work on it has yet to be looked for.
    pub is_dropped: bool,
    /// What the check of those files has to tell their author.
    pub warnings: Vec<Problem>,
}

impl Player {
    /// `files` are those of the work's source.
    pub fn new(files: Vec<File>, work: Work) -> Result<Self, Problem> {
        let lesson = Rc::new(Lesson::read(&files, &work.seed)?);
        Ok(Self::in_lesson(lesson, files.into(), work))
    }

    fn in_lesson(lesson: Rc<Lesson>, files: Rc<[File]>, work: Work) -> Self {
        let work = work.renamed_for(&lesson);
        let index = lesson.beats.iter().position(|beat| beat.name() == work.beat).unwrap_or(0);
        let scene = Rc::new(lesson.beats[0].scene.clone());
        let mut player = Self {
            needs_studio: needs_studio(&lesson),
            workload: 0,
            is_preview: false,
            lesson,
            files,
            opened_at: work.beat.clone(),
            work,
            index,
            locked_by: None,
            shown: Vec::new(),
            told: scene.clone(),
            scene,
            way: Vec::new(),
            outcome: None,
            verdict: None,
            attempts: 0,
            is_dropped: false,
            warnings: Vec::new(),
        };
        player.turn_to(index);
        player
    }

    /// A lesson from the user's own files, if it passes the check of the command line.
    pub(super) fn dropped(files: &[File]) -> Result<Self, Problem> {
        let page = crate::shell::latest();
        let report = page.map(|page| check(files, &page.narrator)).transpose()?;
        let player = Self::new(files.to_vec(), Work::new(Source::Files(files.to_vec()), ""))?;
        Ok(Self { is_dropped: true, warnings: report.map(|report| report.warnings).unwrap_or_default(), ..player })
    }

    /// The same lesson with other work, which may be of another variant.
    pub fn with_work(&self, work: Work) -> Result<Self, Problem> {
        let work = Work { source: self.work.source.clone(), ..work };
        if work.has_seed(&self.work.seed) {
            return Ok(Self::in_lesson(self.lesson.clone(), self.files.clone(), work));
        }
        Self::new(self.files.to_vec(), work)
    }

    /// Like a hand-in, it asks for no id and is not stored.
    pub fn previewing(self) -> Self {
        let work = Work { is_handed_in: true, browser_ids: Default::default(), ..self.work };
        let mut preview = Self { work, is_preview: true, ..self };
        preview.turn_to(preview.index);
        preview
    }

    /// With nothing of its reader's, to be written into a link.
    pub(super) fn blank(&self) -> Self {
        let mut blank = Self::in_lesson(self.lesson.clone(), self.files.clone(), self.work.blank(""));
        blank.work.beat.clear();
        blank
    }

    pub fn beat(&self) -> &Beat {
        &self.lesson.beats[self.index]
    }

    /// `Some(None)` if the student has only asked to see it.
    pub fn answer(&self) -> Option<Option<f64>> {
        self.work.answers.get(self.beat().name()).copied()
    }

    pub fn moves(&self) -> &[Move] {
        self.work.moves_in(self.beat().name())
    }

    pub fn has_pending(&self) -> bool {
        self.locked_by.is_none() && self.beat().is_open_question(&self.work)
    }

    /// The open questions of other beats that are asked in this beat's run.
    /// In a graded lesson, only one that the reader has seen and turned back from counts.
    pub(super) fn questions_nearby(&self) -> impl Iterator<Item = &Beat> {
        let counts = |index: usize| match self.lesson.is_graded {
            true => index != self.index && !self.work.is_handed_in,
            false => index > self.index && self.shown.contains(&index),
        };
        let others = self.lesson.beats.iter().enumerate().filter(move |(index, _)| counts(*index));
        others
            .map(|(_, beat)| beat)
            .filter(|beat| beat.is_open_question(&self.work) && beat.shares_run_with(self.beat()))
    }

    /// Whether a question is still to come, whose answer the rest of the run might show.
    pub fn will_ask(&self) -> bool {
        let is_open = |beat: &Beat| beat.is_open_question(&self.work);
        self.beat().goal.is_none()
            && self.lesson.beats[self.index..].iter().take_while(|beat| beat.goal.is_none()).any(is_open)
    }

    /// Whether it only sets the scene for a question in the next beat.
    pub fn leads_to_question(&self) -> bool {
        let is_open = |next: &Beat| next.is_open_question(&self.work);
        self.beat().question.is_none()
            && self.beat().goal.is_none()
            && self.lesson.beats.get(self.index + 1).is_some_and(is_open)
    }

    pub fn needs_seed(&self) -> bool {
        self.lesson.is_graded && self.work.seed.is_empty() && !self.work.is_handed_in
    }

    /// Whether the stage shows what follows a goal, and not the student's own attempt.
    pub fn is_watching(&self) -> bool {
        self.verdict.is_some() && self.outcome.as_ref().is_some_and(|outcome| Rc::ptr_eq(outcome, &self.scene))
    }

    pub fn is_watching_hadoop(&self) -> bool {
        self.is_watching() && self.has_hadoop_to_watch()
    }

    /// Whether the student has been the scheduler, and one of Hadoop's plays out after that.
    pub fn has_hadoop_to_watch(&self) -> bool {
        let is_stock = |scene: &Rc<Scene>| scene.moment.document().file().scheduler().class().is_some();
        self.beat().goal.as_ref().is_some_and(Goal::is_scheduling) && self.outcome.as_ref().is_some_and(is_stock)
    }

    pub fn turn_to(&mut self, index: usize) {
        if index != self.index {
            self.workload = 0;
        }
        self.index = index.min(self.lesson.beats.len() - 1);
        self.work.beat = self.beat().name().to_owned();
        if !self.shown.contains(&self.index) {
            self.shown.push(self.index);
        }
        (self.told, self.verdict) = (Rc::new(self.beat().scene.clone()), None);
        let can_lock = self.lesson.is_graded && !self.work.is_handed_in;
        self.locked_by = self.lesson.question_to_answer_before(self.index, &self.work).filter(|_| can_lock);
        if let Some(question) = self.locked_by {
            self.scene = Rc::new(Scene { approach: Vec::new(), ..self.lesson.beats[question].scene.clone() });
            self.outcome = None;
            return;
        }
        let answered = self.beat().question.as_ref().filter(|_| !self.has_pending());
        self.outcome = answered.map(|(_, outcome)| Rc::new(outcome.clone()));
        self.scene = self.outcome.clone().unwrap_or(self.told.clone());
        self.try_out(self.moves().to_vec());
    }

    pub(super) fn give(&mut self, answer: Option<f64>) {
        self.work.answers.insert(self.beat().name().to_owned(), answer);
        self.attempts += usize::from(answer.is_some());
        self.turn_to(self.index);
    }

    /// Has the beat's goal judge these changes, if it has one.
    pub(super) fn try_out(&mut self, moves: Vec<Move>) {
        let lesson = self.lesson.clone();
        let beat = &lesson.beats[self.index];
        let Some(goal) = beat.goal.as_ref().filter(|_| self.locked_by.is_none()) else { return };
        let verdict = goal.judge(&moves);
        self.attempts += usize::from(verdict.is_met() && self.verdict.as_ref().is_some_and(|last| !last.is_met()));
        self.outcome = verdict.is_met().then(|| Rc::new(goal.outcome(&verdict, self.workload).0));
        self.scene = Rc::new(Scene { moment: verdict.moment(self.workload).clone(), ..beat.scene.clone() });
        if !goal.has_conditions() {
            self.told = self.scene.clone();
        }
        self.verdict = Some(verdict);
        if moves != self.moves() {
            self.work.moves.insert(beat.name().to_owned(), moves);
        }
    }
}

fn needs_studio(lesson: &Lesson) -> bool {
    let has_board = |beat: &Beat| beat.scene.show == Show::Board || beat.goal.as_ref().is_some_and(Goal::is_scheduling);
    let mut elements = lesson.all_prose().flat_map(Prose::nodes).flat_map(Node::elements);
    lesson.beats.iter().any(has_board) || elements.any(|(kind, _)| matches!(kind, Kind::Formula { .. }))
}
