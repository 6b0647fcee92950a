//! The `lifeboat` command: the only module that knows of options, threads, clocks and files.

mod args;
mod evolve;
mod judge;
mod predict;
mod profile;
mod progress;
mod shell;
mod text;
mod values;

use crate::message::Result;
use args::{Cli, Command};
use clap::Parser;
use rayon::prelude::*;
use shell::Shell;
use std::process::ExitCode;

/// The bytes of the result.
fn run(shell: &Shell, command: &Command) -> Result<Vec<u8>> {
    match command {
        Command::Score { train, thresholds } => evolve::score(shell, train, *thresholds),
        Command::Evolve { train, rule, runs, search } => evolve::evolve(shell, train, *rule, *runs, search.search()),
        Command::Profile { train, test } => profile::profile(shell, train, test.as_deref()),
        Command::Stack { train, preset, learning } => judge::stack(shell, train, preset == "article", learning),
        Command::Compare { train, test, models } => judge::compare(shell, train, test.as_deref(), models),
        Command::Importance { train, model } => judge::importance(shell, train, model),
        Command::Predict { train, test, model, submission } => {
            predict::predict(shell, train, test.as_deref(), model, submission)
        }
        Command::Train { train, test, model } => predict::train(shell, train, test.as_deref(), model),
        Command::Apply { model, test, submission } => predict::apply(shell, model, test, submission),
        Command::Export { model, to } => predict::export(shell, model, *to),
    }
}

pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    // If the pool cannot be sized as asked, rayon's default pool does the same work.
    _ = rayon::ThreadPoolBuilder::new().num_threads(common.threads.unwrap_or(0).into()).build_global();
    crate::spread::lend(rayon::current_num_threads(), |count, work| (0..count).into_par_iter().for_each(work));
    let shell = Shell::new(common);
    match shell.progress.during(|| run(&shell, &command)).and_then(|bytes| shell.deliver(&bytes)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            shell.complain(&problem);
            ExitCode::FAILURE
        }
    }
}
