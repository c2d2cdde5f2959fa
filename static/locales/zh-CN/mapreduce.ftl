### MapReduce jobs.

## The input

mapreduce-no-input = { $app } 没有输入数据，因此没有 map 任务。
mapreduce-one-split = { $app } 的输入共 { $input }，只有一个切片，因此有一个 map 任务。
    .more = { mapreduce-splits.more }
mapreduce-splits = { $app } 的输入共 { $input }，切成 { $maps } 个 { $split } 的切片，因此有 { $maps } 个 map 任务。
    .more = 每个 map 读取一个切片。HDFS 把每个数据块存放在 { $copies } 个节点上，ApplicationMaster（AM）优先在这些节点上申请容器。
mapreduce-splits-and-rest = { $app } 的输入共 { $input }，切成 { $others } 个 { $split } 的切片和最后一个 { $last } 的切片，因此有 { $maps } 个 map 任务。
    .more = { mapreduce-splits.more }
mapreduce-splits-with-slop = { $app } 的输入共 { $input }，切成 { $others } 个 { $split } 的切片和最后一个 { $last } 的切片，因此有 { $maps } 个 map 任务。
    .more = 剩余部分不超过切片大小的 1.1 倍时不再切分，以免为很少的数据多启动一个 map。最大的切片排在最前，成为 map 1。
mapreduce-mb = { $mb } MB
mapreduce-vcores = { $vcores } 核

## Asking for reduces

mapreduce-slow-start = { $app } 的 { $maps } 个 map 已完成 { $done } 个，达到慢启动要求的 { $needed } 个（{ $fraction }，向上取整），可以开始申请 reduce。
    .more = 提前启动的 reduce 可以在其他 map 运行时先拷贝已完成的输出，但它会一直占用容器，在最后一个 map 结束之前无法完成。
mapreduce-before-slow-start = 慢启动要求 { $maps } 个 map 中先完成 { $needed } 个（{ $fraction }，向上取整）
mapreduce-all-reduces = { $app } 已没有等待容器的 map，因此将申请剩余的全部 { $count } 个 reduce。
    .more = 资源请求随 AM 的下一次心跳发出。
mapreduce-ramped-up = { $app } 将多申请 { $count } 个 reduce：{ $limit }。
    .more = 这就是逐步增加（ramp-up）。reduce（优先级 10）先于 map（优先级 20）得到容器，所以还有 map 等待时，AM 会自己限制 reduce 的数量。资源请求随下一次心跳发出。
mapreduce-ramped-down = { $app } 将少申请 { $count } 个 reduce：{ $limit }。
    .more = 这就是逐步减少（ramp-down）。它只撤回请求，正在运行的 reduce 仍保留容器。
mapreduce-limit-maps-done = map 已完成 { $fraction }，reduce 可用 { $fraction } ×（余量 { $headroom } + 运行中的任务 { $running }）= { $allowed }；每个 reduce 需要 { $size }，已占用和已申请的共 { $taken }
mapreduce-limit-ramp-up = 已达到 ramp-up 上限，reduce 可用 { $fraction } ×（余量 { $headroom } + 运行中的任务 { $running }）= { $allowed }；每个 reduce 需要 { $size }，已占用和已申请的共 { $taken }
mapreduce-limit-rest = reduce 可用余量 { $headroom } + 运行中的任务 { $running } − 未完成的 map 所需的 { $need } = { $allowed }；每个 reduce 需要 { $size }，已占用和已申请的共 { $taken }

## Maps that starve

mapreduce-withdrawn = { $app } 将撤回对 { $count } 个 reduce 的申请：{ $cause }。
    .more = reduce 先于 map 得到容器，会占去 map 需要的资源。
mapreduce-preempted = { $app } 的 AM 杀死了自己在 { $node } 上的 reduce { $number }：{ $cause }。
    .more = reduce 在等 map 完成，map 又在等 reduce 占用的容器。打破这个死锁的是 AM 自己，而不是调度器。这个 reduce 稍后会重新运行。
mapreduce-starved = 没有 map 在运行，{ $maps } 个在等待，而余量 { $headroom } 不够运行一个 { $size } 的 map
mapreduce-starved-by-requests = 没有 map 在运行，{ $maps } 个在等待，而余量 { $headroom } 减去已申请的 reduce 所需的 { $requested } 后，不够运行一个 { $size } 的 map
mapreduce-starved-long = 没有 map 在运行，{ $maps } 个已等待超过 { $delay }

## Tasks

mapreduce-reduce-waits = { $app } 的 AM 在 { $node } 上启动 reduce { $number }，它要等待 { $maps } 个未完成的 map。
    .more = reduce 需要每个 map 的输出，在此之前一直占用容器。
mapreduce-reduce-runs = { $app } 的 AM 在 { $node } 上启动 reduce { $number }；map 已全部完成，它将运行 { $duration }。
mapreduce-maps-done = { $app } 的最后一个 map 已完成，{ $count } 个等待中的 reduce 可以继续执行。
mapreduce-not-needed = { $app } 没有等待中的 { $kind } 可以使用 { $node } 上的新容器，将把它归还。
    .more = 调度器要到 AM 的下一次心跳才知道请求有变。在此之前它仍按旧的数量分配，所以可能多分。
mapreduce-output-lost = { $node } 丢失，{ $app } 在其上已完成的 { $maps } 个 map 的输出随之丢失，必须重新运行。
    .more = map 的输出写在节点的本地磁盘上，而不是 HDFS 中。重新申请时优先级为 5，先于 reduce，且不限节点。
mapreduce-task-killed = { $app } 的 AM 按要求杀死 { $node } 上的 { $kind } { $number }，该任务将重新运行。
mapreduce-recovered = { $app } 的新 AM 保留已完成的任务（{ $maps } 个 map、{ $reduces } 个 reduce），其余任务重新运行。
mapreduce-too-large = { $app } 的 AM 杀死了作业：每个 { $kind } 需要 { $size }，但单个容器最多只能有 { $maximum }。
    .more = 这个上限是队列的最大分配量；如果最大的节点比它小，则以该节点为准。

## Problems and warnings

mapreduce-too-many-tasks = 这个作业将有 { $maps } 个 map 和 { $reduces } 个 reduce，但最多只能模拟 { $limit } 个 MapReduce 任务。请增大切片，或减少输入、reduce 的数量。
mapreduce-too-much-work = 一个场景中的 MapReduce 作业总共最多只能有 { $limit } 个任务。
mapreduce-bad-block-size = { $key } 必须是正的字节数，或 128m 这样的大小，但现在是“{ $value }”。
mapreduce-no-task-limit = 这里的 MapReduce 作业得到多少容器，就同时运行多少任务
mapreduce-no-uber = 这里再小的 MapReduce 作业也会为每个任务申请容器
