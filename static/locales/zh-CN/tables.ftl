## 新建

new-scenario = 新建…
new-title = 新建场景
new-keeps-work = 当前打开的内容不会丢失：用“撤销”或浏览器的“后退”即可返回。
template-blank = 空白场景
    .about = 只有一个队列，还没有节点和作业。
template-mapreduce = 小集群上的 MapReduce
    .about = 三个 4 GB 的节点，一个统计 1 GB 文本词频的作业。
template-spark = Spark
    .about = 三个 16 GB 的节点，一个有六个 executor 的作业。
template-teams = 两个团队共用集群
    .about = 两个队列各占 70% 和 30%。一个团队先占满集群，另一个随后提交作业。

## 场景设置中的表格

section-tables = 节点、队列和作业
setup-run = 运行
entry-submitted = 提交（秒）
summary-stages = { $stages } 个阶段，{ $tasks } 个任务
table-jobs = 作业
table-add-job = 添加作业
table-add-child = 添加子队列
table-root = root 的设置
table-no-nodes = 还没有节点。一行可以表示任意多个规格相同的节点。
table-no-queues = 没有声明队列。作业指定某个队列时，公平调度器会自动创建它。
table-no-jobs = 还没有作业。作业可以是 MapReduce、Spark 或分阶段的普通任务。
table-no-match = 没有符合筛选条件的行。
table-range = 第 { $first }–{ $last } 行，共 { $count } 行
table-previous = 上一页
table-next = 下一页
table-more = { $name } 的更多设置
table-duplicate = 复制 { $name }
table-removed = 已删除 { $name }。
table-removed-with-events = 已删除 { $name }，以及事件中对它的操作。
table-restore = 恢复

## 表单中的错误

cell-missing = 请填写“{ $label }”。
cell-not-size = “{ $label }”应写成 512 MB 或 4 GB 这样的大小，现在却是“{ $value }”。
cell-not-seconds = “{ $label }”必须是秒数，现在却是“{ $value }”。
cell-not-number = “{ $label }”必须是数字，现在却是“{ $value }”。
cell-not-amount = “{ $label }”的值“{ $value }”不是有效的资源量。{ $hint }
cell-too-small = “{ $label }”不能小于 { $limit }。
cell-too-large = “{ $label }”不能大于 { $limit }。

## 预览

preview-title = 预览
preview-outdated = 改正错误后更新
preview-hidden = 各队列的份额和运行结果可能透露当前问题的答案，所以暂不显示。
preview-cluster = { $count ->
        [0] 集群中还没有节点。
       *[other] { $count } 个节点，共 { $size }
    }
preview-guarantee = 保障 { $share }，上限 { $most }
preview-steady-share = 稳定份额 { $share }，上限 { $most }
preview-no-jobs = 添加一个作业，即可看到运行结果。
preview-running = 正在计算运行结果…
preview-pending = …
preview-all-succeed = { $count ->
        [1] 作业在 { $time }时完成。
       *[other] { $count } 个作业全部完成，最后一个在 { $time }时完成。
    }
preview-some-succeed = { $count ->
        [1] 作业未能成功完成。
       *[other] { $count } 个作业中有 { $succeeded } 个成功完成。
    }
preview-span = { $from }至 { $to }
preview-legend = 作业的第一个任务得到容器之前，条形为虚线。
preview-more = 另有 { $count } 个
