## The Share menu

share-link = 复制链接
    .more = 打开后就是这一步，并带着你的修改
share-lesson-link = 复制链接
    .more = 打开这节课，不含你的学号和作答
share-lesson-copied = 链接已复制。它只打开课程，不含你的学号和作答。
share-lesson-by-hand = 请复制这个链接。它只打开课程，不含你的学号和作答。
share-embed = 嵌入…
    .more = 放进讲义、幻灯片或课程页面
share-file = 保存为单个文件
    .more = 包含整个应用和本次运行，离线可用
share-lesson-file = 保存为单个文件
    .more = 整个应用和这节课，不含你的作答
share-picture = 导出图片…
    .more = 导出这一步、图表、对比或动图
share-file-saved = 已保存 { $name }。用任何浏览器都能打开，无需联网。
download-may-be-blocked = 此内嵌框架可能不允许下载。如果没有收到 { $name }，请用“分享”复制链接，在新标签页中打开。
share-not-saved = 无法生成 { $name }：{ $detail }。

## Pictures

picture-title = 导出图片
picture-hint = 以下是当前视图中的图片，每个视图各有自己的图片。SVG 文件中的名称仍是可编辑的文字。
picture-stage = 动画画面（{ $time }）
picture-save = 把“{ $name }”保存为 { $format }

## The Embed dialog

embed-title = 嵌入其他页面
embed-source = 显示内容
embed-on-screen = 当前画面（含我的修改）
embed-example = 示例：{ $title }
embed-scenario-url = 某个网址上的场景…
embed-this-lesson = 这节课（不含我的作答）
embed-lesson = 课程：{ $title }
embed-lesson-url = 某个网址上的课程…
embed-beat = 从第几节开始
    .unset = 读者上次停下的地方
embed-url = 文件的网址
embed-start = 起点
    .unset = 默认
    .take = 以预览中的这一步为起点
embed-end = 终点
    .unset = 不限
    .take = 以预览中的这一步为终点
embed-take = 用当前步
embed-moments = 填步数（12）或时间（7.5s），也可以在预览中走到那一步，再点“用当前步”。
embed-autoplay = 进入视野后自动播放
embed-language = 语言
embed-language-en = English
embed-language-zh-CN = 中文
embed-language-reader = 跟随读者
embed-width = 宽度
embed-height = 高度
embed-panels = 面板
embed-controls = 控件
part-question = 问题
part-sentence = 解说
part-phases = 阶段条
part-panel = 侧栏
part-timeline = 时间轴
part-schedulers = 调度器切换
part-views = 视图切换
part-step = 单步、后退
part-play = 播放
part-strides = 步长
part-sliders = 滑块
part-model = 模型参数
part-why = 为什么？
part-link = 完整页面
embed-preview = 预览
embed-code = 要粘贴的 HTML
embed-kind = HTML 的形式
embed-copy = 复制
embed-copied = 已复制，粘贴到你的页面即可。
embed-copy-by-hand = 已选中，请按 Ctrl+C 或 ⌘C 复制。
embed-element-needs = 你的页面须与本站同源，或本站须允许跨域（CORS）。拿不准就用 iframe。
embed-fallback = 在 yarnscope 中打开这次运行
embed-local = 这个地址只在本机有效。请先发布站点，或改用“保存为单个文件”。

## Parameters

excerpt-end = 这个片段到此结束。点“播放”可从头再看。
parameter-unknown-value = { $name } 不能是“{ $value }”，可选的值有：{ $known }。
parameter-not-moment = { $name } 不能是“{ $value }”，应为从 1 开始的步数（如 12）或时间（如 7.5s）。
parameter-no-such-step = { $name } 不能是 { $value }：本次运行中有编号的最后一步是第 { $last } 步。
parameter-end-first = end 早于 start，两者均已忽略。
url-unreachable = 无法获取 { $url }，请检查网址。其他站点的服务器须通过 Access-Control-Allow-Origin 响应头允许访问；在沙箱框架中，任何服务器都须如此。
