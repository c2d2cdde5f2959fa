## The pinned run

pin = Pin this run
    .more = Keep it, to compare with it after an edit or in another scenario
pin-instead = Pin this run instead
pin-remove = Remove the pin
pin-run = Pinned run
pin-choice = the pinned run
pin-same = This run is pinned. Change something or open another scenario, and Compare sets that run beside it.
pin-unsaved = The browser did not store the pinned run, so a reload would lose it.
pin-not-shared = The pinned run stays in this tab: no link, embed or saved file holds it. To share the comparison, export it as a picture.

## What two scenarios differ in

contrast-title = What differs
contrast-separator = {", "}
contrast-more = There are { $count } more differences.
contrast-show-all = Show all
contrast-show-fewer = Show fewer
contrast-not-set = not set
contrast-scheduler = Scheduler
contrast-nodes = Nodes
contrast-node-total = { $count }, with { $total } in all
contrast-other-nodes = The nodes add up to the same, but their names, racks, sizes or behaviour differ.
contrast-apps = Applications in one run only
contrast-changed-apps = { $others ->
    [0] Both runs have an application named { $app }, but its work, deadline or time of submission differs.
   *[other] Both runs have applications named { $app } and { $others } more, but their work, deadlines or times of submission differ.
}
contrast-submissions = Submitted differently
contrast-submission = { $app } (queue { $queue }, user { $user }, priority { $priority })
contrast-order = Applications that arrive at the same time are submitted in another order.
contrast-queues = Queues listed in one run only
contrast-more-settings = { $count ->
    [one] 1 more setting differs.
   *[other] { $count } more settings differ.
}
contrast-allocations = The text of fair-scheduler.xml differs.
contrast-groups = The users’ groups differ.
contrast-events = Edits and events in one run only
contrast-event = { $what } at { $time }
contrast-other-events = The edits and events differ in their order or their details.
contrast-until = Stops at
contrast-nodes-note = The nodes differ, so the runs are not compared decision by decision.
contrast-apps-note = The runs have different work to do, so neither is marked best as a whole, and they are not compared decision by decision. Only an application that is the same in both has rows in the table.
