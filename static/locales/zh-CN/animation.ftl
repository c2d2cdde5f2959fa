## Compare as one picture, and steps as an animation

picture-compare = 完整的对比
animation-title = 用于幻灯片的动图
animation-about = 从当前这一步开始的 GIF 动图。每一帧都有画面和解说，停留的时间足够读完。
animation-steps = 步数（最多 { $most }）
animation-bad-count = 步数：“{ $typed }”不是 2 到 { $most } 之间的整数。
animation-plan = 共 { $count } 步，时长 { $length }。最后一步在 { $time }：{ $sentence }
animation-no-steps = 从这里起没有可显示的后续步骤。请先回退，再打开此窗口。
animation-save = 把动图保存为 GIF
animation-drawing = 正在绘制第 { $number } 步，共 { $count } 步…
animation-encoding = 正在编码第 { $number } 帧，共 { $count } 帧…
animation-saved = 已保存 { $name }。
