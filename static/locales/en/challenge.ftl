### Scheduling by hand, the board, and goals that the student meets as the scheduler.

## In a run

scheduler-manual = By hand
compare-rule-manual = Your own choices.
policy-manual = you choose
code-follow-choice = do what was chosen by hand
timing-by-hand = Scheduling by hand needs textbook timing. Set the model “timing” to “textbook”.
end-awaits-choice = The run waits for a choice at { $time }. { $unfinished }
refused-choice = The choice cannot be made: { $reason }.
reason-left-idle = it is left idle
reason-preempted-by-hand = its room is to go to { $app }
reason-no-such-choice = the node is reserved or gone, or the application has no such request or container
did-assign = Gave { $app } a container on { $node }
did-reserve = Reserved { $node } for { $app }
did-preempt = Preempted { $victim } on { $node } for { $app }
did-leave-idle = Left { $node } idle
did-let-wait = Preempted nothing

## Choosing

ask-room = { $node } has { $free } free. Who gets it?
ask-no-room = There is no room for { $app }. Preempt, or let it wait?
ask-count = Choice { $number }.
ask-over = Every job has ended, after { $count ->
        [one] one choice
       *[other] { $count } choices
    }.
ask-over-more = Your score is below, beside those of Hadoop's schedulers.
ask-return = Go to the open choice
choice-assign = Give
choice-reserve = Reserve
choice-reserve-more = It does not fit yet. The node takes nothing else until it does.
choice-preempt = Preempt { $victim } on { $node }, which loses { $lost }
choice-idle = Leave { $node } idle
choice-wait = Let it wait
what-if = What would Hadoop do?
what-if-nothing = Nothing is placed on { $node }.
what-if-unreachable = It cannot be asked: its limits would never have allowed the containers that are running.
what-if-no-room = All three let it wait for now. FIFO never preempts. Capacity and Fair do only where preemption is switched on, and after a warning.

## The board

board-by-hand = By hand
board-by-policy = By policy
board-mode = How you schedule
board-waiting = Waiting
board-nobody-waits = Nobody is waiting.
board-node-use = { $used } of { $total }
board-vcores = vcores
board-reserved = reserved for { $app }
board-request = { $count } × { $size }
board-task-time = { $time } each
board-claimed-time = claims { $time } each
board-holds = uses { $used }
board-waited = waited { $time }
board-due = due at { $time }
board-data-here = its data is here
board-data-at = data on { $places }
board-who-ran = Who ran when
board-chart = { $name }: the containers of each job over time
board-jobs = The jobs
board-job = Job
board-arrival = Arrives
board-tasks = Tasks
board-deadline = Due
board-end = Ends
board-is-late = late
score-you = You
score-of-app = { $app }: { $metric }
score-condition = Condition { $number }

## Goals

goal-target = needs { $sign } { $target }
goal-show-workload = workload { $number }: show me
goal-workloads = Judged on { $count } workloads:
goal-workload-met = Workload { $number }: met
goal-workload-failed = Workload { $number }: not met
goal-unfinished = A job never finishes on this workload, so no condition counts. Is a node always skipped?
goal-play-again = Play again
goal-watch-hadoop = Watch Hadoop do it
challenges = Challenges
challenges-start = Be the scheduler: challenges
contents-challenges = Give out each container by hand, and then write the rule. Each challenge needs one new idea.
score-best = Sample solution
board-queue = in { $queue }
board-weight = in { $queue }, weight { $weight }
goal-own-run = Back to your own run
contents-by-hand = Schedule the open run by hand
board-task-times = { $least } to { $most } each
challenge-next = Next challenge
ask-keys = Click an answer, or press its number.
ask-take-back = Take back
ask-again = Choose again from here
