## How a fair share is worked out

water-title = 公平份额是怎么算出来的
water-hadoop = Hadoop
water-textbook = 教科书
water-replay = 从头演示
water-next = 下一轮
water-round = { $round ->
    [0] 开始：水位 { $level }
   *[other] 第 { $round }/{ $rounds } 轮：水位 { $level }
}
water-start = 水位从 0 开始上升，每个队列得到“权重 × 水位”。
water-start-minimums = 先满足最小份额，然后水位上升；“权重 × 水位”更大时，队列就按它来得。
water-leaves-minimum = 水位到达 { $queue } 的最小份额 { $amount }，它从这里开始一起上升。
water-at-maximum = { $queue } 到达最大份额 { $amount }，不再上升。
water-demand-met = { $queue } 的需求 { $amount } 已满足。只有教科书算法让它停在这里。
water-others = 另有 { $count } 个队列在这里开始或停止上升。
water-whose = { $rule ->
    [hadoop] 在 Hadoop 中
    [textbook] 在教科书算法中
   *[both] 两种算法中
}
water-all-given = { $whose }，{ $total } 至此全部分完。
water-left-over = { $whose }，没有队列能再多得，{ $total } 中剩下 { $left }。
water-overdrawn = { $whose }，仅最小份额之和就比可分的 { $total } 多出 { $left }。
water-key-level = 水位
water-key-minimum = 最小份额
water-key-maximum = 最大份额
water-key-demand = 需求
water-not-yet = 公平调度器还没有重新计算。下一次更新之前，{ $queue } 的份额仍是 { $share }。
water-nested = 这里划分的是 { $parent } 的份额。
water-inactive = 没有可运行的应用，不参与划分：{ $queues }。
water-drf = 这里显示的是内存。在 DRF 下，Hadoop 用同样的方法单独划分 vcore。
water-demand-note = 每一列的宽度就是权重。教科书的最大最小公平算法以需求为份额的上限，Hadoop 则不看需求。队列闲置的资源仍然可以被别人使用。
