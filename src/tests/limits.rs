//! The limit that no input of a size fit for a test can meet exactly. `tests/cli/limits.rs` has the others.

use crate::ir::{Action, Expr, Network, Step, StepKind, validate};

/// Routines that call each other stand for all those statements.
fn network_of(statements: usize) -> Network {
    let mut network = Network::new("large");
    let statement = Action::Assign(Network::PHASE, Expr::Var(Network::PHASE));
    let thousand = network.add_routine("thousand".into(), vec![statement.clone(); 999]);
    let body = [vec![thousand[0].clone(); statements / 1000], vec![statement; statements % 1000]].concat();
    network.steps.push(Step::of_system("start", "", StepKind::Start, Expr::TRUE, body));
    network.steps.push(Step::of_system("delay", "", StepKind::Delay, Expr::TRUE, Vec::new()));
    network
}

#[test]
fn of_statements_in_the_translated_model() {
    assert!(include_str!("../../docs/limits.md").contains("translated model | 5 million"));
    assert!(validate(network_of(5_000_000)).is_ok());
    assert!(validate(network_of(5_000_001)).unwrap_err().contains("5000000 statements, which is the limit"));
}
