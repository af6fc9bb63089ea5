//! `doctor`: which checkers are installed.

use crate::checker::{self, Tool};
use crate::cli::results::Results;
use crate::cli::shared_options::Programs;
use crate::diagnostic::Result;

pub fn run(programs: &Programs, results: &mut Results) -> Result<()> {
    let tools = checker::survey_tools(&programs.options());
    let line = |Tool { name, path, version, advice, .. }: &Tool| {
        let state = advice.clone().unwrap_or_else(|| version.as_deref().unwrap_or("version unknown").into());
        format!("{name:<8} {state}{}\n", path.as_ref().map(|path| format!("  ({path})")).unwrap_or_default())
    };
    results.console.print(|| tools.iter().map(line).collect());
    results.document.add_top_field("checkers", tools);
    Ok(())
}
