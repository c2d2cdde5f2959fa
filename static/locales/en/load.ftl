## Settings

model-scheduling-cost = Scheduling takes time
    .origin = Hadoop's schedulers do work under a lock. What that work costs is a model.
model-comparison-cost = Comparison
    .about = How long the scheduler takes to compare two queues or two applications. At 0, sorting is free.
model-grant-cost = Allocation
    .about = How long the scheduler takes to record one allocation.
model-background-sort = Background sort (Fair)
    .origin = The background sort is not in Apache Hadoop. It is from a company's fork of Fair.
model-sorting = Sort
    .about = Stock Fair sorts under its one lock, for every allocation. With a background sort a thread of its own sorts, and heartbeats read the result.
    .every-grant = on every allocation
    .background = in the background
model-sort-period = Wakes every
    .about = How often the sorting thread wakes. A wake that finds it still at work is missed.
model-sort-threads = Sorting threads
    .about = How many queues the background sort can sort at once.
model-async = Asynchronous scheduling (Capacity)
    .origin = Hadoop's Capacity scheduler has this mode. It is modelled here, not checked against Hadoop.
model-placing = Place
    .about = Capacity places containers at heartbeats. In asynchronous mode threads go round the nodes and propose, and one more commits or refuses.
    .heartbeat = at heartbeats
    .async = by threads
model-async-threads = Threads
    .about = How many threads sort and propose at once.
model-async-interval = Pause between rounds
    .about = How long a thread sleeps after it has been round the nodes.
model-async-backlog = Backlog
    .about = Threads stop proposing while this many proposals wait for the committer.
alternative-free-work = Work is free
    .rule = The scheduler decides in no time.
alternative-charged-work = Work takes time
    .rule = Each comparison and each allocation costs what the scenario says.
alternative-sort-every-grant = One lock
    .rule = Heartbeats sort for every allocation, and wait for each other.
alternative-background-sort = Background sort
    .rule = A thread sorts; heartbeats read a slightly old order.
alternative-on-heartbeats = At heartbeats
    .rule = One heartbeat at a time sorts and allocates.
alternative-one-proposer = 1 thread
    .rule = It can clash with its own uncommitted proposal.
alternative-three-proposers = 3 threads
    .rule = Three threads propose at once, and can clash.

example-background-sort = Sorting in the background
example-async = Asynchronous threads
term-lock = scheduler lock
    .definition = It lets one heartbeat at a time change the scheduler's state. While one holds it, the others wait in line.
term-background-sort = background sort
    .definition = A thread that sorts a copy of the queue tree again and again. Heartbeats read its last result and do not sort.
term-proposal = proposal
    .definition = A container that a scheduling thread has chosen but not committed. One committer checks each, and commits or refuses it.
    .property = yarn.scheduler.capacity.schedule-asynchronously.enable

## The lock

work-queued = { $ahead ->
    [0] The heartbeat of { $node } has to wait: { $holder } holds the lock.
    [one] The heartbeat of { $node } has to wait: { $holder } holds the lock, and { $ahead } more is in line.
   *[other] The heartbeat of { $node } has to wait: { $holder } holds the lock, and { $ahead } more are in line.
}
    .more = The scheduler handles one heartbeat at a time. While the line is long, free memory on the nodes stays unused: the scheduler is the limit, not the cluster.
work-charged = { $node } keeps the lock for { $held }, and { $sorting } of that is sorting: { work-comparisons }.
    .more = It had waited { $waited } for the lock. Every queue on the way down is sorted again for each container, so the cost grows with queues and applications.
work-charged-sorts = { $node } keeps the lock for { $held } and places nothing: it all goes on { work-comparisons }.
    .more = It had waited { $waited } for the lock. Sorting costs the same whether or not anybody takes the node.
work-charged-grants = { $node } keeps the lock for just { $held }: { $grants ->
    [one] { $grants } allocation
   *[other] { $grants } allocations
}, and no sorting.
    .more = It had waited { $waited } for the lock.
work-comparisons = { $comparisons ->
    [one] { $comparisons } comparison
   *[other] { $comparisons } comparisons
}

## The background sort

work-copied = The sorting thread wakes and copies the tree, so that heartbeats can go on meanwhile.
    .more = The copy has { $queues } queues and { $apps } applications, with the usage that they have at this moment.
work-sorted-leaf = In the copy, it sorts the applications of { $queue }: { $order }.
    .more = That takes { work-comparisons }. The walk is depth first and in post-order: a queue comes after all that is inside it. Separate subtrees go to separate threads.
work-sorted-parent = All below { $queue } is done, so it sorts its queues: { $order }.
    .more = That takes { work-comparisons }. Post-order ends at root.
work-name = { $name }
work-then = { $all }, then { $next }
work-nobody = nobody is waiting
work-published = After { $took } and { work-comparisons }, the thread publishes the new order.
    .more = It takes the write lock only to swap the old order for the new. No heartbeat has waited for the sorting.
work-order-read = The heartbeat sorts nothing. It reads the published order, which is { $age } old.
    .more = It was published { $since } ago. The numbers on the queues are those of the copy. Who is asking, and every limit, are still checked as they are now.
work-outdated = The order is stale: by now { $due } is at { $due_key } and { $first } at { $first_key }, yet { $first } goes first.
    .more = The cards still show the copy's numbers. That is the price of the background sort: whoever was first in the copy keeps getting containers until the next order is published.
work-not-yet-sorted = it came after the published order was copied
    .more = Heartbeats see only what is in the published order. It will be in the next one.

## Asynchronous threads

work-looks = Thread { $thread } comes to { $node }, which has { $free } free.
    .more = Each thread goes round the nodes without waiting for heartbeats, and sorts the queues for itself.
work-proposed = Thread { $thread } proposes { $size } on { $node } for { $app }.
    .more = Its sort takes { $took }: { work-comparisons }. Proposals ahead of it: { $ahead }. Nothing is committed yet, so to the other threads the memory still looks free.
work-proposed-hold = Thread { $thread } proposes to reserve { $node } for { $size } of { $app }.
    .more = { work-proposed.more }
work-checks = The committer checks the proposal of thread { $thread }: { $app } on { $node }.
    .more = The thread looked at the cluster { $age } ago. Only the committer changes anything, one proposal at a time, so no memory is given twice.
work-refused = { $clash ->
    [1] The committer refuses the proposal of thread { $thread }: its own earlier one has just taken that memory on { $node }, for { $winner }.
    [2] The committer refuses the proposal of thread { $thread }: thread { $rival } has just won that memory on { $node }, for { $winner }.
   *[other] The committer refuses { $node } to { $app }: { $reason }.
}
    .more = { $clash ->
        [1] A thread does not remember what it has proposed. It came by again before the first proposal was committed, and saw the memory still free.
        [2] Both saw it free, since a proposal is invisible until it is committed. Tasks that are done free their memory only once a heartbeat reports them.
       *[other] Things have changed since thread { $thread } looked. Its work was wasted, which is the price of sorting without a lock.
    }
work-ask-gone = it no longer asks for that container
work-left-to-threads = heartbeats only report, and a thread has yet to come by
    .more = In asynchronous mode, threads place the containers.

## Phases and pseudocode

phase-lock = Wait for lock
phase-read-order = Read order
phase-unlock = Unlock
phase-copy = Sorting thread: copy the tree
phase-sort-copy = Sort it, leaves first
phase-publish = Publish
phase-look = Thread: next node
phase-propose = Propose
phase-check = Committer: check
phase-refuse = Refuse
code-lock = wait for the one lock
code-read-lock = take the read lock
code-unlock = release the lock
code-each-queue-as-published = for queue in published order:
code-on-sorter = sorting thread, every period:
code-copy-tree = copy the queue tree
code-visit = visit(root), where visit(queue) is:
code-visit-children = visit each child, in parallel
code-sort-copy = then sort what queue holds
code-publish = publish under the write lock
code-leave-to-threads = leave free memory to the threads
code-on-proposer = each thread, round after round:
code-each-node = for node with room or a reservation:
code-propose = propose, and go to next node
code-on-committer = committer, for each proposal:
code-check-proposal = check ask, node and limits again
code-book-proposal = if all still holds: commit it
code-refuse-proposal = else: refuse it

## Why

why-saturated = { $app } waits because the scheduler is saturated: { $node } has { $free } free, but its heartbeat is stuck behind the lock.
    .more = The lock has not been free for { $busy }. Heartbeats ahead in line: { $ahead }. More nodes would not help; less sorting under the lock would.
why-stale = { $app } waits because the order is { $age } old: it puts { $first } first, though by now { $due } is at { $due_key } and { $first } at { $first_key }.
    .more = Heartbeats read the order that the background sort last published. The next one will put this right.
why-committed = { $app } gets its next container at { $at }, when the committer commits its proposal for { $node }.
    .more = No rule blocks that one. A thread has to propose it first, and the committer takes proposals one at a time.
why-proposed = { $app } waits for the committer: thread { $thread } proposes a container for it on { $node }.
    .more = Proposals ahead of it: { $ahead }. The committer takes them one at a time.
why-proposal-refused = { $app } waits because the committer refuses it { $node }: { $reason }.
    .more = Threads do not see each other's proposals, so several can go for the same memory. Only the first is committed.

## The threads on the stage

threads = The scheduler's threads
threads-lock = Lock
threads-read-lock = Read lock
threads-sorter = Sorter
threads-proposer = Thread { $number }
threads-committer = Committer
threads-sorting = sorting
threads-granting = allocating
threads-refusing = refusing
threads-in-line = in line:
threads-window = the last { $time }, up to the line; numbers are nodes
threads-line = { $count ->
    [0] no heartbeat waits
    [one] { $count } heartbeat waits
   *[other] { $count } heartbeats wait
}
threads-backlog = { $count ->
    [0] no proposal waits
    [one] { $count } proposal waits
   *[other] { $count } proposals wait
}
threads-age = order is { $age } old
threads-no-order = no order published yet
threads-proposing = { $app } on { $node }?
threads-only-fair = Only Fair has the background sort.
threads-only-capacity = Only Capacity has asynchronous threads.

## The load experiment

view-load = Load test
load-title = When does the scheduler become the limit?
load-setting = A model: { $nodes } nodes can start { $nodes } containers a second, and every application always wants more. Each figure is counted in a run of its own.
load-fair-lock = Fair, one lock
load-fair-background = Fair, background sort
load-capacity-lock = Capacity, one lock
load-capacity-async = Capacity, asynchronous
load-sweep = What grows
load-sweep-queues = More queues
load-sweep-apps = More applications
load-axis-queues = queues, with 2 applications each
load-axis-apps = applications, in 2 queues
load-queues = Queues
load-apps = Applications
load-design = Design
load-throughput = Containers per second
    .more = Below what the nodes can start, the scheduler is the limit.
load-sorting = Time spent sorting
    .more = Of the thread that sorts. Only under one lock do heartbeats wait for it.
load-fairness-lost = Fairness lost
    .more = The part of the running containers that is held beyond a fair share.
load-wait = Heartbeat's wait
load-refused = Proposals refused
load-save = Save as CSV
load-running = Run { $done } of { $all }…
load-finding-fair = With { $queues } queues and { $apps } applications, Fair allocates { $locked } containers a second under one lock and { $aside } with the background sort. The fairness lost goes from { $fair } to { $stale }.
load-cause-fair = That is because the order is refreshed too seldom: the queue in first place takes every container until the next sort ends.
load-finding-capacity = Capacity allocates { $locked } under one lock and { $aside } with threads. The fairness lost goes from { $fair } to { $stale }.
load-cause-capacity = That is because waiting proposals are not yet counted as usage, so the same queue is chosen again and again. The longer the backlog, the worse; it shortens where sorting slows the threads.
load-bad-size = The experiment cannot have { $queues } queues and { $apps } applications: it takes 1 to { $most_queues } queues, and from one application a queue to { $most_apps } in all.
metric-throughput = Containers per second
    .more = Containers allocated, over the time from the first allocation to the last.
metric-heartbeat-wait = Heartbeat's wait
    .more = How long a heartbeat waited for the scheduler's lock, on average.
metric-sorting = Lock time spent sorting
    .more = The part of the run in which a heartbeat held the lock in order to sort.
metric-proposals-refused = Proposals refused
    .more = The part of the threads' proposals that the committer refused.
metric-out-of-turn = Allocations out of turn
    .more = The part of the allocations that went to whoever led a stale order, where a fresh sort would have put another first.
load-costs = Cost of each
load-glossary = What the settings mean
