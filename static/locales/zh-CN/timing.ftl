## Textbook timing

example-textbook = 教科书时序
model-timing = 时序
    .origin = 教科书时序不是 Hadoop 的行为：调度规则仍是 Hadoop 的，但略去了 YARN 启动作业和得知资源空出所需的时间。
model-timing-switch = 时序
    .about = 教科书时序没有 ApplicationMaster，也没有心跳：资源一空出就立即再分配。切换后场景从 0 秒重新运行。
    .yarn = 真实 YARN
    .textbook = 教科书
alternative-textbook-timing = 教科书时序
    .rule = 只有任务本身花时间。
alternative-yarn-timing = 真实 YARN
    .rule = 先启动 AM，每个容器都要等心跳。
timing-holds-throughout = 时序对整次运行有效，不能中途更改。请在场景自身的 "models" 中设置 "timing"（页面上：场景设置中的“模型”）。
timing-has-no-cost = 教科书时序下调度不花时间，因此不能与调度开销、后台排序或异步调度线程同时使用。请去掉这些设置，或把 "timing" 设为 "yarn"。
timing-has-no-jobs = 教科书时序没有 ApplicationMaster，而 { $app } 是 MapReduce 或 Spark 作业，要靠 ApplicationMaster 运行。请把它的任务写成 "stages"，或把 "timing" 设为 "yarn"。

## Steps, in place of the messages whose ids follow "textbook-"

textbook-accepted-unmanaged = { accepted }
    .more = 教科书时序下，它立即为任务申请资源。同一时刻的到达和结束都处理完之后，才开始分配。
textbook-asked = { $app } 申请 { $count } 个 { $size } 的容器。
    .more = 只要有空闲资源且轮到它，同一时刻就能得到分配。
textbook-asked-rounded = { $app } 申请 { $count } 个 { $asked } 的容器，每个被规整为 { $size }。
    .more = { asked-rounded.more }
textbook-asked-fewer-vcores = { $app } 申请 { $count } 个 { $asked }、{ $vcores } 核的容器，但记账的核数更少。
    .more = { asked-fewer-vcores.more }
textbook-asked-none = { $app } 撤回了对 { $size } 容器的申请。
textbook-blacklisted = { $app } 把 { $place } 列入黑名单，不再接受那里的容器。
textbook-blacklist-lifted = { $app } 把 { $place } 移出黑名单。
textbook-heartbeat = { $node } 空闲 { $free }，交给调度器分配。
    .more = 教科书时序下，各节点被一轮轮地交给调度器，直到再也分配不出容器。这个过程不花时间。
textbook-node-lost = { node-lost }
    .more = 它上面的容器被中止，任务需要重新运行。
textbook-task-started = { $app } 立即在 { $node } 上运行{ $what }，用时 { $duration }。
    .more = 任务一结束，它的资源就空出来。
textbook-task-started-node = { $app } 为 { $node } 选择{ $what }，因为它的数据就在这个节点上。
textbook-task-started-rack = { $app } 为 { $node } 选择{ $what }，因为它的数据在同一机架上。
textbook-task-started-remote = { $app } 没有数据靠近 { $node } 的等待任务，便选了排在最前的{ $what }。
textbook-task-unlaunched = { $app } 领取了 { $node } 上的容器，却一直不启动它。
    .more = { task-unlaunched.more }
textbook-configured-fair = { configured-fair }
    .more = 修改本身不会收回资源。公平份额立即更新，下一次排序按新设置进行。
textbook-fair-victim = { fair-victim }
    .more = 为什么是它？挑选是任意的，只取决于容器的内部 ID，与运行时长和优先级无关。
textbook-task-faulted = { task-faulted }
    .more = 坏节点很快就空出容器，于是调度器不断往上放任务。统计失败次数的是应用自己。
textbook-retried = 应用将重新运行 { $task }：这是第 { $failures } 次失败，满 { $allowed } 次应用即失败。
textbook-retried-after-fault = 应用将重新运行 { $task }，并给 { $node } 记下第 { $there } 次失败。
    .more = { retried-after-fault.more }
textbook-gave-up = 应用放弃了：{ $task } 已失败 { $failures } 次。
textbook-node-blamed = { $app } 已有 { $failures } 个任务在 { $node } 上失败，它认定是节点的问题。
    .more = { node-blamed.more }
textbook-node-blamed-in-vain = { $app } 已有 { $failures } 个任务在 { $node } 上失败。它认定有问题的节点已达到 33%，于是忽略整个黑名单。
    .more = { node-blamed-in-vain.more }
textbook-straggles = 应用想为 { $task } 启动备份：{ $lag }。
textbook-sized = { sized }
    .more = 准入测试先算出够用的最少容器数，任务按整波计。
textbook-reason-cannot-promise = { reason-cannot-promise }
    .more = 硬截止时间要么保证，要么当场拒绝。

## Why-answers

textbook-why-served = { $app } 就在此刻（{ $at }）得到 { $node } 上的一个容器。
textbook-why-served-first = { $app } 就在此刻（{ $at }）得到 { $node } 上的下一个容器。
    .more = 其余 { $rest } 个在有空闲资源时依次轮到。
textbook-why-between = 从 { $from } 到 { $to }，在其他节点上：{ $sentence }。
textbook-why-others-at = { $time } 时，在其他节点上：{ $sentence }。
textbook-why-no-heartbeat = 分配任何节点时都没有考虑 { $app }。
textbook-why-done = { $node } 上有 { $count } 个任务刚刚结束，所占的 { $held } 就在此刻空出。
textbook-why-start-asks = 它在 { $at } 为任务申请容器。
textbook-why-starting = { $app } 没有在等待：它刚刚到达，就在此刻为任务申请资源。
textbook-why-just-accepted = { textbook-why-starting }
textbook-why-finishing = { $app } 没有在等待：它就在此刻结束。
textbook-why-piled = { $app } 的 { $count } 个容器全落在 { $node } 上，因为一个节点一次可以分配多个容器。
    .more = 集群有 { $nodes } 个节点，但最先交给调度器的那个就满足了整个请求。
textbook-why-piled-fair = 开启 assignmultiple 后，公平调度器会连续分配，默认直到分出该节点一半以上的空闲资源。
textbook-why-placement = { $container } 在 { $node } 上，因为 { $since } 轮到它的应用时，这个节点有空闲资源。

## Labels

textbook-stage-heartbeat = 分配中
textbook-stride-heartbeat = 节点
textbook-status-waits-master = 刚刚到达
textbook-status-starting = 刚刚到达
textbook-container-granted = 已分配，即将启动
textbook-phase-heartbeat = 空闲资源
textbook-phase-admission = 应用提交或结束
textbook-phase-shares = 计算份额
textbook-phase-preemption = 抢占
textbook-phase-master = 应用申请资源或启动任务
textbook-phase-event = 修改或事件
textbook-phase-node = 节点上（模型）
textbook-phase-failure = 应用处理失败（模型）
textbook-phase-speculation = 应用推测执行（模型）
textbook-code-on-heartbeat = 分配节点(节点):
textbook-code-on-master-call = 应用有新情况时:
textbook-code-nothing-placed = # 随后立即分配各节点
textbook-code-skip-fair-limits = 已达最大份额则跳过
textbook-code-on-failure = 应用得知任务失败时:
textbook-board-matching-none = 应用为容器挑选任务
textbook-board-matching = { $app } 挑选任务
textbook-board-race-none = 应用监视自己的任务
