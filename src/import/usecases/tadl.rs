//! Reads a `.tadl` file, in which users define annotations by formulas.

use std::path::Path;

use itertools::Itertools;

use super::markup::first_column;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::import::file::File;
use crate::lang::{Operator, Term, parse_step_formula};
use crate::model::Text;
use crate::model::usecases::{Rule, Template, names_in};

pub fn is_template(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tadl"))
}

pub fn read(path: &Path, warnings: &mut Warnings) -> Result<Template> {
    let text = File::open(path)?.text(warnings)?;
    let (mut written, mut comments) = (Vec::<(String, Text)>::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let source = Source { line: number, column: first_column(line), ..Source::file(path) };
        let line = line.trim();
        if let Some(comment) = line.strip_prefix("##") {
            comments.push(comment.trim());
        } else if let Some(logic) = pattern!(r"^(CTL|LTL)\b:?").find(line) {
            let text = Text { text: line[logic.end()..].trim().into(), source };
            written.push((std::mem::take(&mut comments).join(" "), text));
        } else if !line.is_empty() && !line.starts_with(['#', '/']) && !line.starts_with("--") {
            let Some((_, formula)) = written.last_mut().filter(|_| comments.is_empty()) else {
                return Err(Error::at(&source, "expected `CTL formula`, `LTL formula` or `## comment`"));
            };
            formula.text.extend([" ", line]);
        }
    }
    let rules: Vec<Rule> = written.into_iter().map(|(message, text)| rule(message, text)).try_collect()?;
    let kinds = rules.iter().flat_map(|rule| names_in(&rule.formula)).unique().collect();
    Ok(Template { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), kinds, rules })
}

fn rule(message: String, text: Text) -> Result<Rule> {
    let refused = |why| Error::at(&text.source, format!("in the formula `{}`: {why}", text.text));
    let mut formula = parse_step_formula(&text.text).map_err(refused)?;
    if !is_over_names(&formula) {
        return Err(refused("only the names of annotations, and logical and temporal operators, can be used".into()));
    }
    formula.replace(&mut |part| part.as_name().map(|kind| Term::Name(kind.to_lowercase())));
    Ok(Rule { message, text, formula })
}

/// Whether it is made only of names, truth values, and logical and temporal operators.
pub fn is_over_names(term: &Term) -> bool {
    use Operator::{And, BitAnd, BitOr, Iff, Implies, Or};
    let is_allowed = match term {
        Term::Name(_) | Term::Bool(_) | Term::Not(_) | Term::Modal(..) => true,
        Term::Binary(op, _) => op.is_temporal() || matches!(op, And | BitAnd | Or | BitOr | Implies | Iff),
        _ => false,
    };
    is_allowed && term.children().iter().all(is_over_names)
}
