### 自定义策略，以及它与课程共用的表达式语言。

## Errors

expression-unknown-word = 此处不能用“{ $word }”。可用的有：{ $known }。
expression-too-long = 一个取值表达式最多 { $limit } 个字符。
expression-unfinished = “{ $value }”没有写完。
expression-unreadable = “{ $value }”从“{ $rest }”起无法解析。
expression-arguments = { $name }() 需要 { $count } 个值，多个值之间用逗号分隔。
expression-needs-brackets = 请写成“{ $name }(…)”，带上括号。
expression-chained = 一次只能比较两个值，多个比较请用“and”连接。
policy-misspelt = 没有“{ $word }”。你是指“{ $name }”吗？
policy-no-victim = 只有抢占条件中才有被抢占方（victim）。
policy-error = 策略的“{ $part }”中，第 { $column } 个字符处：{ $error }

## On the stage

scheduler-policy = 自定义
example-policy = 编写自己的调度策略
compare-rule-policy = 你自己的规则：排序键最小者优先。
policy-written = 排序键最小者优先
key-written = { $sums }
sorted-by-written-key = { $first } 排第一：它的排序键是 { $value }，小于 { $second } 的 { $rival }。
    .more = 按照策略，{ $first } 的排序键是 { $sum }。每分配一个容器，排序键都要重新计算。
sorted-by-infinite-key = { sorted-by-written-key }
    .more = 除以零得到 ∞（排在最后）或 −∞（排在最前）。没有截止时间的作业，其 deadline 为 ∞。
sorted-tie-written-key = { $first } 和 { $second } 的排序键都是 { $value }。{ $first } 先提交，所以排第一。
    .more = 若想用别的办法打破平局，可在排序键后加上逗号和第二个公式。
reason-policy-skips = 策略中跳过节点的条件成立：{ $sum }
    .more = 这份资源接着提供给下一个应用，没人要就保持空闲。
reason-policy-preempts = { $app } 排在它前面却没有资源可用，且策略的抢占条件成立：{ $sum }
    .more = 被抢占的是排在最后的应用最新的容器，其中的任务必须重跑。
reason-room-preempted = 这里的资源留给 { $app }，等待被抢占的容器停止
code-sort-by-policy = 按策略的排序键排序
code-skip-by-policy = 略过要跳过此节点的应用
code-if-no-room-for-first = 当排第一的等待者没有资源可用时：
code-preempt-by-policy = 若条件成立，杀死末位应用的一个容器

## The editor

policy-title = 你的策略
policy-edit = 编辑策略
policy-compare = 与 Hadoop 的调度器对比
policy-start-from = 从范例开始…
policy-more = 队列、跳过与抢占
policy-names = 可用的值
policy-not-run = 这条策略还不能运行。画面和数字仍是上一条能运行的策略的结果。
policy-unknown-to-yarn = YARN 无法知道这个值。
policy-help = 可以使用 + - * /、比较、and、or、not(a)、min(a, b)、max(a, b) 和 if(条件, a, b)。除以零得到 ∞ 或 −∞，0 ÷ 0 为 0。
policy-part-apps = 应用的排序键
    .more = 最小者优先。逗号后的第二个公式用于打破平局。
policy-part-queues = 队列的排序键
    .more = 先比较它，再比较应用自己的排序键。各种用量按队列求和。
policy-part-skip = 跳过节点的条件
    .more = 例如：not(is_local) and missed < 3
policy-part-preempt = 抢占的条件
    .more = 例如：victim.remaining > 2 * remaining

preset-fcfs = 先来先服务
preset-sjf = 短作业优先
preset-srtf = 最短剩余时间优先
preset-round-robin = 时间片轮转
preset-las = 最少已获服务优先
preset-edf = 最早截止时间优先
preset-weighted-fair = 加权公平共享
preset-drf = 主导资源公平（DRF）
preset-delay = 延迟调度

variable-remaining = 剩余的工作量，即各任务剩余秒数之和。
variable-waited = 距上次运行任务（或提交）已过的秒数。正在运行任务时为 0。
variable-arrival = 提交的时刻，单位为秒。
variable-used = 已占用的内存，单位为 GB。
variable-weight = 所在队列的权重，未设置时为 1。
variable-size = 下一个要申请的容器的内存，单位为 GB。
variable-work = 总工作量，即各任务秒数之和。
variable-attained = 各任务已占用容器的秒数之和。
variable-deadline = 截止时刻，从运行开始算起的秒数。没有则为 ∞。
variable-containers = 用于任务的容器个数。
variable-dominant-share = 它占集群内存和 vcore 的比例中较大的一个，介于 0 和 1 之间。
variable-priority = 提交时的优先级，未设置时为 0。
variable-pending = 正在等待的容器个数。
variable-cores = 下一个要申请的容器的 vcore 数。
variable-is-local = 此节点有它要的数据，或它没有位置偏好时为 1，否则为 0。
variable-missed = 自上次得到容器以来跳过的节点数。
variable-free = 此节点的空闲内存，单位为 GB。
variable-free-cores = 此节点的空闲 vcore 数。
variable-now = 当前时刻，单位为秒。
policy-all-names = 全部名称
policy-help-victim = 在抢占条件里，victim.NAME 表示将失去容器的那个作业的相应值。
