//! Gives the checks of advice their suspects and goals, as each one's [`advice::Search`] says.
//!
//! All this comes after the passes. It reads only what the steps read anyway, so it must not keep a variable alive.

use crate::advice::{self, Policy};
use crate::checks::PropertyKind;
use crate::diagnostic::{Warnings, did_you_mean};
use crate::ir::{Expr, Goal, Network};

/// Gives each check of advice its suspects, but for those that the settings allow.
pub fn add_suspects(network: &mut Network, policy: &Policy, warnings: &mut Warnings) {
    for at in 0..network.properties.len() {
        let PropertyKind::Advice(name) = network.properties[at].kind else { continue };
        let Some((kind, search)) = advice::search(name) else { continue };
        let mut suspects = (search.suspects)(network);
        let names: Vec<String> = suspects.iter().flat_map(|suspect| suspect.names.clone()).collect();
        for exception in policy.exceptions(kind).iter().filter(|exception| !names.contains(&exception.text)) {
            let (text, hint) = (&exception.text, did_you_mean(&exception.text, &names));
            warnings.note(
                &exception.source,
                format!("`{name}` is allowed for `{text}`, which cannot have that fault{hint}"),
            );
        }
        suspects.retain(|suspect| !policy.excuses(kind, &suspect.names));
        network.properties[at].suspects = suspects;
    }
}

/// Gives each check of advice a goal for each of its suspects.
pub fn watch_suspects(network: &mut Network) {
    for at in 0..network.properties.len() {
        let PropertyKind::Advice(name) = network.properties[at].kind else { continue };
        let Some((_, search)) = advice::search(name) else { continue };
        let suspects = network.properties[at].suspects.clone();
        let mut goals = if suspects.is_empty() { Vec::new() } else { (search.goals)(network, &suspects) };
        // A checker's file should say that there is nothing to find.
        if goals.is_empty() {
            goals.push(Goal::State { condition: Expr::FALSE, wanted: false });
        }
        network.properties[at].goals = goals;
    }
}
