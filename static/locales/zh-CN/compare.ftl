## Metrics

gb-seconds = { $amount } GB·秒
metric-succeeded = 完成的应用数
    .more = 成功结束的应用数量。完成数较少的运行，不参与各项时间的评比。
metric-mean-wait = 平均等待
    .more = { metric-wait.more }
metric-longest-wait = 最长等待
    .more = 等得最久的那个应用的等待时间。
metric-mean-finish = 平均完成用时
    .more = 从提交到成功结束的时间，对所有成功的应用取平均。
metric-last-finish = 最后一个完成于
    .more = 最后一个应用成功结束的时刻。
metric-utilisation = 利用率
    .more = 从第一次提交到最后一个应用结束，容器占用的内存在集群中的比例。预留的空间算作空闲。
metric-fairness = 公平性
    .more = 应用相互竞争时，分配有多均匀（Jain 指数）。各应用拿到均分份额的比例相同时为 1；两个应用中一个独占时为 0.5。不考虑权重。
metric-locality = 节点本地任务占比
    .more = 在指明了数据位置且已启动的任务中，运行在数据所在节点上的比例。
metric-lost-work = 抢占损失的工作量
    .more = 容器（或它的 ApplicationMaster）被抢占时，已经占用的内存 × 时间。
metric-wait = 等待
    .more = 从提交到第一个任务拿到容器的时间。始终没拿到的应用，算到它结束或运行结束为止。
metric-finish = 完成用时
    .more = 从提交到成功结束的时间。
metric-part-of-cluster = 占用集群的比例
    .more = 从提交到结束，它占用的内存在集群中的比例。
metric-part-of-due = 拿到均分份额的比例
    .more = 应用相互竞争期间，它拿到了均分份额的多少。如果它的需求少于均分份额，则以需求为准。

## Comparing

compare-fifo = FIFO
compare-capacity = 容量
compare-fair = 公平
compare-overall = 整体
compare-best-note = { $mark } 表示该行最优。
compare-alike = 各次运行的决策自始至终相同。
compare-difference = { $agreed ->
    [0] 各次运行从第一个决策（{ $time }）起就不同。
   *[other] 前 { $agreed } 个决策相同，在 { $time }首次出现分歧。
}
compare-no-decision = 此刻没有做出决策。
compare-left-behind = { $name }：以下设置没有对应项，未被采用：{ $settings }。
compare-cannot-run = 无法在“{ $name }”下运行。{ $reason }
