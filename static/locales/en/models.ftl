## Settings

model-bad-choice = The model setting "{ $name }" is "{ $value }", but must be one of: { $known }.
model-bad-whole = The model setting "{ $name }" is "{ $value }", but must be a whole number from { $least } to { $most }.
model-bad-number = The model setting "{ $name }" is "{ $value }", but must be a number from { $least } to { $most }.
model-times = ×{ $factor }
configured-models = The model changes: { $changes }.
    .more = It holds from now on. What has happened stands.
reason-would-reserve = { $left ->
    [none] it needs { $size }, the node is full, and nothing is held for it
   *[some] it needs { $size }, only { $free } is free, and nothing is held for it
}
    .more = Under all-or-nothing a request is allocated whole or not at all. No memory stands idle, but small requests take each gap before a large one fits.
model-three-phases = "phases" must be three numbers: how long copy, sort and reduce take.

model-locality = Locality
    .origin = Delay scheduling is Hadoop's own. How much slower a far task runs is a model.
model-delay = Delay scheduling
    .about = Whether the scheduler lets an application turn down nodes that lack its data. These are Hadoop's own settings.
    .off = off
    .on = on
model-rack-slowdown = Same rack
    .about = How many times longer a task takes on another node of its data's rack.
model-remote-slowdown = Other rack
    .about = How many times longer a task takes outside its data's rack.
model-failures = Failures
    .origin = These are the rules of MapReduce's AM. They are modelled here, not checked against Hadoop.
model-blacklist = Blacklist
    .about = Whether an ApplicationMaster stops using a node on which its tasks keep failing. It ignores the list while that holds 33% of the nodes or more.
    .on = on
    .off = off
model-blacklist-after = After failures
    .about = How many of an application's tasks have to fail on a node before it is blacklisted. A kill for memory counts too.
model-max-attempts = Tries per task
    .about = A task that fails this often fails its application.
model-all-or-nothing = Large requests
    .origin = Reservation is Hadoop's own. All-or-nothing is not in Hadoop; Mesos works that way.
model-allocation = If it does not fit
    .about = Hadoop holds the node until enough of it is free. Under all-or-nothing nothing is held.
    .reserve = reserve the node
    .all-or-nothing = all-or-nothing
model-isolation = Isolation
    .origin = Hadoop's nodes have these modes, though 3.3.1's defaults enforce no limit. They are modelled here, not checked against Hadoop.
model-memory-isolation = Memory
    .about = A monitor looks at each task now and then; with cgroups the kernel kills it the moment that it passes its limit. In Hadoop 3.3.1 polling needs yarn.nodemanager.resource.memory.enforced set to false.
    .polling = polling
    .cgroups = cgroups
model-poll-interval = Poll every
    .about = The time between two looks of the memory monitor.
model-virtual-ratio = Virtual memory ratio
    .about = How many times its container's size a task may map.
model-cpu-isolation = CPU
    .about = Without isolation, cores go by what tasks try to use. With cgroups they go by vcores, and strict caps a task even on an idle node.
    .none = none
    .cgroups = cgroups
    .strict = strict
model-speculation = Speculation
    .origin = Classic is early Hadoop's rule. LATE (Longest Approximate Time to End) is from a paper of 2008. Hadoop 3 uses neither.
model-speculator = Copies
    .about = How the ApplicationMaster picks the tasks that get a second, racing attempt.
    .none = none
    .classic = classic
    .late = LATE
model-min-run-time = Run at least
    .about = A task is not judged before it has run this long.
model-classic-gap = Behind the mean by
    .about = Classic copies a task whose score is this far below the mean of its kind.
model-speculative-cap = Cap
    .about = SpeculativeCap: the part of the cluster's slots that the copies of all applications may take together.
model-slow-node = Slowest nodes
    .about = SlowNodeThreshold: a node whose total progress is below this percentile gets no copy.
model-slow-task = Slowest tasks
    .about = SlowTaskThreshold: only a task whose rate is below this percentile is copied.
model-deadlines = Deadlines
    .origin = Neither deadline scheduler is in Hadoop. They follow research designs of 2010.

scheduler-deadline = Deadline
scheduler-constraint = Constraint
policy-deadline = the largest shortfall goes first
policy-promises = each gets what it was promised

## Alternatives

alternative-no-delay = No delay
    .rule = Take the first node that reports.
alternative-delay = Delay scheduling
    .rule = Let scheduling opportunities go by, for a node with the data.
alternative-no-blacklist = No blacklist
    .rule = Try again wherever there is room.
alternative-blacklist = Blacklist
    .rule = Stop using a node on which tasks keep failing.
alternative-reserve = Reservation
    .rule = Hold a node until the large request fits.
alternative-all-or-nothing = All-or-nothing
    .rule = Allocate it whole, or hold nothing for it.
alternative-unisolated = No cgroups
    .rule = Poll memory; cores go to whoever grabs them.
alternative-cgroups = cgroups for CPU
    .rule = Poll memory; share cores by vcores.
alternative-strict = Strict cgroups
    .rule = Kill at once; never more cores than allocated.
alternative-no-speculation = No speculation
    .rule = Wait for every task, however slow.
alternative-classic = Classic
    .rule = Copy whatever is well behind the mean score.
alternative-late = LATE
    .rule = Copy what will end last, but not onto the slowest nodes.
alternative-fifo = FIFO
    .rule = { compare-rule-fifo }
alternative-deadline = Deadline (soft)
    .rule = { compare-rule-deadline }
compare-rule-deadline = Admit all; serve whoever lacks most to be on time.
alternative-constraint = Constraint (hard)
    .rule = { compare-rule-constraint }
compare-rule-constraint = Admit only what can be promised; refuse the rest.

## Metrics

headline-of-app = { $metric }: { $app }
metric-task-time = Average task time
    .more = From a task's start to the report of its end, over the tasks that succeeded.
metric-idle-held = Idle memory held
    .more = Memory × time that stood free on reserved nodes, where nobody else could use it.
metric-failed-tasks = Tasks killed or failed
    .more = Attempts that their node ended: for too much memory, or by a fault.
metric-copies = Copies launched
    .more = Speculative second attempts that were started.
metric-wasted-work = Work wasted
    .more = Memory × time held by attempts that failed or lost their race.
metric-on-time = On time
    .more = Applications that succeeded by their deadline.
metric-late = Late
    .more = Applications that were admitted and had not succeeded by their deadline.
metric-refused = Refused at once
    .more = Applications with a deadline that were rejected at submission.

## On a node

task-of = task { $task } of { $app }
slowed-by-node = { $node } runs at { $speed } × the usual speed, so { $task } takes { $takes } instead of { $usual }.
    .more = The scheduler does not know how quick a node is. To it, memory is memory.
slowed-in-rack = On { $node }, { $task } reads its data from a neighbour: { $usual } × { $factor } = { $takes }.
    .more = { slowed-remote.more }
slowed-remote = On { $node }, { $task } reads its data from another rack: { $usual } × { $factor } = { $takes }.
    .more = A task away from its data is slower. That is what delay scheduling avoids, at the price of a wait.
slowed-by-both = On { $node }, { $task } is away from its data: { $usual } × { $factor } ÷ speed { $speed } = { $takes }.
task-faulted = { $node } is faulty: { $task } fails there after { $after }.
    .more = A bad node frees its containers quickly, so the scheduler keeps filling it. It is the ApplicationMaster that counts the failures.
killed-physical = The monitor of { $node } kills { $task }: it uses { $used } of { $limit }. Exit code { $exit }.
    .more = Memory decides life or death, and -104 is YARN's code for too much of it. The cure is to ask for a larger container.
killed-twice-over = The monitor of { $node } kills { $task }: { $used } is over twice its { $limit }. Exit code { $exit }.
    .more = At its first poll a task may use up to twice its container's size, because a process that has just forked counts double.
killed-virtual = The monitor of { $node } kills { $task }: it maps { $used } of virtual memory, and may map { $limit }. Exit code { $exit }.
    .more = The limit on virtual memory is the container's size times a ratio, 2.1 by default.
killed-cgroup = The kernel of { $node } kills { $task } the moment it wants { $used } of { $limit }. Exit code { $exit }.
    .more = Under cgroups there is no poll to slip past: even a short spike is fatal. 137 is the code of a process that the kernel has killed.
task-spared = The monitor of { $node } sees { $task } at { $used } of { $limit }, but it is too young to be killed.
    .more = { killed-twice-over.more }
spike-unnoticed = On { $node }, { $task } used { $used } of { $limit } for { $lasted }, and no poll saw it.
    .more = The monitor only looks now and then, so a short spike slips through. Under cgroups it would have been killed.
cores-taken = On { $node }, { $greedy } was allocated { $booked } but takes { $takes } cores, so { $task } gets only { $gets } of its { $wants }.
    .more = CPU decides speed. Without isolation vcores are only bookkeeping: the node's { $cores } cores go by what tasks try to use, here { $wanted } in all.
cores-short = The tasks on { $node } want { $wanted } of its { $cores } cores, so { $task } gets { $gets } of its { $wants }.
cores-by-vcores = On { $node }, { $task } wants { $wants } cores but was allocated { $vcores }, so cgroups give it { $gets }.
    .more = Under cgroups, shares follow vcores. A task may still use the cores that nobody else wants.
cores-capped = On { $node }, { $task } wants { $wants } cores but was allocated { $vcores }, so it is capped at { $gets }.
    .more = In strict mode a task gets no more than it was allocated, even on an idle node. Its time is predictable, and cores may idle.
ended-failed = { $node } reports that { $container } failed with exit code { $exit }, which frees { $size }.

## In an ApplicationMaster

retried = The AM will run { $task } again: that was failure { $failures }, and { $allowed } are fatal.
retried-after-fault = The AM will run { $task } again, and counts failure { $there } against { $node }.
    .more = The task has failed { $failures } of the { $allowed } times that would fail its application. Any failure counts against the node, even a kill for memory.
gave-up = The AM gives up: { $task } has failed { $failures } times.
node-blamed = { $node } has failed { $failures } tasks of { $app }, so its AM blames the node.
    .more = The blacklist is this application's own. Others go on using the node until they have learnt the same.
node-blamed-in-vain = { $node } has failed { $failures } tasks of { $app }. Its AM now blames 33% of the nodes or more, so it ignores its whole blacklist.
    .more = With so many nodes failing, MapReduce takes the fault to be the job's own. On three nodes or fewer, one is enough for that.
straggles = The AM wants a copy of { $task }: { $lag }.
lag-classic = its score of { $score } is more than { $gap } below the mean, { $mean }
    .more = Classic goes by score alone. A task that merely started late looks slow to it, and one that is slow but past 0.8 never does.
lag-late = at { $rate } it is slow (below { $threshold }), and it has { $left } left
    .more = LATE copies the slow task that will end last. Rate = score ÷ time so far. Time left = (1 − { $score }) ÷ rate.
per-minute = { $amount }/min
node-shunned = LATE will put no copy on { $node }: its total progress, { $progress }, is below { $threshold }.
    .more = A copy on a slow node would lose its race. A node's total progress is the sum of the scores of all that it has run.
copied = A copy of { $task } starts on { $node }, and races the original on { $home }.
    .more = The copy starts from nothing. The first to finish wins, and the other is killed.
copy-needless = { $app } has no use for a copy on { $node } any more, and gives the container back.
copy-wins = The copy of { $task } wins on { $node }. The original on { $other } is killed after { $wasted }.
original-wins = The original { $task } wins on { $node }. Its copy on { $other } ran { $wasted } for nothing.

## Deadlines

sorted-by-need = { $first } goes first: its shortfall of containers is { $value }, and that of { $second } is { $rival }.
    .more = Shortfall = work left ÷ time left − containers held, here { $sum }. Below 0, a job has containers to spare.
sorted-overdue = { $first } goes before { $second }: it is { $value }.
    .more = A soft deadline can be missed. An application that has missed its own goes before all others, which may make them late too.
sorted-unknown = { $first } goes before { $second }: none of its tasks has finished, so its need is unknown.
    .more = The scheduler learns how long tasks take by running some. Among the unknown, the one that holds fewest goes first.
sorted-has-deadline = { $first } goes first, because { $second } has no deadline.
sorted-alike-urgent = { $first } and { $second } are equally urgent. { $first } came earlier, so it goes first.
key-deadline = deadline
key-need = shortfall
key-need-sum = { $work } ÷ { $left } − { $held }
urgency-overdue = { $by } overdue
urgency-unknown = unknown
urgency-none = none
stage-plan = { $containers } at a time in { $waves ->
    [one] 1 wave
   *[other] { $waves } waves
}
plan-then = { $all }, then { $next }
plan-empty = no tasks
sized = To finish within { $allowed }, { $app } needs containers: { $plan }. That takes { $takes }.
    .more = The admission test starts with the fewest containers that would do, in whole waves of tasks. Each wave allows for a heartbeat and a call of the AM.
promised = { $app } passes the admission test: { $plan }, from { $start } to { $finish }. It is due at { $deadline }.
    .more = That room is now held for it. If its estimates are right and nothing fails, it cannot be late.
deadline-passed = The deadline of { $app } passes, with { $done } of its { $tasks } tasks done.
deadline-missed = { $app } is { $late } late.
deadline-met = { $app } is on time, with { $spare } to spare.
reason-cannot-promise = it needs { $needed } containers, and the room that is not promised to others holds only { $free }. { $offer }
    .more = Its AM would take a container too. A hard deadline is kept or refused, and a refusal comes at once.
reason-too-tight = not even an empty cluster could do it in { $allowed }. { $offer }
earliest-deadline = The earliest deadline it could have is { $time } from now
no-deadline-would-do = No deadline would be accepted
reason-promise-kept = it was promised { $containers } at a time, and none of them is free here
    .more = It gets just enough to be on time. The rest is kept for those who may come later.
reason-promise-not-due = its promise starts at { $from }
reason-room-promised = the free room is promised to { $app }
why-label-model = What a model did to { $app }

## Pseudocode and phases

code-while-room = while node has room:
code-need = shortfall = work ÷ time left − held
code-sort-by-need = sort: overdue, unknown, by shortfall
code-grant-one = allocate one to the first that fits
code-skip-unpromised = skip if the room is not its own
code-grant-promised = allocate what it was promised
code-fewest-containers = find fewest containers that will do
code-promise-or-refuse = promise them if free, else refuse
code-on-node = on the node, all the time:
code-watch-tasks = check memory, share out cores
code-scheduler-unaware = # the scheduler sees none of it
code-on-failure = when the AM hears of a failure:
code-retry-or-blacklist = retry; blacklist a node that repeats
code-give-up = give up if a task fails too often
code-if-none-waits = if no task waits for a container:
code-copy-stragglers = copy the tasks that lag
code-first-wins = first to finish wins; kill the other
phase-node = Between heartbeats: on a node (model)
phase-failure = Between heartbeats: an AM handles a failure (model)
phase-speculation = Between heartbeats: an AM speculates (model)
chart-failed = failed with exit code { $exit }
chart-lost-race = lost its race
## The boards under the stage

board-both = { $first } · { $second }
board-no-tasks = No task is running.
board-matching-none = The AM matches containers to tasks
board-matching = The AM of { $app } picks the tasks
board-waiting-data = waiting, data here
board-waiting-short = waiting
board-faults = tasks failed here
board-faults-short = failed
board-running-here = running here
board-running-short = running
board-barred = { $node }: blacklisted
board-failed-on = { $node }: { $count } failed
board-local = local
board-rack = rack
board-remote = far
board-tally = So far: { $local } local, { $rack } in the same rack, { $remote } far away
board-tally-short = { $local }/{ $all } local
board-race-none = The AM watches its tasks
board-race = Tasks of { $app }
board-task = task
board-node = node
board-score = progress
board-rate = rate/min
board-left = time left
board-copy = ↳ copy
board-won = wins
board-wasted = task time wasted: { $wasted }
board-late = slow below { $rate } · all jobs' copies: { $copies } of at most { $cap }
board-classic = behind below a score of { $score } · copies: { $copies }
board-isolation = What tasks really use
board-memory = memory: the mark is its container's size
board-memory-short = memory, and its limit
board-cores = cores: the mark is what it was allocated
board-cores-short = cores, and its vcores
board-no-poll = the kernel is always watching
board-poll-now = the monitor looks now
board-next-poll = next poll in { $time }
board-exit = killed: { $exit }
board-gets = wants { $wants }, gets { $gets }: speed { $speed }
board-gets-short = speed { $speed }
board-no-deadlines = No application has a deadline. Give one under Tools › Set-up.
board-now = now
board-deadline-key = a flag is a deadline
board-blind-key = a flag is a deadline, which this scheduler does not see
board-need-key = a flag is a deadline · needs = work left ÷ time left
board-promise-key = a flag is a deadline · a box is room that is promised
board-promised = { $count } promised
board-refused = refused: asked { $asked }, could have { $earliest }
board-refused-short = refused: { $earliest }, not { $asked }
board-on-time = on time, { $spare } to spare
board-was-late = { $late } late
board-time-left = { $left } left
board-needs = needs { $needed }, holds { $held }
board-done = { $done } of { $tasks } tasks done
stage-node-speed = speed ×{ $speed }
stage-node-faulty = faulty
stage-exit = exit { $exit }

## The bar above the stage

model-which = Model
model-compare = Compare these
model-deadline-of = Deadline of
model-deadline-slider = Deadline of { $app }
compare-alternatives = the alternatives: { $model }
compare-headline = The effect at a glance
examples-models = Models
term-model = model
    .definition = A mechanism that real Hadoop's ResourceManager cannot check for us. It is tested against cases worked out on paper, and is off unless a scenario turns it on.
example-locality = Locality: is waiting worth it?
example-bad-node = A bad node
example-all-or-nothing = Reserve, or all-or-nothing
example-isolation = Noisy neighbours
example-speculation = Stragglers: classic and LATE
example-deadline = Soft deadlines
example-constraint = Hard deadlines

## Forms

section-models = Models
setup-models-about = Mechanisms beyond what real Hadoop can check. A model with no value here is off.
entry-speed = Speed (model)
    .about = At 0.5 a task takes twice as long.
entry-failures = Part of tasks that fail (model)
    .about = From 0 to 1.
entry-deadline = Deadline (s, model)
    .about = Counted from its submission.
    .default = none
entry-estimate = Declared task time (s, model)
    .about = What the constraint-based scheduler plans with.
    .default = the longest duration
entry-phases = Copy, sort, reduce (model)
    .about = How long a reduce task's three phases take, in proportion, as in 8, 1, 1. Each counts a third of the score.
    .default = one phase
entry-cores = Cores really used (model)
    .about = It runs slower when it gets fewer.
entry-uses = Memory really used (model)
    .about = Seconds:MB from the task's start, as in 0:600, 10:1500. A third number is virtual memory.
board-overdue = overdue, with { $done } of { $tasks } tasks done
accepted-unmanaged = { accepted }
    .more = Its ApplicationMaster runs outside the cluster, so it needs no container, and asks for its tasks at once.
configured-delay-on = Delay scheduling is on from now.
    .more = Containers that are allocated stay where they are, so watch the next job. Compare runs both ways from the start.
configured-delay-off = Delay scheduling is off from now.
    .more = { configured-delay-on.more }
