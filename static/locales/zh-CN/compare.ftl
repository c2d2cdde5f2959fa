## Metrics

gb-seconds = { $amount } GB·秒
metric-succeeded = 完成的应用数
    .more = 成功结束的应用数量。完成数较少的运行，不参与各项时间的评比。
metric-unfinished = 未完成的应用数
    .more = 运行结束时仍在等待、仍在运行或尚未提交的应用数量。其他各行只统计到运行结束为止。
metric-at-least = 至少 { $value }
metric-outcome = 结果
    .more = 运行结束时它的状态。
metric-mean-wait = 平均等待
    .more = { metric-wait.more }
metric-longest-wait = 最长等待
    .more = 等得最久的那个应用的等待时间。
metric-mean-finish = 平均周转时间
    .more = 从提交到成功结束的时间，对所有成功的应用取平均。
metric-last-finish = 总完工时间
    .more = 最后一个应用成功结束的时刻。
metric-utilisation = 利用率
    .more = 从第一次提交到最后一个应用结束，容器占用的内存在集群中的比例。预留的资源算作空闲。
metric-fairness = 公平性（按内存均分）
    .more = 应用相互竞争时，分配有多均匀（Jain 指数）。各应用拿到均分份额的比例相同时为 1；两个应用中一个独占时为 0.5。权重、保障容量和 DRF 本来就不追求均分，所以这一行不标最优。
metric-locality = 节点本地任务占比
    .more = 在指明了数据位置且已启动的任务中，运行在数据所在节点上的比例。
metric-lost-work = 抢占损失的工作量
    .more = 容器（或它的 ApplicationMaster）被抢占时，已经占用的内存 × 时间。
metric-wait = 等待
    .more = 从提交到第一个任务拿到容器的时间。始终没拿到的应用，算到它结束或运行结束为止。
metric-finish = 周转时间
    .more = 从提交到成功结束的时间。
metric-part-of-cluster = 占用集群的比例
    .more = 从提交到结束，它占用的内存在集群中的比例。
metric-part-of-due = 拿到均分份额的比例
    .more = 应用相互竞争期间，它拿到了均分份额的多少。如果它的需求少于均分份额，则以需求为准。

## Comparing

compare-overall = 整体
compare-best-note = { $mark } 表示该行最优。
compare-alike = 各次运行的决策自始至终相同。
compare-difference = { $agreed ->
    [0] 各次运行从第一个决策（{ $time }）起就不同。
   *[other] 前 { $agreed } 个决策相同，在 { $time }首次出现分歧。
}
compare-no-decision = 此刻没有做出决策。
compare-note = { $name }：{ $note }
compare-cannot-run = 无法在“{ $name }”下运行。{ $reason }
compare-with = 对比对象
compare-schedulers = 其他调度器
compare-branches = 其他分支
compare-edit = 没有 { $time }“{ $what }”的运行
compare-this-run = 当前运行
compare-branch = 分支 { $number }
compare-with-edit = 有这次修改
compare-without-edit = 没有这次修改
compare-jump = 跳到第一个不同的决策（{ $time }）
compare-computing = 正在计算各次运行……
compare-usage-of = 内存用量：{ $name }
compare-cluster = 此刻的集群。{ $usage }
compare-table = 指标
compare-best = 最优
compare-definitions = 显示定义
compare-more-apps = 更多应用

## Switching scheduler

switch-added = 为这个调度器补充了：{ $settings }。
switch-left-behind = 以下设置在这里没有对应项，未被采用：{ $names }。
switch-both = { $first }{ $second }
switch-list = { $first }；{ $rest }
switch-setting = { $name } = { $values }
switch-setting-at = { $name } = { $values }（从 { $time }起）
switch-same-value = { $value }（{ $count } 个队列）
switch-values = { $values }，另有 { $count } 个
switch-placed = { $apps } 所在的队列

## Charts

chart-usage = 内存用量
    .more = 各队列的容器逐层堆叠，灰色是空闲部分。
chart-shares = 用量与份额
    .more = { $scheduler ->
        [fair] 色块是队列的用量，折线是它当时的公平份额。
        [capacity] 色块是队列的用量，折线是它的保障容量。
       *[fifo] 这个调度器只有一个队列，没有份额。用量按各应用所填的队列分开显示。
    }
chart-own-scales = 每一行的刻度各不相同，超出刻度的折线贴着顶部画。
chart-demand = 等待中的需求
    .more = 已经请求、尚未分配的内存，按队列堆叠。
chart-containers = 各节点上的容器
    .more = 每一条是一个容器，粗细代表内存大小。叉号表示被抢占。
chart-apps = 应用
    .more = 细线表示在等 ApplicationMaster，浅色条表示在等第一个任务，实色条表示运行中。叉号表示被拒绝、失败或被杀死。
chart-name-at = { $name }，{ $time }
chart-nothing = 无
chart-span = { $size }，{ $from }至 { $to }
chart-time = 时刻
chart-share-columns = 时刻|队列|用量{ $scheduler ->
    [fair] |公平份额
    [capacity] |保障容量
   *[fifo] {""}
}
chart-container-columns = 容器|节点|内存|分配|结束|结果
chart-app-columns = 应用|提交|AM 获得容器|第一个任务|结束|结果
chart-running = 运行中
chart-done = 完成
chart-preempted = 被抢占
chart-aborted = 中止
chart-legend = 队列
chart-table = 表格
chart-table-of = { $title }（表格）
chart-more-rows = 显示更多
chart-keys = 指向图表可查看数值，也可以聚焦后使用方向键。点击或按回车键跳到那一刻。

## The timeline

timeline-label = 时间轴
mark-submitted = 提交 { $apps }
mark-many-submitted = 提交 { $count } 个应用
mark-preemption = 抢占
mark-reservation = 预留
mark-add-nodes = { $count } 个节点加入
mark-lose-node = { $node } 失联
mark-resize-node = { $node } 调整大小
mark-kill = 杀死 { $app }
mark-move = 把 { $app } 移到 { $queue }
mark-priority = { $app } 优先级 → { $priority }
mark-blacklist = { $app } 修改黑名单
mark-release = { $app } 释放容器

compare-rule-fifo = 先来的要多少给多少。
compare-rule-capacity = 每个队列都有固定百分比的保障。
compare-rule-fair = 释放的资源给用得最少的。
