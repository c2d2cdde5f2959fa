## The pinned run

pin = 固定当前运行
    .more = 把它留作基准，修改之后或打开别的场景时与它对比
pin-instead = 改为固定当前运行
pin-remove = 取消固定
pin-run = 固定的运行
pin-choice = 固定的运行
pin-same = 当前运行已固定。做些修改或打开别的场景，“对比”就会把新的运行放在它旁边。
pin-unsaved = 浏览器未能保存固定的运行，刷新页面后它会丢失。
pin-not-shared = 固定的运行只保存在当前标签页，链接、嵌入和保存的文件都不包含它。要分享对比结果，请导出图片。

## What two scenarios differ in

contrast-title = 不同之处
contrast-separator = 、
contrast-more = 另有 { $count } 处不同。
contrast-show-all = 显示全部
contrast-show-fewer = 收起
contrast-not-set = 未设置
contrast-scheduler = 调度器
contrast-nodes = 节点
contrast-node-total = { $count } 个，共 { $total }
contrast-other-nodes = 节点的资源总量相同，但名称、机架、大小或行为不同。
contrast-apps = 仅一方有的应用
contrast-changed-apps = { $others ->
    [0] 两次运行都有名为 { $app } 的应用，但任务、截止时间或提交时间不同。
   *[other] { $app } 和另外 { $others } 个应用在两次运行中同名，但任务、截止时间或提交时间不同。
}
contrast-submissions = 提交方式不同
contrast-submission = { $app }（队列 { $queue }，用户 { $user }，优先级 { $priority }）
contrast-order = 同时到达的应用，提交顺序不同。
contrast-queues = 仅一方列出的队列
contrast-more-settings = 另有 { $count } 项配置不同。
contrast-allocations = fair-scheduler.xml 的内容不同。
contrast-groups = 用户所属的组不同。
contrast-events = 仅一方有的修改和事件
contrast-event = { $what }（{ $time }）
contrast-other-events = 修改和事件的顺序或细节不同。
contrast-until = 停止时间
contrast-nodes-note = 节点不同，所以不逐个比较调度决策。
contrast-apps-note = 两次运行的负载不同，所以整体指标不标最优，也不逐个比较调度决策。表中只列出两边完全相同的应用。
