### 从命令行、默认配置文件和表格导入 MapReduce 与 Spark 作业。

kind-command = 提交作业的命令行
kind-spark-defaults = Spark 的默认配置
import-has-apps = { $count } 个作业
report-added = 已把 { $names } 加入这个 { $size } 的集群，工作量是虚构的。
report-added-alone = { $names } 的工作量和集群（{ $size }）都是虚构的。

## 无法读取的命令

command-too-large = 命令行文件最多 { $limit } MB，请只取其中一部分。
command-open-quote = 这一行的引号或括号没有闭合。
command-unknown = Spark 没有 { $option } 这个选项。应用自己的选项要写在 jar 包或脚本之后。
command-misspelt = Spark 没有 { $option } 这个选项。是不是想写 { $meant }？
command-no-value = { $option } 后面缺少取值。
command-not-pair = { $option } 后面应是 name=value，“=”两边不能有空格。
command-variable = { $option } 的值来自变量或命令，而这里不会执行任何命令。请直接写出它的值。
command-variable-options = 选项之间有一个变量，而这里不会执行命令来展开它。请直接写出其中的选项，或把它删去。
command-placeholder = { $option } 中还留着占位符 { $placeholder }。请写出实际的值。
command-placeholder-options = 选项之间还留着占位符 { $placeholder }。请写出实际的选项，或把它删去。
command-heap-too-small = { $option } 是 { $heap } MB，低于 { $least } MB 时 Spark 无法启动。
command-heap-without-unit = { $option } { $heap } 没有单位，而低于 { $least } MB 时 Spark 无法启动。是不是想写 { $heap }g？
command-shell-in-cluster = Spark 的交互式 shell 只能以 client 模式运行。请去掉部署模式，或改用 spark-submit。
command-needs-size = { $option } 应是整数加单位 k、m、g 或 t，如 4g 或 1536m，现在却是“{ $value }”。
command-needs-time = { $option } 应是整数加单位，如 60s 或 2min，现在却是“{ $value }”。
command-needs-whole = { $option } 应是不带单位的整数，现在却是“{ $value }”。
command-needs-count = { $option } 应是不小于 0 的整数，现在却是“{ $value }”。
command-needs-positive = { $option } 应是不小于 1 的整数，现在却是“{ $value }”。
command-needs-decimal = { $option } 应是 0.5 这样的数，现在却是“{ $value }”。
command-needs-flag = { $option } 应是 true 或 false，现在却是“{ $value }”。
command-needs-name = { $option } 需要一个名称，现在却是“{ $value }”。
command-needs-mode = { $option } 应是 client 或 cluster，现在却是“{ $value }”。
command-needs-priority = { $option } 应是整数，或 VERY_HIGH、HIGH、NORMAL、LOW、VERY_LOW、DEFAULT 之一，现在却是“{ $value }”。

## 关于命令的提示

command-not-yarn = 指定“{ $master }”时，这个作业不会提交到 YARN。这里按提交到 YARN 来运行。
command-after-application = 以下选项写在应用文件之后，Spark 会把它们当作应用自己的参数，因此不生效：{ $names }。请把它们移到应用文件之前。
command-after-arguments = 以下选项写在程序自己的参数之后，Hadoop 会把它们原样交给程序，因此不生效：{ $names }。请把它们移到第一个参数之前。
command-executor-without-unit = Spark 会因 { $option } { $value } 而退出：它要求 Executor 至少有 450m，而这项检查把不带单位的数当作字节。请写成 { $value }m，这里就是按它运行的。
command-misspelt-property = 没有 { $name } 这个配置项，所以它被忽略，真实集群也是如此。是不是想写 { $meant }？
command-deprecated-loses = { $name } 不生效：默认配置设置了它的新名称，而 Spark 以新名称为准。请改写为 { $current }。
command-final = 以下配置项在默认配置中标为 final，只要各节点用的是同一份文件，作业的 ApplicationMaster 就会忽略命令中的值：{ $names }。
command-of-output = 以下配置项只作用于作业写出的文件，不改变输入数据的块：{ $names }。要减少或增加 map，请设置 mapreduce.input.fileinputformat.split.minsize 或 .maxsize。
command-typeset = 这一行含有排版软件的引号、破折号或空格。这里按普通字符读取，但 shell 不会这样做。
command-missing-continuation = 上一行末尾没有“\”，shell 会认为命令到那里就结束了。这里把两行连在一起读取。
command-split-rounded = { $bytes } 字节的切片按 { $size } MB 运行。
command-unsimulated = 以下选项可能改变真实集群的行为，但未被模拟：{ $names }。
command-skipped = 以下选项不改变作业申请的容器，已跳过：{ $names }。
command-queue-chosen = { $name } 没有指定队列，而这里没有默认接收这类作业的队列，所以由用户“{ $user }”提交到 { $queue }。
command-queue-lost = 新的队列配置不接收提交到 { $from } 的作业，所以 { $names } 改为提交到 { $to }。
command-made-up-spark = 命令没有说明 { $name } 的工作量，以下是虚构的：先是 { $first } 个任务，每个 { $first_time }；再是 { $second } 个任务，每个 { $second_time }。命令中的 executor 或核越多，虚构的任务也越多。可在“工具 › 场景设置 › 作业”中修改。
command-made-up-session = { $work }会话随后空闲的时间（{ $idle }）也是虚构的。
command-made-up-mapreduce = 命令没有说明 { $name } 的工作量，以下是虚构的：输入 { $input }，每个 Map 任务 { $map }，每个 Reduce 任务 { $reduce }。可在“工具 › 场景设置 › 作业”中修改。

## 默认配置文件

defaults-none = 这看起来是 { $name }，但其中没有被模拟的容器大小或其他作业默认值，所以在这里不起作用。
defaults-bad-value = 凡是采用这个默认值的作业，Spark 都会拒绝。{ $reason }
check-default-too-large = 按这里的 { $key }，作业会申请 { $size } 的容器，而 { $limit } 只允许 { $most }。凡是采用这个默认值的作业都会失败。
fix-default-size = 调低 { $key }，或调高 { $limit }。

## 表格

table-spark-columns = 填写了 Spark 各列的行是 Spark 作业，其时长指拿到全部 Executor 后运行完所有任务的时间。给出 Driver 大小的行以 cluster 模式运行，除非“部署模式”另有指定。
table-not-sparks = 这一行是 Spark 作业，没有“{ $column }”这一项，却填了“{ $value }”。请把该单元格留空。
