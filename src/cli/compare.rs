//! `yarnscope compare`.

use yarnscope::config::Problem;
use yarnscope::explain::Narrator;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &Narrator) -> Result<String, Problem> {
    Ok(String::new())
}
