### Scheduling by hand, the board, and goals that the student meets as the scheduler.

## In a run

scheduler-manual = 手动
compare-rule-manual = 由你逐次选择。
policy-manual = 由你选择
code-follow-choice = 按手动的选择执行
timing-by-hand = 手动调度需要教科书时序。请把模型“timing”设为“textbook”。
end-awaits-choice = 运行停在 { $time }，等待做出选择。{ $unfinished }
refused-choice = 无法执行这个选择：{ $reason }。
reason-left-idle = 它被留作空闲
reason-preempted-by-hand = 它占用的资源要让给 { $app }
reason-no-such-choice = 节点已被预留或已丢失，或者该应用没有相应的请求或容器
did-assign = 在 { $node } 上给 { $app } 一个容器
did-reserve = 为 { $app } 预留 { $node }
did-preempt = 为 { $app } 抢占 { $node } 上的 { $victim }
did-leave-idle = 让 { $node } 空闲
did-let-wait = 不抢占

## Choosing

ask-room = { $node } 空闲 { $free }，分给谁？
ask-no-room = 没有资源给 { $app }。抢占，还是让它等待？
ask-count = 第 { $number } 次选择。
ask-over = 所有作业都已结束，你共做了 { $count } 次选择。
ask-over-more = 下面是你的成绩，以及 Hadoop 三种调度器的成绩。
ask-return = 回到待做的选择
choice-assign = 分配
choice-reserve = 预留
choice-reserve-more = 现在还放不下。在放得下之前，该节点不接收其他容器。
choice-preempt = 抢占 { $node } 上的 { $victim }，损失 { $lost }的工作
choice-idle = 让 { $node } 空闲
choice-wait = 让它等待
what-if = Hadoop 会怎么做？
what-if-nothing = { $node } 上不分配任何容器。
what-if-unreachable = 无从得知：按它的限制，现在运行的这些容器不会被分配。
what-if-no-room = 三者此刻都会让它等待。FIFO 从不抢占；容量调度器和公平调度器只在开启抢占后才会抢占，而且先发出警告。

## The board

board-by-hand = 手动
board-by-policy = 写策略
board-mode = 调度方式
board-waiting = 等待中
board-nobody-waits = 没有作业在等待。
board-node-use = { $used } / { $total }
board-vcores = 虚拟核
board-reserved = 已为 { $app } 预留
board-request = { $count } × { $size }
board-task-time = 每个 { $time }
board-claimed-time = 自称每个 { $time }
board-holds = 已用 { $used }
board-waited = 已等 { $time }
board-due = 截止于 { $time }
board-data-here = 数据在本节点
board-data-at = 数据在 { $places }
board-who-ran = 谁在何时运行
board-chart = { $name }：各作业的容器随时间的变化
board-jobs = 作业一览
board-job = 作业
board-arrival = 到达
board-tasks = 任务
board-deadline = 截止
board-end = 结束
board-is-late = 超时
score-you = 你
score-of-app = { $app }：{ $metric }
score-condition = 条件 { $number }

## Goals

goal-target = 需 { $sign } { $target }
goal-show-workload = 负载 { $number }：查看
goal-workloads = 用 { $count } 组负载评判：
goal-workload-met = 负载 { $number }：已达成
goal-workload-failed = 负载 { $number }：未达成
goal-unfinished = 这组负载中有作业始终没有完成，所以各条件都不算达成。是不是节点总被跳过？
goal-play-again = 再玩一次
goal-watch-hadoop = 看 Hadoop 怎么做
challenges = 挑战
challenges-start = 你来当调度器：挑战
contents-challenges = 先手动分配每个容器，再把做法写成规则。每个挑战都需要一个新思路。
score-best = 参考解
board-queue = 在 { $queue }
board-weight = 在 { $queue }，权重 { $weight }
goal-own-run = 回到你自己的运行
contents-by-hand = 手动调度当前的运行
board-task-times = 每个 { $least }到 { $most }
challenge-next = 下一关
ask-keys = 点击一个选项，或按对应的数字键。
ask-take-back = 撤回上一步
ask-again = 从这里重新选择
