## How a fair share is worked out

water-title = How the fair share is worked out
water-hadoop = Hadoop
water-textbook = Textbook
water-replay = From the start
water-next = Next round
water-round = { $round ->
    [0] The start: level { $level }
   *[other] Round { $round }/{ $rounds }: level { $level }
}
water-start = The level rises from 0. Each queue gets its weight × the level.
water-start-minimums = Minimum shares are given first. Then the level rises, and each queue gets its weight × the level, if that is more.
water-leaves-minimum = The level reaches the minimum of { $queue }, { $amount }. From here it rises too.
water-at-maximum = { $queue } stops at its maximum, { $amount }.
water-demand-met = { $queue } has the { $amount } that it wants. Only the textbook stops it there.
water-others = { $count ->
    [one] One more queue starts or stops rising here.
   *[other] { $count } more queues start or stop rising here.
}
water-whose = { $rule ->
    [hadoop] In Hadoop
    [textbook] In the textbook
   *[both] In both
}
water-all-given = { $whose }, all { $total } is now given out.
water-left-over = { $whose }, no queue can take more, and { $left } of the { $total } is left.
water-overdrawn = { $whose }, the minimums alone come to { $left } more than the { $total } that there is.
water-key-level = level
water-key-minimum = minimum
water-key-maximum = maximum
water-key-demand = demand
water-not-yet = Fair has yet to work this out. Until its next update, the share of { $queue } is { $share }.
water-nested = What is divided here is the share of { $parent }.
water-inactive = Left out, with no application that may run: { $queues }.
water-drf = This is memory. Under DRF, Hadoop divides the vcores separately in the same way.
water-demand-note = A column is as wide as its weight. The textbook's max-min fairness caps a share at demand, and Hadoop does not. Others can still use what a queue leaves idle.
