## Compare as one picture, and steps as an animation

picture-compare = The whole comparison
animation-title = Animation for slides
animation-about = An animated GIF that starts at this step. Each frame has the stage and its sentence, and stays long enough to read.
animation-steps = Steps (at most { $most })
animation-bad-count = Steps: “{ $typed }” is not a whole number from 2 to { $most }.
animation-plan = { $count } steps, { $length } long. The last is at { $time }: { $sentence }
animation-no-steps = No further step can be shown from here. Go back in the run, and open this again.
animation-save = Save the animation as GIF
animation-drawing = Drawing step { $number } of { $count }…
animation-encoding = Encoding frame { $number } of { $count }…
animation-saved = Saved { $name }.
