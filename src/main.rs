use yarnscope::{config::Settings, scenario::*, sim::Simulation};

fn main() {
    let args: Vec<String> = std::env::args().skip(2).filter(|arg| !arg.starts_with("--")).collect();
    let run = || {
        let mut base = Settings::default();
        for file in &args[1..] {
            base.read_file(file, &std::fs::read_to_string(file).unwrap())?;
        }
        let json = parse_json(&args[0], &std::fs::read_to_string(&args[0]).unwrap())?;
        Simulation::new(Scenario::read(&json, &base)?.into())
    };
    match run() {
        Ok(simulation) => print!("{}", simulation.decisions(|_| ())),
        Err(problem) => {
            eprintln!("{problem:?}");
            std::process::exit(1);
        }
    }
}
