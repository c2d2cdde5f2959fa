## Metrics

gb-seconds = { $amount } GB·s
metric-succeeded = Applications finished
    .more = How many applications succeeded. A run that finishes fewer than another cannot be best on time.
metric-mean-wait = Average wait
    .more = { metric-wait.more }
metric-longest-wait = Longest wait
    .more = The wait of the application that waited longest.
metric-mean-finish = Average time to finish
    .more = From submission to success, averaged over the applications that succeeded.
metric-last-finish = Last one finishes at
    .more = The time on the clock when the last application succeeded.
metric-utilisation = Utilisation
    .more = The part of the cluster’s memory that containers held, from the first submission to the last application’s end. Reserved space counts as idle.
metric-fairness = Fairness
    .more = How evenly applications are served while they compete (Jain’s index). It is 1 if each holds as much of its equal share as the others, and 0.5 if one of two has everything. Weights are ignored.
metric-locality = Tasks on their data’s node
    .more = Of the tasks started that say where their data is, the part that ran on such a node.
metric-lost-work = Work lost to preemption
    .more = Memory × time that containers had held when they, or their ApplicationMaster, were preempted.
metric-wait = Wait
    .more = From submission to the container for the first task. An application that never gets one waits until it ends, or the run does.
metric-finish = Time to finish
    .more = From submission to success.
metric-part-of-cluster = Part of the cluster used
    .more = The part of the cluster’s memory that it held, from its submission to its end.
metric-part-of-due = Part of an equal share held
    .more = How much of an equal share of the cluster it held while applications competed. If it wants less than that, what it wants counts as its share.

## Comparing

compare-fifo = FIFO
compare-capacity = Capacity
compare-fair = Fair
compare-overall = Whole run
compare-best-note = { $mark } marks the best of a row.
compare-alike = The runs make the same decisions throughout.
compare-difference = { $agreed ->
    [0] The runs differ from their first decision, at { $time }.
    [one] The runs first differ at { $time }, after 1 decision alike.
   *[other] The runs first differ at { $time }, after { $agreed } decisions alike.
}
compare-no-decision = It decides nothing at this moment.
compare-left-behind = { $name } runs without these settings, which have no equivalent: { $settings }.
compare-cannot-run = It cannot run under { $name }. { $reason }
