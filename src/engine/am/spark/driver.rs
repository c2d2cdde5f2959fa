//! The driver: it waits for executors, and then runs the stages in turn.
//!
//! It keeps a clock of its own, which each heartbeat brings up to date, so that tasks start and end at exact times.

use std::rc::Rc;

use super::executors::Executors;
use super::target::{Load, Target};
use crate::engine::model::{AppId, ContainerId, SharedSort, Time};
use crate::engine::spec::spark::{SparkSpec, SparkStage};
use crate::engine::trace::StepList;
use crate::engine::trace::spark::SparkStep;

/// What the driver is doing. Stages count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SparkPhase {
    /// No ApplicationMaster has registered yet, or the last one is lost.
    AwaitsAm,
    AwaitsExecutors {
        needed: u32,
        until: Time,
    },
    /// The session has no work until this stage begins.
    Paused {
        stage: u32,
        until: Time,
    },
    Stage(u32),
    /// The session stays open after its last stage.
    Idle {
        until: Time,
    },
    Finished,
}

#[derive(Clone, Debug)]
pub(super) struct Driver {
    app: AppId,
    job: Rc<SparkSpec>,
    clock: Time,
    pub phase: SparkPhase,
    pub phase_began: Time,
    pub executors: Executors,
    pub target: Target,
    stage: StageTasks,
    /// In all stages.
    pub tasks_done: u64,
    /// How many tasks, phases and idle executors have ended, and how often a stage has wanted more than before.
    pub milestones: u64,
    /// These two are for the ApplicationMaster to take.
    pub releases: Vec<ContainerId>,
    pub steps: StepList<SparkStep>,
}

/// Spark: `TaskSetManager`
#[derive(Clone, Debug, Default)]
struct StageTasks {
    /// Those that have never started.
    fresh: std::ops::Range<u32>,
    /// Those that were lost with an executor. They go first, from the back.
    retries: Vec<u32>,
    unfinished: u32,
    /// The most executors that have been wanted for them.
    highest_target: u32,
}

impl Driver {
    pub fn new(app: AppId, job: &Rc<SparkSpec>) -> Self {
        Self {
            app,
            job: job.clone(),
            clock: Time::ZERO,
            phase: SparkPhase::AwaitsAm,
            phase_began: Time::ZERO,
            executors: Executors::default(),
            target: Target::initial(job),
            stage: StageTasks::default(),
            tasks_done: 0,
            milestones: 0,
            releases: Vec::new(),
            steps: StepList::default(),
        }
    }

    /// The longest wait counts from when the driver was `created`. Spark: `CoarseGrainedSchedulerBackend#isReady`
    pub fn await_executors(&mut self, created: Time, now: Time) {
        self.clock = now;
        let (needed, until) = (self.job.executors_to_start(), now.max(created + self.job.max_registered_wait));
        self.enter(SparkPhase::AwaitsExecutors { needed, until });
        if needed > 0 && until > now {
            self.steps.push(SparkStep::Waits { app: self.app, needed, wanted: self.job.executors, wait: until - now });
        }
    }

    /// Does all that falls due up to `now`.
    pub fn run_until(&mut self, now: Time) {
        while self.next_event() <= now {
            self.clock = self.next_event();
            self.handle_due_events();
        }
        self.clock = now;
        self.remove_idle_executors();
    }

    /// Idle timeouts are not among these. They matter only to a heartbeat, and to a stage that is about to begin.
    pub fn next_event(&self) -> Time {
        let raise = self.target.raise_at.filter(|due| *due > self.clock).unwrap_or(Time::NEVER);
        self.phase_end().min(self.executors.next_task_end()).min(raise)
    }

    /// Executors have come or gone, and the `lost` tasks have to run again.
    pub fn executors_changed(&mut self, mut lost: Vec<u32>) {
        lost.shared_sort_by(|a, b| b.cmp(a));
        self.stage.retries.append(&mut lost);
        self.offer_all_slots();
        self.handle_due_events();
    }

    pub fn load(&self) -> Load {
        let StageTasks { fresh, retries, unfinished, .. } = &self.stage;
        let waiting = (fresh.len() + retries.len()) as u32;
        Load { waiting, unfinished: *unfinished, needed: self.job.executors_needed(*unfinished) }
    }

    fn handle_due_events(&mut self) {
        loop {
            if self.executors.next_task_end() <= self.clock {
                self.finish_task();
            } else if self.phase_end() <= self.clock {
                self.next_phase();
            } else {
                return self.update_target();
            }
        }
    }

    fn phase_end(&self) -> Time {
        match self.phase {
            SparkPhase::AwaitsExecutors { needed, .. } if self.executors.count() >= needed => self.clock,
            SparkPhase::Stage(_) if self.stage.unfinished == 0 => self.clock,
            SparkPhase::AwaitsExecutors { until, .. }
            | SparkPhase::Paused { until, .. }
            | SparkPhase::Idle { until } => until,
            SparkPhase::AwaitsAm | SparkPhase::Stage(_) | SparkPhase::Finished => Time::NEVER,
        }
    }

    fn next_phase(&mut self) {
        let app = self.app;
        match self.phase {
            SparkPhase::AwaitsExecutors { needed, .. } => {
                let (executors, wanted) = (self.executors.count(), self.job.executors);
                if needed > 0 {
                    self.steps.push(SparkStep::Ready { app, executors, needed, wanted });
                }
                self.pause_before(1);
            }
            SparkPhase::Paused { stage, .. } => self.start_stage(stage),
            SparkPhase::Stage(stage) => {
                self.steps.push(SparkStep::StageFinished { app, stage, took: self.clock - self.phase_began });
                self.pause_before(stage + 1);
            }
            SparkPhase::Idle { .. } | SparkPhase::AwaitsAm | SparkPhase::Finished => self.enter(SparkPhase::Finished),
        }
    }

    fn enter(&mut self, phase: SparkPhase) {
        (self.phase, self.phase_began) = (phase, self.clock);
        self.milestones += 1;
    }

    fn pause_before(&mut self, stage: u32) {
        let next = self.job.stages.get(stage as usize - 1);
        let lasts = next.map_or(self.job.idle, |next| next.pause);
        let until = self.clock + lasts;
        self.enter(if next.is_some() { SparkPhase::Paused { stage, until } } else { SparkPhase::Idle { until } });
        if lasts > Time::ZERO {
            self.steps.push(SparkStep::SessionIdle { app: self.app, lasts, executors: self.executors.count() });
        }
    }

    fn start_stage(&mut self, stage: u32) {
        self.remove_idle_executors();
        self.enter(SparkPhase::Stage(stage));
        let tasks = self.stage_spec().map_or(0, |spec| spec.tasks);
        self.stage = StageTasks { fresh: 0..tasks, unfinished: tasks, ..StageTasks::default() };
        self.target.is_initializing = false;
        let executors = self.executors.count();
        let slots = u64::from(executors) * u64::from(self.job.slots_per_executor());
        self.steps.push(SparkStep::StageStarted { app: self.app, stage, tasks, executors, slots });
        self.offer_all_slots();
    }

    fn stage_spec(&self) -> Option<&SparkStage> {
        if let SparkPhase::Stage(stage) = self.phase { self.job.stages.get(stage as usize - 1) } else { None }
    }

    /// One task to each executor in turn, so that they are spread evenly. Spark: `TaskSchedulerImpl#resourceOffers`
    fn offer_all_slots(&mut self) {
        if self.load().waiting == 0 {
            return;
        }
        let slots = self.job.slots_per_executor();
        let with_room = self.executors.iter().filter(|executor| executor.busy_slots < slots);
        let mut offers: Vec<_> =
            with_room.map(|executor| (executor.id.container, slots - executor.busy_slots)).collect();
        while !offers.is_empty() {
            offers.retain_mut(|(executor, free)| {
                *free -= 1;
                self.start_task(*executor) && *free > 0
            });
        }
    }

    /// False if no task waits.
    fn start_task(&mut self, executor: ContainerId) -> bool {
        let Some(task) = self.stage.retries.pop().or_else(|| self.stage.fresh.next()) else { return false };
        let duration = self.stage_spec().map_or(Time::ZERO, |spec| spec.duration_of(task));
        self.executors.start_task(executor, task, duration, self.clock);
        true
    }

    /// The slot goes straight to the next task. Spark: `CoarseGrainedSchedulerBackend`, on a `StatusUpdate`
    fn finish_task(&mut self) {
        let caches = self.stage_spec().is_some_and(|spec| spec.caches);
        let Some(executor) = self.executors.finish_task(caches) else { return };
        self.stage.unfinished -= 1;
        self.tasks_done += 1;
        self.milestones += 1;
        self.start_task(executor);
    }

    fn update_target(&mut self) {
        let Some(mut step) = self.target.update(self.app, self.load(), self.executors.count(), self.clock) else {
            return;
        };
        if self.target.executors > self.stage.highest_target {
            self.stage.highest_target = self.target.executors;
            self.milestones += 1;
        }
        // Each of a stage's last tasks lowers the target. One step tells of all since the last heartbeat.
        if let SparkStep::TargetLowered { from, .. } = &mut step
            && let Some(&SparkStep::TargetLowered { from: earlier, .. }) = self.steps.last()
        {
            *from = earlier;
            self.steps.pop();
        }
        self.steps.push(step);
    }

    /// Spark: `ExecutorAllocationManager#schedule`
    fn remove_idle_executors(&mut self) {
        if self.target.next_timeout(&self.executors).is_none_or(|(_, due)| due > self.clock) {
            return;
        }
        if std::mem::take(&mut self.target.is_initializing) {
            self.update_target();
        }
        for (executor, timeout) in self.target.executors_to_remove(&self.executors, self.clock) {
            self.executors.remove(std::iter::once(executor.id.container));
            self.releases.push(executor.id.container);
            self.steps.push(SparkStep::ExecutorTimedOut { executor: executor.id, timeout });
            self.milestones += 1;
        }
    }
}
