### Written policies, and the expression language that they share with lessons.

## Errors

expression-unknown-word = “{ $word }” is not known here. Use one of: { $known }.
expression-too-long = A value may have at most { $limit } characters.
expression-unfinished = “{ $value }” is unfinished.
expression-unreadable = “{ $value }” cannot be read from “{ $rest }” on.
expression-arguments = { $name }() takes { $count ->
    [one] one value
   *[other] { $count } values, with commas between them
}.
expression-needs-brackets = Write “{ $name }(…)”, with brackets.
expression-chained = Compare two values at a time, and join the comparisons with “and”.
policy-misspelt = There is no “{ $word }”. Did you mean “{ $name }”?
policy-no-victim = Only the condition for preempting has a victim.
policy-error = In the policy's “{ $part }”, at character { $column }: { $error }

## On the stage

scheduler-policy = Policy
example-policy = Write your own policy
compare-rule-policy = Your own rule: the lowest key goes first.
policy-written = the lowest key goes first
key-written = { $sums }
sorted-by-written-key = { $first } goes first: its key, { $value }, is lower than { $second }'s { $rival }.
    .more = The policy's key for { $first } is { $sum }. The keys are worked out again for every container.
sorted-by-infinite-key = { sorted-by-written-key }
    .more = A division by zero gives ∞, which goes last, or −∞, which goes first. A job without a deadline has the deadline ∞.
sorted-tie-written-key = { $first } and { $second } both have the key { $value }. { $first } was submitted first, so it goes first.
    .more = To break ties otherwise, put a comma and a second formula after the key.
reason-policy-skips = the policy's condition for skipping a node holds: { $sum }
    .more = The room is offered to the next application, and otherwise stays free.
reason-policy-preempts = { $app } ranks before it and has no room, and the policy's condition holds: { $sum }
    .more = The victim is the newest container of the application that ranks last. Its task has to start again.
reason-room-preempted = its room is kept for { $app }, until the preempted containers have stopped
code-sort-by-policy = sort by the policy's key
code-skip-by-policy = skip those that pass this node over
code-if-no-room-for-first = while the first that waits has no room:
code-preempt-by-policy = if the condition holds, kill a container of the last

## The editor

policy-title = Your policy
policy-edit = Edit the policy
policy-compare = Compare with Hadoop's schedulers
policy-start-from = Start from…
policy-more = Queues, skipping and preempting
policy-names = Values that you can use
policy-not-run = This cannot be run yet. The run and its figures are those of the last policy that could.
policy-unknown-to-yarn = YARN cannot know this.
policy-help = Use + - * /, comparisons, and, or, not(a), min(a, b), max(a, b) and if(condition, a, b). Dividing by zero gives ∞ or −∞, and 0 ÷ 0 is 0.
policy-part-apps = Key of an application
    .more = The lowest goes first. A second formula, after a comma, breaks ties.
policy-part-queues = Key of a queue
    .more = It counts before the application's own. Amounts add up over the queue.
policy-part-skip = Skip the node if
    .more = For example: not(is_local) and missed < 3
policy-part-preempt = Preempt if
    .more = For example: victim.remaining > 2 * remaining

preset-fcfs = First come, first served
preset-sjf = Shortest job first
preset-srtf = Shortest remaining time
preset-round-robin = Round robin
preset-las = Least attained service
preset-edf = Earliest deadline first
preset-weighted-fair = Weighted fair sharing
preset-drf = Dominant Resource Fairness
preset-delay = Delay scheduling

variable-remaining = Seconds of work that are left, summed over its tasks.
variable-waited = Seconds since it last ran a task, or since it arrived. 0 while it runs one.
variable-arrival = When it was submitted, in seconds.
variable-used = The memory that it holds, in GB.
variable-weight = The weight of its queue, or 1.
variable-size = The memory of the container that it wants next, in GB.
variable-work = Seconds of work in all, summed over its tasks.
variable-attained = Seconds for which its tasks have held containers, summed.
variable-deadline = When it is due, in seconds from the start of the run. ∞ if it has none.
variable-containers = How many containers it holds for tasks.
variable-dominant-share = The larger of its parts of the cluster's memory and vcores, from 0 to 1.
variable-priority = The priority that it was submitted with, or 0.
variable-pending = How many containers it is waiting for.
variable-cores = The vcores of the container that it wants next.
variable-is-local = 1 if this node has data that it wants, or if it has no preference. Otherwise 0.
variable-missed = How many nodes it has skipped since it last got a container.
variable-free = The free memory of this node, in GB.
variable-free-cores = The free vcores of this node.
variable-now = The time, in seconds.
policy-all-names = All names
policy-help-victim = In the condition for preempting, victim.NAME is that value of the job that would lose a container.
