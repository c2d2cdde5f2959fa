## New…

new-scenario = New…
new-title = New scenario
new-keeps-work = What is open now is kept: Undo and the browser's Back return to it.
template-blank = Blank
    .about = One queue, and no nodes or jobs yet.
template-mapreduce = MapReduce on a small cluster
    .about = Three nodes of 4 GB, and a job that counts the words in 1 GB.
template-spark = Spark
    .about = Three nodes of 16 GB, and a job with six executors.
template-teams = Two teams sharing
    .about = Queues of 70% and 30%. One team fills the cluster, and then the other arrives.

## The tables of Set-up

section-tables = Nodes, queues and jobs
setup-run = Run
entry-submitted = Arrives (s)
summary-stages = { $stages ->
        [one] 1 stage
       *[other] { $stages } stages
    }, { $tasks ->
        [one] 1 task
       *[other] { $tasks } tasks
    }
table-jobs = Jobs
table-add-job = Add job
table-add-child = Add a queue inside it
table-root = Settings of root
table-no-nodes = No nodes yet. One row can stand for any number of nodes of one size.
table-no-queues = No queue is declared. Fair makes one when a job asks for it.
table-no-jobs = No jobs yet. A job is MapReduce, Spark or plain tasks in stages.
table-no-match = Nothing matches the filter.
table-range = { $first }–{ $last } of { $count }
table-previous = Previous rows
table-next = Next rows
table-more = More of { $name }
table-duplicate = Duplicate { $name }
table-removed = Removed { $name }.
table-removed-with-events = Removed { $name }, and what the events did to it.
table-restore = Put it back

## Errors in a form

cell-missing = “{ $label }” has to be filled in.
cell-not-size = “{ $label }” must be a size such as 512 MB or 4 GB, but is “{ $value }”.
cell-not-seconds = “{ $label }” must be a number of seconds, but is “{ $value }”.
cell-not-number = “{ $label }” must be a number, but is “{ $value }”.
cell-not-amount = “{ $label }” is “{ $value }”, which is not an amount. { $hint }
cell-too-small = “{ $label }” must be at least { $limit }.
cell-too-large = “{ $label }” can be at most { $limit }.

## The preview

preview-title = Preview
preview-outdated = waits for the error to be put right
preview-hidden = The shares and the outcome could answer the open question, so they are not shown.
preview-cluster = { $count ->
        [0] The cluster has no nodes.
        [one] { $count } node with { $size }
       *[other] { $count } nodes with { $size } in all
    }
preview-guarantee = { $share } guaranteed, at most { $most }
preview-steady-share = steady share { $share }, at most { $most }
preview-no-jobs = Add a job to see how it runs.
preview-running = Working out the run…
preview-pending = …
preview-all-succeed = { $count ->
        [one] The job finishes at { $time }.
       *[other] All { $count } jobs finish, the last at { $time }.
    }
preview-some-succeed = { $count ->
        [one] The job does not succeed.
       *[other] Jobs that succeed: { $succeeded } of { $count }.
    }
preview-span = { $from } to { $to }
preview-legend = A job's bar is dashed until its first task gets a container.
preview-more = and { $count } more
