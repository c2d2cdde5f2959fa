## Textbook timing

example-textbook = Textbook timing
model-timing = Timing
    .origin = The scheduler's rules are Hadoop's. Textbook timing leaves out the time that YARN takes to start a job and to hear of free room.
model-timing-switch = Timing
    .about = Textbook timing has no ApplicationMaster and no heartbeats: room is used again the moment that it comes free. Switching runs the scenario again from 0 s.
    .yarn = real YARN
    .textbook = textbook
alternative-textbook-timing = Textbook timing
    .rule = Only the tasks take time.
alternative-yarn-timing = Real YARN
    .rule = An AM starts first, and each container waits for heartbeats.
timing-holds-throughout = The timing holds for a whole run, so it cannot be changed during one. Set "timing" in the scenario's own "models" (on the page: Set-up, Models).
timing-has-no-cost = Under textbook timing the scheduler takes no time, so it cannot go with scheduling costs, a background sort or asynchronous threads. Leave those out, or set "timing" to "yarn".
timing-has-no-jobs = Textbook timing has no ApplicationMaster, but { $app } is a MapReduce or Spark job, which its ApplicationMaster runs. Write its tasks as "stages", or set "timing" to "yarn".

## Steps, in place of the messages whose ids follow "textbook-"

textbook-accepted-unmanaged = { accepted }
    .more = Under textbook timing it asks for its tasks at once. All that arrives or ends in this moment is seen before anything is placed.
textbook-asked = { $app } asks for { $count } × { $size }.
    .more = If there is room and it is its turn, it is served in this same moment.
textbook-asked-rounded = { $app } asks for { $count } × { $asked }, and each is rounded to { $size }.
    .more = { asked-rounded.more }
textbook-asked-fewer-vcores = { $app } asks for { $count } × { $asked } with { $vcores } vcores each, but is allocated fewer vcores.
    .more = { asked-fewer-vcores.more }
textbook-asked-none = { $app } withdraws its request for { $size } containers.
textbook-blacklisted = { $app } blacklists { $place }, and will get no more containers there.
textbook-blacklist-lifted = { $app } takes { $place } off its blacklist.
textbook-heartbeat = { $node } has { $free } free, and is offered to the scheduler.
    .more = Under textbook timing the nodes are offered in turn, again and again, until nothing more can be placed. That takes no time.
textbook-node-lost = { node-lost }
    .more = Its containers are aborted, and their tasks have to run again.
textbook-task-started = { $app } starts { $what } on { $node } at once. It takes { $duration }.
    .more = Its room comes free the moment that it ends.
textbook-task-started-node = { $app } picks { $what } for { $node }, because its data is there.
textbook-task-started-rack = { $app } picks { $what } for { $node }, because its data is in the same rack.
textbook-task-started-remote = No waiting task of { $app } has data near { $node }, so it picks the first, { $what }.
textbook-task-unlaunched = { $app } takes its container on { $node }, but never launches it.
    .more = { task-unlaunched.more }
textbook-configured-fair = { configured-fair }
    .more = This takes nothing away by itself. The fair shares follow at once, and the next sort goes by it.
textbook-fair-victim = { fair-victim }
    .more = Why this one? The pick is arbitrary: it follows the containers' internal ids, not their age or priority.
textbook-task-faulted = { task-faulted }
    .more = A bad node frees its containers quickly, so the scheduler keeps filling it. It is the application that counts the failures.
textbook-retried = The application will run { $task } again: that was failure { $failures }, and { $allowed } are fatal.
textbook-retried-after-fault = The application will run { $task } again, and counts failure { $there } against { $node }.
    .more = { retried-after-fault.more }
textbook-gave-up = The application gives up: { $task } has failed { $failures } times.
textbook-node-blamed = { $node } has failed { $failures } tasks of { $app }, which now blames the node.
    .more = { node-blamed.more }
textbook-node-blamed-in-vain = { $node } has failed { $failures } tasks of { $app }, which now blames 33% of the nodes or more, and so ignores its whole blacklist.
    .more = { node-blamed-in-vain.more }
textbook-straggles = The application wants a copy of { $task }: { $lag }.
textbook-sized = { sized }
    .more = The admission test starts with the fewest containers that would do, in whole waves of tasks.
textbook-reason-cannot-promise = { reason-cannot-promise }
    .more = A hard deadline is kept or refused, and a refusal comes at once.

## Why-answers

textbook-why-served = { $app } gets a container on { $node } in this same moment, at { $at }.
textbook-why-served-first = { $app } gets its next container on { $node } in this same moment, at { $at }.
    .more = The rest of the request, { $rest } more, takes its turn as far as there is room.
textbook-why-between = On the other nodes, from { $from } to { $to }: { $sentence }.
textbook-why-others-at = On the other nodes at { $time }: { $sentence }.
textbook-why-no-heartbeat = { $app } is not considered for any node.
textbook-why-done = { $count ->
    [one] A task on { $node } has just ended. Its { $held } comes free in this same moment.
   *[other] { $count } tasks on { $node } have just ended. Their { $held } comes free in this same moment.
}
textbook-why-start-asks = It requests containers for its tasks at { $at }.
textbook-why-starting = { $app } is not waiting: it has only just arrived, and asks for its tasks in this same moment.
textbook-why-just-accepted = { textbook-why-starting }
textbook-why-finishing = { $app } is not waiting: it ends in this same moment.
textbook-why-piled = All { $count } containers of { $app } land on { $node }, because one offer of a node may allocate several.
    .more = The cluster has { $nodes } nodes, but the first that is offered serves the whole request.
textbook-why-piled-fair = With assignmultiple on, Fair goes on allocating, by default until over half of the node's free resources are given.
textbook-why-placement = { $container } is on { $node } because that node had room, at { $since }, when it was its application's turn.

## Labels

textbook-stage-heartbeat = offered
textbook-stride-heartbeat = offer
textbook-status-waits-master = has just arrived
textbook-status-starting = has just arrived
textbook-container-granted = allocated, and about to start
textbook-phase-heartbeat = Free room
textbook-phase-admission = An application comes or goes
textbook-phase-shares = Shares are worked out
textbook-phase-preemption = Preemption
textbook-phase-master = An application asks, or starts a task
textbook-phase-event = An edit or an event
textbook-phase-node = On a node (model)
textbook-phase-failure = An application handles a failure (model)
textbook-phase-speculation = An application speculates (model)
textbook-code-on-heartbeat = on offer(node):
textbook-code-on-master-call = on news for an application:
textbook-code-nothing-placed = # then the nodes are offered, at once
textbook-code-skip-fair-limits = skip if at maximum share
textbook-code-on-failure = when the application hears of a failure:
textbook-board-matching-none = An application matches containers to tasks
textbook-board-matching = { $app } picks the tasks
textbook-board-race-none = An application watches its tasks
