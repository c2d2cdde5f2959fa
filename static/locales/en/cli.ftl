cli-warning = warning: { $text }
cli-at = At { $time }: { $text }
cli-cluster = The { $scheduler } scheduler on { $nodes ->
    [one] 1 node
   *[other] { $nodes } nodes
} with { $size } in all.
cli-app-columns = Application|Queue|Outcome|Submitted|First task|Ended|Containers|Preempted
cli-totals = The run ends at { $end }. Containers allocated: { $grants }. Reservations: { $reservations }.
cli-no-such-example = There is no example “{ $name }”. The examples are: { $known }.
cli-wrote = Wrote { $file }.
cli-replaced = Replaced { $file }.
cli-up-to-date = { $file } is up to date.
cli-exists = { $file } exists already, so nothing was written. Choose another name, or add --force to replace it.
cli-not-the-one-read = { $file } is not a file that was read, or has changed since, so nothing was written. Choose another folder, or add --force to write over it.
cli-mend-in-place = { $file } is the file that is being checked, so nothing was written. Choose another folder, or add --force to replace it.
cli-overwrite = { $file } is one of the files that were given, and is not overwritten. Choose another place.
cli-same-name = Two files would both be written as { $file }. Rename one.
cli-unwritable = { $file } cannot be written: { $detail }.
