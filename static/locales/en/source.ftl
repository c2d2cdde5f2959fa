## The engine's own source for a step

source-title = Source code
source-in-rust = In yarnscope:
source-loading = Loading the source…
source-function = The function { $name }, which reported this step
source-values = The values of this step
source-reports = Line { $line } reports { $step }
