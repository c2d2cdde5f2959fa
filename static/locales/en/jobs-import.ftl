### MapReduce and Spark jobs from command lines, files of defaults and tables.

kind-command = a job's command line
kind-spark-defaults = Spark's default properties
import-has-apps = { $count ->
    [one] one job
   *[other] { $count } jobs
}
report-added = Added { $names } to this { $size } cluster, with a made-up amount of work.
report-added-alone = { $names }, with a made-up amount of work, on a made-up cluster of { $size }.

## A line that cannot be read

command-too-large = A file of command lines may have at most { $limit } MB. Take a part of it.
command-open-quote = A quote or bracket opens on this line and is not closed.
command-unknown = Spark has no option { $option }. The application's own options go after its jar or script.
command-misspelt = Spark has no option { $option }. Did you mean { $meant }?
command-no-value = { $option } needs a value after it.
command-not-pair = { $option } needs name=value after it, with no space around the “=”.
command-variable = The value of { $option } comes from a variable or a command, and nothing is run here. Write the value itself.
command-variable-options = A variable stands among the options here, and nothing is run to fill it in. Write its options out, or take it away.
command-placeholder = { $option } still has the placeholder { $placeholder }. Write the value itself.
command-placeholder-options = The placeholder { $placeholder } stands among the options. Write them out, or take it away.
command-heap-too-small = { $option } is { $heap } MB, and Spark does not start with less than { $least } MB.
command-heap-without-unit = { $option } { $heap } has no unit, and Spark does not start with less than { $least } MB. Did you mean { $heap }g?
command-shell-in-cluster = Spark's shells run only in client mode. Take away the deploy mode, or use spark-submit.
command-needs-size = { $option } must be a whole number and one of the units k, m, g or t, such as 4g or 1536m, but is “{ $value }”.
command-needs-time = { $option } must be a whole number and a unit, such as 60s or 2min, but is “{ $value }”.
command-needs-whole = { $option } must be a whole number with no unit, but is “{ $value }”.
command-needs-count = { $option } must be a whole number from 0 up, but is “{ $value }”.
command-needs-positive = { $option } must be a whole number from 1 up, but is “{ $value }”.
command-needs-decimal = { $option } must be a number such as 0.5, but is “{ $value }”.
command-needs-flag = { $option } must be true or false, but is “{ $value }”.
command-needs-name = { $option } needs a name, but is “{ $value }”.
command-needs-mode = { $option } must be client or cluster, but is “{ $value }”.
command-needs-priority = { $option } must be a whole number, or VERY_HIGH, HIGH, NORMAL, LOW, VERY_LOW or DEFAULT, but is “{ $value }”.

## Notes on a line

command-not-yarn = With “{ $master }” this job would not go to YARN. It runs here as if it did.
command-after-application = These stand after the application's file, so Spark passes them to the application and they do not count: { $names }. Move them in front of it.
command-after-arguments = These stand after the program's own arguments, so Hadoop passes them to the program and they do not count: { $names }. Move them in front of the first argument.
command-executor-without-unit = Spark would stop at { $option } { $value }: it checks that an executor has at least 450m, and there a number without a unit counts as bytes. Write { $value }m, as it runs here.
command-misspelt-property = There is no property { $name }, so it is ignored, as on a real cluster. Did you mean { $meant }?
command-deprecated-loses = { $name } does not count: the defaults set its newer name, which Spark prefers. Write { $current } instead.
command-final = These are final in the defaults, so the job's ApplicationMaster ignores the line's values, if the nodes have the same file: { $names }.
command-of-output = These are for the files that the job writes, and leave the blocks of its input as they are: { $names }. For fewer or more maps, set mapreduce.input.fileinputformat.split.minsize or .maxsize.
command-typeset = This line has a word processor's quotes, dashes or spaces. They are read as plain ones here, but a shell would not do that.
command-missing-continuation = The line above this one does not end in “\”, so a shell would end the command there. Here the two are joined.
command-split-rounded = A split of { $bytes } bytes runs as { $size } MB.
command-unsimulated = These options may change what a real cluster does, and are not simulated: { $names }.
command-skipped = These options do not change the containers that the job asks for, and are skipped: { $names }.
command-queue-chosen = { $name } names no queue, and none here takes such jobs by default. It goes to { $queue }, from the user “{ $user }”.
command-queue-lost = The new queues take no job for { $from }, so { $names } moves to { $to }.
command-made-up-spark = The line does not say how much work { $name } has, so that is made up: { $first } tasks of { $first_time }, then { $second } of { $second_time }. A line with more executors or cores is given more. Change them under Tools › Set-up › Jobs.
command-made-up-session = { $work } The session's idle time after them, { $idle }, is made up too.
command-made-up-mapreduce = The line does not say how much work { $name } has, so that is made up: { $input } of input, { $map } for a map and { $reduce } for a reduce. Change them under Tools › Set-up › Jobs.

## Files of defaults

defaults-none = This looks like { $name }, but it sets no size or other default of a job that is simulated, so it changes nothing here.
defaults-bad-value = Spark would refuse every job that takes this default. { $reason }
check-default-too-large = With this { $key }, a job asks for a container of { $size }, but { $limit } allows { $most }. Every job that takes this default fails.
fix-default-size = Lower { $key }, or raise { $limit }.

## Tables

table-spark-columns = A row with Spark's columns is a Spark job, and its duration is that of all its tasks once it has all its executors. A row with a driver's size runs in cluster mode, unless “deploy mode” says otherwise.
table-not-sparks = This row is a Spark job, which has no “{ $column }”, but there it says “{ $value }”. Leave that cell empty.
