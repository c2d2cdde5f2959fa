## Settings

model-bad-choice = 模型设置“{ $name }”的值是“{ $value }”，但只能是：{ $known }。
model-bad-whole = 模型设置“{ $name }”的值是“{ $value }”，但必须是 { $least } 到 { $most } 之间的整数。
model-bad-number = 模型设置“{ $name }”的值是“{ $value }”，但必须是 { $least } 到 { $most } 之间的数。
model-times = ×{ $factor }
configured-models = 模型已更改：{ $changes }。
    .more = 从现在起生效，已经发生的事不变。
reason-would-reserve = { $left ->
    [none] 它需要 { $size }，节点已满，也没有为它预留
   *[some] 它需要 { $size }，空闲的只有 { $free }，也没有为它预留
}
    .more = 在“全有或全无”下，请求要么整体满足，要么完全不给。内存不会闲置，但小请求总在大请求放得下之前抢走空隙。
model-three-phases = “phases”必须是三个数：复制、排序和归约各占多长时间。

model-locality = 数据本地性
    .origin = 延迟调度是 Hadoop 自带的；远处的任务慢多少则是模型。
model-delay = 延迟调度
    .about = 是否允许应用放过没有其数据的节点。这是 Hadoop 自己的设置。
    .off = 关
    .on = 开
model-rack-slowdown = 同机架
    .about = 任务在数据所在机架的其他节点上运行时，用时变为几倍。
model-remote-slowdown = 跨机架
    .about = 任务在数据所在机架之外运行时，用时变为几倍。
model-failures = 任务失败
    .origin = 这些是 MapReduce 的 AM 的规则。这里是模型，未与 Hadoop 核对。
model-blacklist = 黑名单
    .about = 任务在某个节点上屡次失败时，ApplicationMaster 是否不再使用它。黑名单上的节点达到 33% 时，整个黑名单会被忽略。
    .on = 开
    .off = 关
model-blacklist-after = 失败几次后
    .about = 一个应用的任务在同一节点上失败几次后，该节点被列入黑名单。因内存超限被杀死也算在内。
model-max-attempts = 每个任务的尝试次数
    .about = 一个任务失败这么多次，整个应用即告失败。
model-all-or-nothing = 大请求
    .origin = 预留是 Hadoop 自带的；“全有或全无”不在 Hadoop 中，Mesos 是这样做的。
model-allocation = 放不下时
    .about = Hadoop 会预留该节点，直到空闲足够。“全有或全无”则什么也不预留。
    .reserve = 预留节点
    .all-or-nothing = 全有或全无
model-isolation = 资源隔离
    .origin = Hadoop 的节点有这些模式，但 3.3.1 的默认配置不执行任何限制。这里是模型，未与 Hadoop 核对。
model-memory-isolation = 内存
    .about = 监控线程隔一段时间检查一次；用 cgroups 时，任务一超限就被内核杀死。在 Hadoop 3.3.1 中，要把 yarn.nodemanager.resource.memory.enforced 设为 false，轮询才生效。
    .polling = 轮询
    .cgroups = cgroups
model-poll-interval = 轮询间隔
    .about = 内存监控两次检查之间的时间。
model-virtual-ratio = 虚拟内存比例
    .about = 任务的虚拟内存最多可以是容器大小的几倍。
model-cpu-isolation = CPU
    .about = 不隔离时，谁想用得多谁就拿得多。cgroups 按虚拟核分配；严格模式下，即使节点空闲也不能超用。
    .none = 不隔离
    .cgroups = cgroups
    .strict = 严格
model-speculation = 推测执行
    .origin = 经典算法是早期 Hadoop 的做法；LATE（最长预计剩余时间）出自 2008 年的一篇论文。Hadoop 3 两种都不用。
model-speculator = 备份
    .about = ApplicationMaster 如何挑选需要启动备份、与之赛跑的任务。
    .none = 不启动
    .classic = 经典
    .late = LATE
model-min-run-time = 至少已运行
    .about = 任务运行满这么久之后才会被评估。
model-classic-gap = 落后平均进度
    .about = 任务进度比同类平均值低这么多时，经典算法就启动备份。
model-speculative-cap = 上限
    .about = SpeculativeCap：所有应用的备份任务合计最多可占集群槽位的比例。
model-slow-node = 最慢节点
    .about = SlowNodeThreshold：总进度低于这个百分位的节点不运行备份。
model-slow-task = 最慢任务
    .about = SlowTaskThreshold：只有速率低于这个百分位的任务才会被备份。
model-deadlines = 截止时间
    .origin = 这两种截止时间调度器都不在 Hadoop 中，来自 2010 年的研究设计。

scheduler-deadline = 软截止
scheduler-constraint = 硬截止
policy-deadline = 缺口最大者优先
policy-promises = 按承诺分配

## Alternatives

alternative-no-delay = 不延迟
    .rule = 哪个节点先来就用哪个。
alternative-delay = 延迟调度
    .rule = 放过几次机会，等有数据的节点。
alternative-no-blacklist = 不用黑名单
    .rule = 哪里有空就在哪里重试。
alternative-blacklist = 使用黑名单
    .rule = 不再使用屡次失败的节点。
alternative-reserve = 预留
    .rule = 占住节点，直到大请求放得下。
alternative-all-or-nothing = 全有或全无
    .rule = 要么整体满足，要么什么也不留。
alternative-unisolated = 不用 cgroups
    .rule = 轮询内存；CPU 谁抢到算谁的。
alternative-cgroups = CPU 用 cgroups
    .rule = 轮询内存；CPU 按虚拟核分配。
alternative-strict = 严格 cgroups
    .rule = 内存超限立即杀死；CPU 不许超过申请数。
alternative-no-speculation = 不推测
    .rule = 再慢的任务也等。
alternative-classic = 经典
    .rule = 明显落后于平均进度的都备份。
alternative-late = LATE
    .rule = 备份最晚结束的任务，但避开最慢的节点。
alternative-fifo = FIFO
    .rule = { compare-rule-fifo }
alternative-deadline = 软截止调度器
    .rule = { compare-rule-deadline }
compare-rule-deadline = 全部接纳；谁离按时完成差得最多就先给谁。
alternative-constraint = 硬截止调度器
    .rule = { compare-rule-constraint }
compare-rule-constraint = 只接纳能作出承诺的应用，其余拒绝。

## Metrics

headline-of-app = { $app } 的{ $metric }
metric-task-time = 任务平均用时
    .more = 成功的任务从启动到汇报结束的平均时间。
metric-idle-held = 预留造成的闲置内存
    .more = 被预留的节点上空闲却无人能用的内存 × 时间。
metric-failed-tasks = 被杀死或失败的任务
    .more = 因内存超限或节点故障而终止的任务尝试。
metric-copies = 启动的备份
    .more = 已启动的推测执行备份任务数。
metric-wasted-work = 浪费的工作
    .more = 失败或输掉赛跑的任务尝试所占用的内存 × 时间。
metric-on-time = 按时完成
    .more = 在截止时间前成功完成的应用数。
metric-late = 超时
    .more = 已被接纳，但到截止时间仍未成功完成的应用数。
metric-refused = 当场拒绝
    .more = 带有截止时间、提交时即被拒绝的应用数。

## On a node

task-of = { $app } 的任务 { $task }
slowed-by-node = { $node } 的速度是正常的 { $speed } 倍，所以 { $task } 要用 { $takes }，而不是 { $usual }。
    .more = 调度器不知道节点的快慢，在它看来内存都一样。
slowed-in-rack = { $task } 在 { $node } 上要从同机架读取数据：{ $usual } × { $factor } = { $takes }。
    .more = { slowed-remote.more }
slowed-remote = { $task } 在 { $node } 上要跨机架读取数据：{ $usual } × { $factor } = { $takes }。
    .more = 远离数据的任务更慢。延迟调度要避免的正是这一点，代价是多等一会儿。
slowed-by-both = { $task } 在 { $node } 上远离数据：{ $usual } × { $factor } ÷ 速度 { $speed } = { $takes }。
task-faulted = { $node } 有故障：{ $task } 运行 { $after } 后失败。
    .more = 坏节点很快就空出容器，于是调度器不断往上放任务。统计失败次数的是 ApplicationMaster。
killed-physical = { $node } 的监控杀死了 { $task }：它用了 { $used }，上限是 { $limit }。退出码 { $exit }。
    .more = 内存决定生死，-104 就是 YARN 表示内存超限的退出码。解决办法是申请更大的容器。
killed-twice-over = { $node } 的监控杀死了 { $task }：{ $used } 超过了上限 { $limit } 的两倍。退出码 { $exit }。
    .more = 第一次检查时允许用到容器大小的两倍，因为刚 fork 的进程会被重复计算。
killed-virtual = { $node } 的监控杀死了 { $task }：虚拟内存用了 { $used }，上限是 { $limit }。退出码 { $exit }。
    .more = 虚拟内存上限是容器大小乘以一个比例，默认为 2.1。
killed-cgroup = { $task } 刚要用到 { $used }（上限 { $limit }），就被 { $node } 的内核杀死。退出码 { $exit }。
    .more = 在 cgroups 下没有检查间隙可钻：再短的尖峰也会致命。137 表示进程被内核杀死。
task-spared = { $node } 的监控发现 { $task } 用了 { $used }（上限 { $limit }），但它刚启动，暂不杀死。
    .more = { killed-twice-over.more }
spike-unnoticed = { $task } 在 { $node } 上有 { $lasted } 用到了 { $used }（上限 { $limit }），但没有被检查到。
    .more = 监控只是隔一段时间看一次，短暂的尖峰可以漏过去。换成 cgroups，它就会被杀死。
cores-taken = 在 { $node } 上，{ $greedy } 只申请了 { $booked } 个核却占用 { $takes } 个，于是 { $task } 想要 { $wants } 个，只得到 { $gets } 个。
    .more = CPU 决定快慢。不隔离时虚拟核只是记账：节点的 { $cores } 个核按各任务想用的量分配，此刻共想用 { $wanted } 个。
cores-short = { $node } 只有 { $cores } 个核，任务共想用 { $wanted } 个，于是 { $task } 想要 { $wants } 个，只得到 { $gets } 个。
cores-by-vcores = 在 { $node } 上，{ $task } 想用 { $wants } 个核，但只申请了 { $vcores } 个，cgroups 分给它 { $gets } 个。
    .more = cgroups 按虚拟核分配。别人不用的核，任务仍然可以用。
cores-capped = 在 { $node } 上，{ $task } 想用 { $wants } 个核，但只申请了 { $vcores } 个，于是被限制在 { $gets } 个。
    .more = 严格模式下，即使节点空闲，任务也不能超过申请量。用时可预测，但核可能闲置。
ended-failed = { $node } 汇报 { $container } 失败，退出码 { $exit }，释放 { $size }。

## In an ApplicationMaster

retried = AM 将重新运行 { $task }：这是第 { $failures } 次失败，满 { $allowed } 次应用即失败。
retried-after-fault = AM 将重新运行 { $task }，并给 { $node } 记下第 { $there } 次失败。
    .more = 这个任务已失败 { $failures } 次，满 { $allowed } 次应用即失败。任何失败都记在节点头上，因内存超限被杀死也不例外。
gave-up = AM 放弃了：{ $task } 已失败 { $failures } 次。
node-blamed = { $app } 已有 { $failures } 个任务在 { $node } 上失败，AM 认定是节点的问题。
    .more = 黑名单只属于这个应用。其他应用会继续使用该节点，直到自己也吃到教训。
node-blamed-in-vain = { $app } 已有 { $failures } 个任务在 { $node } 上失败。AM 认定有问题的节点已达到 33%，于是忽略整个黑名单。
    .more = 这么多节点都出问题，MapReduce 就认为是作业自身的问题。节点不超过三个时，一个就达到了这个比例。
straggles = AM 想为 { $task } 启动备份：{ $lag }。
lag-classic = 它的进度 { $score } 比平均值 { $mean } 低了不止 { $gap }
    .more = 经典算法只看进度。只是启动得晚的任务会被当成慢任务，而进度过了 0.8 的慢任务永远不会被备份。
lag-late = 它的速率是 { $rate }，低于 { $threshold }，还要 { $left } 才能结束
    .more = LATE 备份最晚结束的慢任务。速率 = 进度 ÷ 已用时间；剩余时间 = (1 − { $score }) ÷ 速率。
per-minute = { $amount }/分
node-shunned = LATE 不在 { $node } 上运行备份：它的总进度 { $progress } 低于 { $threshold }。
    .more = 慢节点上的备份赢不了。节点的总进度是它运行过的所有任务的进度之和。
copied = { $task } 的备份在 { $node } 上启动，与 { $home } 上的原任务赛跑。
    .more = 备份从零开始。先完成的获胜，另一个被杀死。
copy-needless = { $app } 已不需要在 { $node } 上运行备份，于是归还容器。
copy-wins = { $task } 的备份在 { $node } 上获胜。{ $other } 上的原任务运行 { $wasted } 后被杀死。
original-wins = { $task } 的原任务在 { $node } 上获胜。{ $other } 上的备份白跑了 { $wasted }。

## Deadlines

sorted-by-need = { $first } 优先：它的容器缺口是 { $value }，{ $second } 的是 { $rival }。
    .more = 缺口 = 剩余工作 ÷ 剩余时间 − 已有容器，这里是 { $sum }。小于 0 表示还有富余。
sorted-overdue = { $first } 排在 { $second } 之前：它{ $value }。
    .more = 软截止时间是可能错过的。已超时的应用排在所有人之前，这可能连累别人也超时。
sorted-unknown = { $first } 排在 { $second } 之前：它还没有任务完成，缺口未知。
    .more = 调度器要先运行一些任务才知道它们要多久。缺口未知的应用中，持有容器最少的优先。
sorted-has-deadline = { $first } 优先，因为 { $second } 没有截止时间。
sorted-alike-urgent = { $first } 和 { $second } 同样紧急。{ $first } 来得早，所以优先。
key-deadline = 截止时间
key-need = 缺口
key-need-sum = { $work } ÷ { $left } − { $held }
urgency-overdue = 已超时 { $by }
urgency-unknown = 未知
urgency-none = 无
stage-plan = 每波 { $containers } 个、共 { $waves } 波
plan-then = { $all }，然后{ $next }
plan-empty = 没有任务
sized = 要在 { $allowed } 内完成，{ $app } 需要的容器是：{ $plan }，用时 { $takes }。
    .more = 准入测试先算出够用的最少容器数，任务按整波计。每一波都留出一次心跳和一次 AM 调用的时间。
promised = { $app } 通过准入测试：{ $plan }，从 { $start } 到 { $finish }。截止时间是 { $deadline }。
    .more = 这些资源从此为它保留。只要估计准确且没有故障，它就不会超时。
deadline-passed = { $app } 的截止时间已过，{ $tasks } 个任务只完成了 { $done } 个。
deadline-missed = { $app } 超时 { $late }。
deadline-met = { $app } 按时完成，还富余 { $spare }。
reason-cannot-promise = 它需要 { $needed } 个容器，而尚未承诺给别人的资源只够 { $free } 个。{ $offer }
    .more = 它的 AM 还要占一个容器。硬截止时间要么保证，要么当场拒绝。
reason-too-tight = 即使集群全空，也无法在 { $allowed } 内完成。{ $offer }
earliest-deadline = 可接受的最早截止时间是 { $time } 之后
no-deadline-would-do = 任何截止时间都无法接受
reason-promise-kept = 承诺给它的是同时 { $containers } 个容器，这个节点上已没有它的份额
    .more = 它只得到刚好够按时完成的资源，其余留给后来者。
reason-promise-not-due = 给它的承诺从 { $from } 才开始
reason-room-promised = 空闲的资源已承诺给 { $app }
why-label-model = 模型对 { $app } 的影响

## Pseudocode and phases

code-while-room = 只要节点还有资源:
code-need = 缺口 = 剩余工作 ÷ 剩余时间 − 已有
code-sort-by-need = 排序：已超时、未知、缺口大
code-grant-one = 给第一个放得下的分配一个
code-skip-unpromised = 不是它的份额则跳过
code-grant-promised = 按承诺分配
code-fewest-containers = 算出够用的最少容器数
code-promise-or-refuse = 有空则承诺，否则拒绝
code-on-node = 节点上，随时:
code-watch-tasks = 检查内存，分配 CPU
code-scheduler-unaware = # 调度器对此一无所知
code-on-failure = AM 得知任务失败时:
code-retry-or-blacklist = 重试；屡次失败的节点列入黑名单
code-give-up = 任务失败次数过多则放弃
code-if-none-waits = 若没有任务在等容器:
code-copy-stragglers = 为落后的任务启动备份
code-first-wins = 先完成者胜，杀死另一个
phase-node = 心跳之间：节点上（模型）
phase-failure = 心跳之间：AM 处理失败（模型）
phase-speculation = 心跳之间：AM 推测执行（模型）
chart-failed = 失败，退出码 { $exit }
chart-lost-race = 赛跑落败
## The boards under the stage

board-both = { $first } · { $second }
board-no-tasks = 没有正在运行的任务。
board-matching-none = AM 为容器挑选任务
board-matching = { $app } 的 AM 为容器挑选任务
board-waiting-data = 等待中，数据在此
board-waiting-short = 等待中
board-faults = 在此失败的任务
board-faults-short = 已失败
board-running-here = 在此运行
board-running-short = 运行中
board-barred = { $node }：已列入黑名单
board-failed-on = { $node }：失败 { $count } 次
board-local = 本地
board-rack = 同机架
board-remote = 跨机架
board-tally = 至今：本地 { $local } 个，同机架 { $rack } 个，跨机架 { $remote } 个
board-tally-short = 本地 { $local }/{ $all }
board-race-none = AM 观察各任务的进度
board-race = { $app } 的任务
board-task = 任务
board-node = 节点
board-score = 进度
board-rate = 速率/分
board-left = 剩余时间
board-copy = ↳ 备份
board-won = 胜出
board-wasted = 已浪费任务时间 { $wasted }
board-late = 低于 { $rate } 算慢 · 全部作业共备份 { $copies } 个，上限 { $cap } 个
board-classic = 进度低于 { $score } 算落后 · 备份 { $copies } 个
board-isolation = 任务的实际用量
board-memory = 内存：竖线是容器的大小
board-memory-short = 内存及其上限
board-cores = CPU 核：竖线是它申请的数量
board-cores-short = CPU 核及申请数
board-no-poll = 内核时刻在看
board-poll-now = 监控正在检查
board-next-poll = { $time }后再次检查
board-exit = 被杀死：{ $exit }
board-gets = 想要 { $wants }，得到 { $gets }：速度 { $speed }
board-gets-short = 速度 { $speed }
board-no-deadlines = 没有应用带截止时间。可以在“工具 › 场景设置”中添加。
board-now = 现在
board-deadline-key = 小旗是截止时间
board-blind-key = 小旗是截止时间，这个调度器看不到它
board-need-key = 小旗是截止时间 · 需要 = 剩余工作 ÷ 剩余时间
board-promise-key = 小旗是截止时间 · 方框是已承诺的资源
board-promised = 已承诺 { $count } 个
board-refused = 已拒绝：要求 { $asked }，最快可承诺 { $earliest }
board-refused-short = 已拒绝：最快 { $earliest }，而非 { $asked }
board-on-time = 按时完成，提前 { $spare }
board-was-late = 超时 { $late }
board-time-left = 还剩 { $left }
board-needs = 需要 { $needed } 个，持有 { $held } 个
board-done = 已完成 { $done }/{ $tasks } 个任务
stage-node-speed = 速度 ×{ $speed }
stage-node-faulty = 有故障
stage-exit = 退出码 { $exit }

## The bar above the stage

model-which = 模型
model-compare = 对比各方案
model-deadline-of = 截止时间：
model-deadline-slider = { $app } 的截止时间
compare-alternatives = 其他方案：{ $model }
compare-headline = 效果一览
examples-models = 模型
term-model = 模型
    .definition = 无法用真实 Hadoop 的 ResourceManager 核对的机制。它用纸面推算的算例测试，只有场景启用时才生效。
example-locality = 数据本地性：值得等吗？
example-bad-node = 故障节点
example-all-or-nothing = 预留，还是全有或全无
example-isolation = 吵闹的邻居
example-speculation = 慢任务：经典算法与 LATE
example-deadline = 软截止时间
example-constraint = 硬截止时间

## Forms

section-models = 模型
setup-models-about = 真实 Hadoop 无法核对的机制。这里没有填值的模型不生效。
entry-speed = 速度（模型）
    .about = 为 0.5 时，任务用时加倍。
entry-failures = 任务失败的比例（模型）
    .about = 0 到 1 之间。
entry-deadline = 截止时间（秒，模型）
    .about = 从提交时算起。
    .default = 无
entry-estimate = 申报的任务用时（秒，模型）
    .about = 硬截止调度器据此制订计划。
    .default = 最长的时长
entry-phases = 复制、排序、归约（模型）
    .about = Reduce 任务三个阶段的用时比例，如 8, 1, 1。每个阶段各占进度的三分之一。
    .default = 不分阶段
entry-cores = 实际使用的核数（模型）
    .about = 得到的核少于此数时，任务会变慢。
entry-uses = 实际使用的内存（模型）
    .about = 从任务启动算起的“秒:MB”，如 0:600, 10:1500。第三个数是虚拟内存。
board-overdue = 已超时，完成 { $done }/{ $tasks } 个任务
accepted-unmanaged = { accepted }
    .more = 它的 ApplicationMaster 在集群之外运行，不占容器，所以马上就为任务提出申请。
configured-delay-on = 从现在起启用延迟调度。
    .more = 已分配的容器不会挪动，请看下一个作业。“对比”会从头分别运行两种做法。
configured-delay-off = 从现在起关闭延迟调度。
    .more = { configured-delay-on.more }
