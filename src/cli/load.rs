//! `yarnscope load`.

use indicatif::{ProgressBar, ProgressFinish};
use yarnscope::engine::config::Problem;
use yarnscope::explain::Narrator;
use yarnscope::explain::load::{Design, Experiment, Measure, NODES, Reading, Size, Sweep};
use yarnscope::message;

use crate::table::table;

/// The width of a full bar, in characters.
const BAR: f64 = 8.0;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

#[derive(clap::Args)]
pub struct Args {
    /// Numbers of queues to try, in place of the two usual sweeps [default with --apps: 2]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    queues: Vec<u32>,
    /// Numbers of applications to try with each [default with --queues: 2 in each queue]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    apps: Vec<u32>,
    /// Microseconds that one comparison takes [default: 1]
    #[arg(long, value_name = "MICROS", allow_negative_numbers = true)]
    comparison_cost: Option<String>,
    /// Microseconds that one allocation takes [default: 1000]
    #[arg(long, value_name = "MICROS", allow_negative_numbers = true)]
    grant_cost: Option<String>,
    /// Milliseconds between the wakes of Fair's background sort [default: 1]
    #[arg(long, value_name = "MILLIS")]
    sort_period: Option<String>,
    /// Threads in the background sort's pool [default: 4]
    #[arg(long, value_name = "N")]
    sort_threads: Option<String>,
    /// Threads that propose in Capacity's asynchronous mode [default: 4]
    #[arg(long, value_name = "N")]
    async_threads: Option<String>,
    /// Proposals that may wait for the committer [default: 100]
    #[arg(long, value_name = "N")]
    async_backlog: Option<String>,
    /// Print one line of CSV for each run
    #[arg(long)]
    csv: bool,
}

pub fn run(args: &Args, narrator: &Narrator) -> Result<String, Problem> {
    let flags = [
        ("comparison-cost", &args.comparison_cost),
        ("grant-cost", &args.grant_cost),
        ("sort-period", &args.sort_period),
        ("sort-threads", &args.sort_threads),
        ("async-threads", &args.async_threads),
        ("async-backlog", &args.async_backlog),
    ];
    let settings: Vec<_> = flags.into_iter().filter_map(|(name, value)| Some((name, value.clone()?))).collect();
    let sweeps = sweeps(args);
    let mut experiment = Experiment::new(&sweeps.concat(), &settings)?;
    let bar = ProgressBar::new(experiment.progress().1 as u64).with_finish(ProgressFinish::AndClear);
    while !experiment.advance()? {
        bar.set_position(experiment.progress().0 as u64);
    }
    if args.csv {
        return Ok(experiment.csv());
    }
    let plots = Measure::ALL.map(|measure| plot(measure, &sweeps, experiment.readings(), narrator));
    let findings: String = experiment.findings().iter().map(|finding| narrator.say(finding) + "\n").collect();
    Ok(format!("{}\n\n{}\n{findings}", narrator.say(&message!("load-setting", nodes = NODES)), plots.join("\n")))
}

fn sweeps(args: &Args) -> Vec<Vec<Size>> {
    let with_apps = |queues| args.apps.iter().map(|&apps| Size { queues, apps }).collect();
    match (args.queues.is_empty(), args.apps.is_empty()) {
        (true, true) => Sweep::ALL.iter().map(|sweep| sweep.sizes().to_vec()).collect(),
        (true, false) => vec![with_apps(2)],
        (false, true) => {
            vec![args.queues.iter().map(|&queues| Size { queues, apps: queues.saturating_mul(2) }).collect()]
        }
        (false, false) => args.queues.iter().copied().map(with_apps).collect(),
    }
}

/// A row for each size and a column for each design, with bars to one scale.
fn plot(measure: Measure, sweeps: &[Vec<Size>], readings: &[Reading], narrator: &Narrator) -> String {
    let most = readings.iter().map(|reading| measure.of(reading)).fold(f64::MIN_POSITIVE, f64::max);
    let cell = |reading: &Reading| {
        let (value, eighths) = (measure.of(reading), (measure.of(reading) / most * BAR * 8.0).round() as usize);
        format!("{:>5} {}{}", narrator.value(&measure.show(value)), "█".repeat(eighths / 8), EIGHTHS[eighths % 8])
    };
    let headers = [message!("load-queues"), message!("load-apps")].into_iter().chain(Design::ALL.map(Design::label));
    let mut rows = vec![headers.map(|header| narrator.say(&header)).collect::<Vec<_>>()];
    let mut by_size = readings.chunks(Design::ALL.len());
    for (index, sweep) in sweeps.iter().enumerate() {
        rows.extend((index > 0).then(Vec::new));
        for (size, readings) in sweep.iter().zip(&mut by_size) {
            let counts = [size.queues, size.apps].map(|count| format!("{count:>5}"));
            rows.push(counts.into_iter().chain(readings.iter().map(cell)).collect());
        }
    }
    let (title, definition) = (narrator.say(&measure.label()), narrator.more(&measure.label()).unwrap_or_default());
    format!("{title}\n{definition}\n{}", table(&rows, usize::MAX))
}
