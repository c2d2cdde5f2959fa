### MapReduce jobs.

## The input

mapreduce-no-input = { $app } has no input, so it has no maps.
mapreduce-one-split = The { $input } of input of { $app } make one split, so it has one map.
    .more = { mapreduce-splits.more }
mapreduce-splits = The { $input } of input of { $app } make { $maps } splits of { $split }, so it has { $maps } maps.
    .more = Each map reads one split. HDFS keeps each block on { $copies ->
        [one] one node
       *[other] { $copies } nodes
    }, and the ApplicationMaster (AM) asks for containers there.
mapreduce-splits-and-rest = The { $input } of input of { $app } are split into { $others } × { $split } and a last { $last }, so it has { $maps } maps.
    .more = { mapreduce-splits.more }
mapreduce-splits-with-slop = The { $input } of input of { $app } are split into { $others } × { $split } and a last { $last }, so it has { $maps } maps.
    .more = The last split may be up to 10% larger than the others, which saves a map for a tiny rest. The largest split becomes map 1.
mapreduce-mb = { $mb } MB
mapreduce-vcores = { $vcores ->
        [one] 1 vcore
       *[other] { $vcores } vcores
    }

## Asking for reduces

mapreduce-slow-start = { $app } has finished { $done } of its { $maps } maps, and slow start needs { $needed } ({ $fraction }, rounded up), so it may now ask for reduces.
    .more = A reducer that starts early can copy the output of the first maps while the others run. But it holds a container, and cannot finish before the last map.
mapreduce-before-slow-start = slow start needs { $needed } of its { $maps } maps to have finished ({ $fraction }, rounded up)
mapreduce-all-reduces = No map of { $app } is waiting for a container, so it will ask for { $count ->
        [one] its one remaining reduce
       *[other] all { $count } remaining reduces
    }.
    .more = The request goes out with the AM's next heartbeat.
mapreduce-ramped-up = { $app } will ask for { $count } more { $count ->
        [one] reduce
       *[other] reduces
    }: { $limit }.
    .more = This is ramp-up. Reduces (priority 10) are served before maps (priority 20), so the AM itself limits them while maps wait. The request goes out with its next heartbeat.
mapreduce-ramped-down = { $app } will ask for { $count } fewer { $count ->
        [one] reduce
       *[other] reduces
    }: { $limit }.
    .more = This is ramp-down. It only withdraws requests, and the running reducers keep their containers.
mapreduce-limit-maps-done = with { $fraction } of the maps done, reduces may have { $fraction } × ({ $headroom } of headroom + { $running } in running tasks) = { $allowed }, and at { $size } each they hold or ask for { $taken }
mapreduce-limit-ramp-up = at the ramp-up limit, reduces may have { $fraction } × ({ $headroom } of headroom + { $running } in running tasks) = { $allowed }, and at { $size } each they hold or ask for { $taken }
mapreduce-limit-rest = reduces may have { $headroom } of headroom + { $running } in running tasks − { $need } for the unfinished maps = { $allowed }, and at { $size } each they hold or ask for { $taken }

## Maps that starve

mapreduce-withdrawn = { $app } will withdraw its { $count ->
        [one] request for a reduce
       *[other] requests for { $count } reduces
    }: { $cause }.
    .more = Reduces are served before maps, so they would take the room that the maps need.
mapreduce-preempted = The AM of { $app } kills its own reduce { $number } on { $node }: { $cause }.
    .more = Reducers wait for the maps, and the maps wait for the reducers' containers. The AM ends this deadlock itself, not the scheduler. The reduce starts again later.
mapreduce-starved = no map is running, { $maps } { $maps ->
        [one] is
       *[other] are
    } waiting, and { $headroom } of headroom is too little for a map of { $size }
mapreduce-starved-by-requests = no map is running, { $maps } { $maps ->
        [one] is
       *[other] are
    } waiting, and { $headroom } of headroom less { $requested } for requested reduces is too little for a map of { $size }
mapreduce-starved-long = no map is running, and { $maps } { $maps ->
        [one] has
       *[other] have
    } waited for more than { $delay }

## Tasks

mapreduce-reduce-waits = The AM of { $app } starts reduce { $number } on { $node }, where it waits for { $maps ->
        [one] the last map
       *[other] { $maps } unfinished maps
    }.
    .more = A reducer needs the output of every map. It holds its container until then.
mapreduce-reduce-runs = The AM of { $app } starts reduce { $number } on { $node }; the maps are done, so it runs for { $duration }.
mapreduce-maps-done = The last map of { $app } is done, so its { $count ->
        [one] waiting reducer
       *[other] { $count } waiting reducers
    } can go on.
mapreduce-not-needed = { $app } has no waiting { $kind } for its new container on { $node }, and will give it back.
    .more = The scheduler hears of a change only at the AM's next heartbeat. Until then it allocates by the old count, so it can allocate too many.
mapreduce-output-lost = { $node } is lost with the output of { $maps } finished { $maps ->
        [one] map
       *[other] maps
    } of { $app }, which must run again.
    .more = A map writes to its node's own disk, not to HDFS. It is asked for again at priority 5, ahead of the reduces and on any node.
mapreduce-task-killed = The AM of { $app } is told to kill { $kind } { $number } on { $node }, which will run again.
mapreduce-recovered = The new AM of { $app } keeps the tasks that had finished (maps: { $maps }, reduces: { $reduces }), and runs the others again.
mapreduce-too-large = The AM of { $app } kills the job: each { $kind } needs { $size }, but no container may have more than { $maximum }.
    .more = The limit is the queue's maximum allocation, or the largest node if that is smaller.

## Problems and warnings

mapreduce-too-many-tasks = This job would have { $maps } maps and { $reduces } reduces, but at most { $limit } MapReduce tasks can be simulated. Use a larger split, less input or fewer reduces.
mapreduce-too-much-work = The MapReduce jobs of a scenario may have at most { $limit } tasks in all.
mapreduce-bad-block-size = { $key } must be a positive number of bytes, or a size such as 128m, but is “{ $value }”.
mapreduce-no-task-limit = here a MapReduce job runs as many tasks at once as it gets containers for
mapreduce-no-uber = here even a small MapReduce job asks for a container for each task
