## The engine's own source for a step

source-title = 源码
source-in-rust = yarnscope 源码：
source-loading = 正在加载源码…
source-function = 报告这一步的函数 { $name }
source-values = 这一步的各个值
source-reports = 第 { $line } 行报告 { $step }
