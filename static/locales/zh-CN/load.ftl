## 设置

model-scheduling-cost = 调度耗时
    .origin = Hadoop 的调度器确实在锁内工作；工作的耗时则是模型。
model-comparison-cost = 每次比较
    .about = 调度器比较两个队列或两个应用所需的时间。为 0 时排序不耗时。
model-grant-cost = 每次分配
    .about = 调度器登记一个容器所需的时间。
model-background-sort = 后台排序（Fair）
    .origin = 后台排序不在 Apache Hadoop 中，来自一家公司改造的公平调度器。
model-sorting = 排序
    .about = 原版公平调度器每分配一次，就在唯一的锁里排序一次。后台排序则由专门的线程排序，心跳只读取结果。
    .every-grant = 每次分配时
    .background = 在后台
model-sort-period = 唤醒周期
    .about = 排序线程多久醒来一次。上一轮还没排完，这一次就跳过。
model-sort-threads = 排序线程数
    .about = 后台排序能同时给多少个队列排序。
model-async = 异步调度（Capacity）
    .origin = Hadoop 的容量调度器有这种模式。这里是模型，未与 Hadoop 核对。
model-placing = 分配
    .about = 容量调度器在心跳时分配容器。异步模式下，多个线程轮流查看节点并给出提案，再由另一个线程提交或拒绝。
    .heartbeat = 在心跳时
    .async = 由线程
model-async-threads = 线程数
    .about = 有多少个线程同时排序并给出提案。
model-async-interval = 每轮间隔
    .about = 线程查看完所有节点后休眠多久。
model-async-backlog = 积压上限
    .about = 等待提交的提案达到这个数量时，线程暂停提案。
alternative-free-work = 调度不耗时
    .rule = 调度器瞬间做出决定。
alternative-charged-work = 调度耗时
    .rule = 每次比较、每次分配都按场景的设定计时。
alternative-sort-every-grant = 一把锁
    .rule = 心跳每次分配都排序，并互相等待。
alternative-background-sort = 后台排序
    .rule = 线程负责排序，心跳读取稍旧的顺序。
alternative-on-heartbeats = 心跳时分配
    .rule = 同一时刻只有一个心跳在排序和分配。
alternative-one-proposer = 1 个线程
    .rule = 它可能与自己尚未登记的提案冲突。
alternative-three-proposers = 3 个线程
    .rule = 三个线程同时提案，有时会冲突。

example-background-sort = 后台排序
example-async = 异步调度线程
term-lock = 调度器锁
    .definition = 它保证同一时刻只有一个心跳能修改调度器的账目。一个心跳持锁时，其他心跳只能排队。
term-background-sort = 后台排序
    .definition = 一个线程反复对队列树的副本排序。心跳直接读取最近一次的结果，自己不再排序。
term-proposal = 提案
    .definition = 调度线程已选定、但尚未记账的容器。唯一的提交线程逐个检查，然后提交或拒绝。
    .property = yarn.scheduler.capacity.schedule-asynchronously.enable

## 锁

work-queued = { $ahead ->
    [0] { $node } 的心跳只能等待：锁在 { $holder } 手里。
   *[other] { $node } 的心跳只能等待：锁在 { $holder } 手里，前面还排着 { $ahead } 个。
}
    .more = 调度器一次只处理一个心跳。队伍一长，节点上的空闲资源就没人用：这时瓶颈是调度器，而不是集群。
work-charged = { $node } 持锁 { $held }，其中 { $sorting } 花在排序上：{ work-comparisons }。
    .more = 它此前等锁 { $waited }。每分配一个容器，沿途的每个队列都要重新排序，所以队列和应用越多，开销越大。
work-charged-sorts = { $node } 持锁 { $held }，却什么也没分配：时间全花在 { work-comparisons }上。
    .more = 它此前等锁 { $waited }。不管最后有没有应用用上这个节点，排序的开销都一样。
work-charged-grants = { $node } 只持锁 { $held }：{ $grants } 次分配，没有排序。
    .more = 它此前等锁 { $waited }。
work-comparisons = { $comparisons } 次比较

## 后台排序

work-copied = 排序线程醒来，先复制队列树，这样心跳可以照常进行。
    .more = 副本中有 { $queues } 个队列和 { $apps } 个应用，用量都是此刻的数值。
work-sorted-leaf = 它在副本中给 { $queue } 的应用排序：{ $order }。
    .more = 这需要 { work-comparisons }。遍历是深度优先的后序遍历：先排完队列里面的，再排队列本身。不同的子树交给不同的线程。
work-sorted-parent = { $queue } 以下都已排好，现在给它的子队列排序：{ $order }。
    .more = 这需要 { work-comparisons }。后序遍历在 root 结束。
work-name = { $name }
work-then = { $all }，然后是 { $next }
work-nobody = 没有谁在等待
work-published = 经过 { $took }、{ work-comparisons }，线程发布新的顺序。
    .more = 它只在用新顺序替换旧顺序的一瞬间持有写锁。没有任何心跳为排序而等待。
work-order-read = 心跳不做排序，直接读取已发布的顺序，那是 { $age } 前的状态。
    .more = 它发布于 { $since } 前。队列上显示的是副本中的数值。谁在申请、各项限制，仍按当前状态检查。
work-outdated = 顺序已过时：现在 { $due } 是 { $due_key }，{ $first } 是 { $first_key }，却仍由 { $first } 排第一。
    .more = 卡片上仍是副本中的数值。这就是后台排序的代价：在下一个顺序发布之前，副本中排第一的会一直拿到容器。
work-not-yet-sorted = 复制已发布的顺序时，它还没有到来
    .more = 心跳只看得到已发布顺序中的内容。下一次发布就会有它。

## 异步线程

work-looks = 线程 { $thread } 查看 { $node }：空闲 { $free }。
    .more = 每个线程都不等心跳，自己轮流查看节点，自己给队列排序。
work-proposed = 线程 { $thread } 提议把 { $node } 上的 { $size } 分给 { $app }。
    .more = 它的排序用时 { $took }：{ work-comparisons }。前面还有 { $ahead } 个提案。此时什么都还没登记，在其他线程看来，这部分资源仍然空闲。
work-proposed-hold = 线程 { $thread } 提议为 { $app } 的 { $size } 预留 { $node }。
    .more = { work-proposed.more }
work-checks = 提交线程检查线程 { $thread } 的提案：把 { $node } 给 { $app }。
    .more = 提案依据的是 { $age } 前的集群。只有提交线程能做改动，而且一次只处理一个提案，所以同一份资源不会分出两次。
work-refused = { $clash ->
    [1] 提交线程拒绝了线程 { $thread } 的提案：{ $node } 上的这部分资源刚被它自己先前的提案给了 { $winner }。
    [2] 提交线程拒绝了线程 { $thread } 的提案：{ $node } 上的这部分资源刚被线程 { $rival } 抢先给了 { $winner }。
   *[other] 提交线程拒绝把 { $node } 给 { $app }：{ $reason }。
}
    .more = { $clash ->
        [1] 线程不记得自己提过什么。它再次经过时，前一个提案还没登记，那部分资源看起来仍然空着。
        [2] 提案在登记之前别人看不见，所以两个线程都以为它空着。已完成的任务经心跳上报后才释放资源。
       *[other] 线程 { $thread } 查看之后，情况已经变了。它白忙了一场，这就是不加锁排序的代价。
    }
work-ask-gone = 它已不再申请这个容器
work-left-to-threads = 心跳只负责汇报，线程还没轮到这里
    .more = 异步模式下，容器由线程分配。

## 阶段与伪代码

phase-lock = 等锁
phase-read-order = 读取顺序
phase-unlock = 解锁
phase-copy = 排序线程：复制队列树
phase-sort-copy = 从叶子开始排序
phase-publish = 发布
phase-look = 线程：下一个节点
phase-propose = 提案
phase-check = 提交线程：检查
phase-refuse = 拒绝
code-lock = 等待唯一的锁
code-read-lock = 获取读锁
code-unlock = 释放锁
code-each-queue-as-published = 按已发布的顺序遍历队列:
code-on-sorter = 排序线程，每个周期:
code-copy-tree = 复制队列树
code-visit = 访问(root)，其中 访问(队列) 是:
code-visit-children = 并行访问每个子队列
code-sort-copy = 再给队列中的内容排序
code-publish = 持写锁发布
code-leave-to-threads = 空闲资源留给线程分配
code-on-proposer = 每个线程，一轮接一轮:
code-each-node = 遍历有空闲或预留的节点:
code-propose = 给出提案，转到下一个节点
code-on-committer = 提交线程，对每个提案:
code-check-proposal = 重新检查请求、节点和限制
code-book-proposal = 若仍然成立: 登记
code-refuse-proposal = 否则: 拒绝

## 为什么

why-saturated = { $app } 在等待，因为调度器已饱和：{ $node } 空闲 { $free }，但它的心跳还在排队等锁。
    .more = 锁已连续被占用 { $busy }，前面还排着 { $ahead } 个心跳。增加节点没有用，减少锁内的排序才有用。
why-stale = { $app } 在等待，因为顺序是 { $age } 前的：它让 { $first } 排第一，可现在 { $due } 是 { $due_key }，{ $first } 是 { $first_key }。
    .more = 心跳读取的是后台排序最近发布的顺序。下一次发布就会纠正。
why-committed = 提交线程会在 { $at } 把 { $node } 上的下一个容器登记给 { $app }。
    .more = 这一个没有被任何规则挡住。它要先由某个线程提案，而提交线程一次只处理一个提案。
why-proposed = { $app } 在等提交线程：线程 { $thread } 提议在 { $node } 上给它一个容器。
    .more = 前面还有 { $ahead } 个提案，提交线程一次只处理一个。
why-proposal-refused = { $app } 在等待，因为提交线程拒绝把 { $node } 给它：{ $reason }。
    .more = 线程看不到彼此的提案，可能同时看中同一份资源，只有最先提交的会被登记。

## 舞台上的线程

threads = 调度器的线程
threads-lock = 锁
threads-read-lock = 读锁
threads-sorter = 排序线程
threads-proposer = 线程 { $number }
threads-committer = 提交线程
threads-sorting = 排序
threads-granting = 分配
threads-refusing = 拒绝
threads-in-line = 排队：
threads-window = 竖线左侧是最近 { $time }，数字是节点编号
threads-line = { $count ->
    [0] 没有心跳在等
   *[other] { $count } 个心跳在等
}
threads-backlog = { $count ->
    [0] 没有提案在等
   *[other] { $count } 个提案在等
}
threads-age = 顺序是 { $age } 前的
threads-no-order = 还没有发布顺序
threads-proposing = { $node } 给 { $app }？
threads-only-fair = 只有 Fair 有后台排序。
threads-only-capacity = 只有 Capacity 有异步线程。

## 负载实验

view-load = 负载实验
load-title = 调度器何时成为瓶颈？
load-setting = 模型：{ $nodes } 个节点每秒最多能启动 { $nodes } 个容器，每个应用都一直在申请。每个数字都来自一次单独的运行。
load-fair-lock = Fair，一把锁
load-fair-background = Fair，后台排序
load-capacity-lock = Capacity，一把锁
load-capacity-async = Capacity，异步
load-sweep = 增加什么
load-sweep-queues = 增加队列
load-sweep-apps = 增加应用
load-axis-queues = 队列数（每个队列 2 个应用）
load-axis-apps = 应用数（共 2 个队列）
load-queues = 队列
load-apps = 应用
load-design = 方案
load-throughput = 每秒分配的容器
    .more = 低于节点能启动的数量时，瓶颈就是调度器。
load-sorting = 排序耗时占比
    .more = 按负责排序的线程计算。只有在一把锁下，心跳才要等它。
load-fairness-lost = 公平性损失
    .more = 运行中的容器里，超出公平份额的那部分所占的比例。
load-wait = 心跳等待时间
load-refused = 被拒绝的提案
load-save = 保存为 CSV
load-running = 正在运行第 { $done } 次，共 { $all } 次…
load-finding-fair = 有 { $queues } 个队列、{ $apps } 个应用时，Fair 在一把锁下每秒分配 { $locked } 个容器，改用后台排序后是 { $aside } 个。公平性损失从 { $fair } 变为 { $stale }。
load-cause-fair = 这是因为顺序刷新得太慢：下一次排序结束之前，排第一的队列会拿走所有容器。
load-finding-capacity = Capacity 在一把锁下每秒分配 { $locked } 个，改用异步线程后是 { $aside } 个。公平性损失从 { $fair } 变为 { $stale }。
load-cause-capacity = 这是因为积压的提案还不算用量，同一个队列会被反复选中。积压越长越严重；排序拖慢线程时，积压会变短。
load-bad-size = 实验不能使用 { $queues } 个队列和 { $apps } 个应用：队列须为 1 到 { $most_queues } 个，每个队列至少一个应用，应用总数最多 { $most_apps } 个。
metric-throughput = 每秒分配的容器
    .more = 分配的容器数，除以从第一次分配到最后一次分配的时间。
metric-heartbeat-wait = 心跳等待时间
    .more = 心跳等待调度器的锁的平均时间。
metric-sorting = 锁内排序耗时占比
    .more = 整个运行中，心跳持锁排序的时间所占的比例。
metric-proposals-refused = 被拒绝的提案
    .more = 线程的提案中被提交线程拒绝的比例。
metric-out-of-turn = 插队的分配
    .more = 按过时的顺序分给了排第一者、而重新排序本该轮到别人的分配所占的比例。
load-costs = 耗时
load-glossary = 各项设置的含义
