## Hadoop 的配置文件

xml-malformed = XML 格式有误：{ $detail }。
xml-too-deep = 元素嵌套超过了 { $limit } 层。
not-a-hadoop-file = 文件以 <{ $tag }> 开头，而 Hadoop 的配置文件以 <configuration> 或 <allocations> 开头。
endless-variable = { $key } 中的变量互相引用，无法展开。
not-a-number = { $key } 必须是数字，实际却是“{ $value }”。
not-a-whole-number = { $key } 必须是整数，实际却是“{ $value }”。
not-positive = { $key } 至少为 1，实际却是 { $value }。
allocation-range = { $key } 为 { $value }，但它必须介于 { $lowest } 与最大分配量 { $most } 之间。
