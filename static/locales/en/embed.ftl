## The Share menu

share-link = Copy link
    .more = Opens this step, with your edits
share-lesson-link = Copy link
    .more = Opens this lesson, without your id or answers
share-lesson-copied = Link copied. It opens the lesson without your id or answers.
share-lesson-by-hand = Copy this link. It opens the lesson without your id or answers.
share-embed = Embed…
    .more = For notes, slides or a course page
share-file = Save as one file
    .more = The whole app and this run. Works offline.
share-lesson-file = Save as one file
    .more = The app and this lesson, without your answers
share-picture = Export picture…
    .more = This step, a chart, Compare or an animation
share-file-saved = Saved { $name }. It opens in any browser, with no network.
download-may-be-blocked = This frame may not allow downloads. If { $name } has not arrived, use Share → Copy link, and open the link in a tab of its own.
share-not-saved = { $name } could not be made: { $detail }.

## Pictures

picture-title = Export a picture
picture-hint = These are the pictures of this view. Stage, Charts and Compare each have their own. In an SVG file the names stay text.
picture-stage = The stage at { $time }
picture-save = Save “{ $name }” as { $format }

## The Embed dialog

embed-title = Embed in another page
embed-source = What to show
embed-on-screen = What is on the screen, with my edits
embed-example = Example: { $title }
embed-scenario-url = A scenario at a URL…
embed-this-lesson = This lesson, without my answers
embed-lesson = Lesson: { $title }
embed-lesson-url = A lesson at a URL…
embed-beat = Open at part
    .unset = where the reader left it
embed-url = URL of the file
embed-start = Start
    .unset = as it opens
    .take = Start at the step in the preview
embed-end = End
    .unset = none
    .take = End at the step in the preview
embed-take = This step
embed-moments = A step (12) or a time (7.5s). Or step the preview there and press This step.
embed-autoplay = Play as soon as it is in view
embed-language = Language
embed-language-en = English
embed-language-zh-CN = 中文
embed-language-reader = The reader's
embed-width = Width
embed-height = Height
embed-panels = Panels
embed-controls = Controls
part-question = Question
part-sentence = Sentence
part-phases = Phases
part-panel = Side panel
part-timeline = Timeline
part-schedulers = Schedulers
part-views = Views
part-step = Step, Back
part-play = Play
part-strides = Step size
part-sliders = Sliders
part-model = Model
part-why = why?
part-link = Full page
embed-preview = Preview
embed-code = HTML to paste
embed-kind = Kind of HTML
embed-copy = Copy
embed-copied = Copied. Paste it into your page.
embed-copy-by-hand = It is selected. Press Ctrl+C or ⌘C to copy it.
embed-element-needs = Your page must be on this site, or the site must allow other origins (CORS). If in doubt, use the iframe.
embed-fallback = Open this run in yarnscope
embed-local = This address works only on this computer. Publish the site first, or use Save as one file.

## Parameters

excerpt-end = The excerpt ends here. Play starts it again.
parameter-unknown-value = { $name } cannot be “{ $value }”. It takes: { $known }.
parameter-not-moment = { $name } cannot be “{ $value }”. It takes a step from 1, such as 12, or a time, such as 7.5s.
parameter-no-such-step = { $name } cannot be { $value }: the last numbered step of this run is { $last }.
parameter-end-first = end comes before start, so both are ignored.
url-unreachable = { $url } could not be fetched. Check the address. A server other than this page's has to allow it with the header Access-Control-Allow-Origin, and in a sandboxed frame every server does.
