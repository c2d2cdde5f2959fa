## Metrics

gb-seconds = { $amount } GB·s
metric-succeeded = Applications finished
    .more = How many applications succeeded. A run that finishes fewer than another cannot be best on time.
metric-unfinished = Applications unfinished
    .more = How many were waiting, running or not yet submitted when the run ended. The other rows count only as far as the run went.
metric-at-least = at least { $value }
metric-outcome = Outcome
    .more = What had become of it when the run ended.
metric-mean-wait = Average wait
    .more = { metric-wait.more }
metric-longest-wait = Longest wait
    .more = The wait of the application that waited longest.
metric-mean-finish = Average turnaround time
    .more = From submission to success, averaged over the applications that succeeded.
metric-last-finish = Makespan
    .more = The time on the clock when the last application succeeded.
metric-utilisation = Utilisation
    .more = The part of the cluster’s memory that containers held, from the first submission to the last application’s end. Reserved memory counts as idle.
metric-fairness = Fairness, as equal memory
    .more = How evenly applications are served while they compete (Jain’s index). It is 1 if each holds as much of its equal share as the others, and 0.5 if one of two has everything. No run is marked best, since weights, guarantees and DRF aim at an uneven split.
metric-locality = Tasks on their data’s node
    .more = Of the tasks started that say where their data is, the part that ran on such a node.
metric-lost-work = Work lost to preemption
    .more = Memory × time that containers had held when they, or their ApplicationMaster, were preempted.
metric-wait = Wait
    .more = From submission to the container for the first task. An application that never gets one waits until it ends, or the run does.
metric-finish = Turnaround time
    .more = From submission to success.
metric-part-of-cluster = Part of the cluster used
    .more = The part of the cluster’s memory that it held, from its submission to its end.
metric-part-of-due = Part of an equal share held
    .more = How much of an equal share of the cluster it held while applications competed. If it wants less than that, what it wants counts as its share.

## Comparing

compare-overall = Whole run
compare-best-note = { $mark } marks the best of a row.
compare-alike = The runs make the same decisions throughout.
compare-difference = { $agreed ->
    [0] The runs differ from their first decision, at { $time }.
    [one] The runs first differ at { $time }, after 1 decision alike.
   *[other] The runs first differ at { $time }, after { $agreed } decisions alike.
}
compare-no-decision = It decides nothing at this moment.
compare-note = { $name }: { $note }
compare-cannot-run = It cannot run under { $name }. { $reason }
compare-with = Compare with
compare-schedulers = other schedulers
compare-branches = other branches
compare-edit = the run without “{ $what }” at { $time }
compare-this-run = This run
compare-branch = Branch { $number }
compare-with-edit = With the edit
compare-without-edit = Without the edit
compare-jump = Go to the first different decision, at { $time }
compare-computing = Running each to its end…
compare-usage-of = Memory in use: { $name }
compare-cluster = The cluster at this moment. { $usage }
compare-table = Metrics
compare-best = best
compare-definitions = Show definitions
compare-more-apps = More applications

## Switching scheduler

switch-added = Added for this scheduler: { $settings }.
switch-left-behind = Left out, with no equivalent here: { $names }.
switch-both = { $first } { $second }
switch-list = { $first }; { $rest }
switch-setting = { $name } = { $values }
switch-setting-at = { $name } = { $values } from { $time }
switch-same-value = { $value } in { $count } queues
switch-values = { $values } and { $count } more
switch-placed = the queue of { $apps }

## Charts

chart-usage = Memory in use
    .more = Each queue’s containers, stacked. Grey is free.
chart-shares = Usage against share
    .more = { $scheduler ->
        [fair] The area is what the queue uses. The line is its fair share at that moment.
        [capacity] The area is what the queue uses. The line is its guarantee.
       *[fifo] This scheduler has one queue and no shares. Usage is split by the queue that each application named.
    }
chart-own-scales = Each row has its own scale, and a line that is off it runs along the top.
chart-demand = Waiting demand
    .more = Memory that has been asked for and not yet allocated, stacked by queue.
chart-containers = Containers by node
    .more = Each bar is a container, as thick as its memory. A cross marks a preemption.
chart-apps = Applications
    .more = A thin line waits for the ApplicationMaster, a pale bar for the first task, and a full bar runs. A cross is a rejection, failure or kill.
chart-name-at = { $name } at { $time }
chart-nothing = nothing
chart-span = { $size }, { $from } to { $to }
chart-time = From
chart-share-columns = From|Queue|In use{ $scheduler ->
    [fair] |Fair share
    [capacity] |Guarantee
   *[fifo] {""}
}
chart-container-columns = Container|Node|Memory|Allocated|Ended|Outcome
chart-app-columns = Application|Submitted|AM allocated|First task|Ended|Outcome
chart-running = running
chart-done = done
chart-preempted = preempted
chart-aborted = aborted
chart-legend = Queues
chart-table = Table
chart-table-of = { $title }, as a table
chart-more-rows = More rows
chart-keys = Point at a chart for its values, or focus it and use the arrow keys. Click or press Enter to go to that moment.

## The timeline

timeline-label = Timeline
mark-submitted = { $apps } submitted
mark-many-submitted = { $count } applications submitted
mark-preemption = preemption
mark-reservation = reservation
mark-add-nodes = { $count ->
    [one] 1 node joins
   *[other] { $count } nodes join
}
mark-lose-node = { $node } lost
mark-resize-node = { $node } resized
mark-kill = kill { $app }
mark-move = move { $app } to { $queue }
mark-priority = { $app } priority → { $priority }
mark-blacklist = { $app } changes its blacklist
mark-release = { $app } releases containers

compare-rule-fifo = Whoever came first gets all that it wants.
compare-rule-capacity = Each queue is promised a fixed percentage.
compare-rule-fair = Freed resources go to whoever has least.
