//! Checks the rules that back ends rely on. They take a [`Valid`], so this cannot be skipped.

use super::{Action, Comparison, Effects, Expr, Goal, Network, Role, StepKind, Type};

/// Some targets write each call out, so this bounds their size.
const MAX_ACTIONS: usize = 5_000_000;

#[derive(Debug, Clone)]
pub struct Valid(Network);

impl std::ops::Deref for Valid {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.0
    }
}

/// Fails with the message for the user: a limit, or a bug of ours.
pub fn validate(network: Network) -> Result<Valid, String> {
    check(&network)
        .map_err(|rule| format!("internal error, please report it: the translation breaks its rule that {rule}"))?;
    let routines = Effects::of_routines(&network);
    let sizes = network.steps.values().map(|step| Effects::of(&step.body, &routines).actions);
    if sizes.fold(0, usize::saturating_add) > MAX_ACTIONS {
        return Err(format!("the model's steps come to more than {MAX_ACTIONS} statements, which is the limit"));
    }
    Ok(Valid(network))
}

type Rule = Result<(), &'static str>;

fn require(holds: bool, rule: &'static str) -> Rule {
    if holds { Ok(()) } else { Err(rule) }
}

fn check(network: &Network) -> Rule {
    for var in network.vars.values() {
        require(var.values.contains(var.initial), "a variable starts at one of its values")?;
    }
    for (id, def) in network.defs.iter() {
        let forward = def.expr.contains(&|part| matches!(part, Expr::Def(other) if *other >= id));
        require(!forward, "definitions refer to earlier ones")?;
        check_expr(network, &def.expr)?;
    }
    for (id, routine) in network.routines.iter() {
        let forward = Action::occurs(&routine.body, &|action| matches!(action, Action::Call(other) if *other >= id));
        require(!forward, "routines call earlier ones")?;
        check_block(network, &routine.body)?;
    }
    for kind in [StepKind::Start, StepKind::Delay] {
        require(
            network.steps.values().filter(|step| step.kind == kind).count() == 1,
            "there is one start and one delay",
        )?;
    }
    for step in network.steps.values() {
        require(step.partners.is_empty() || step.kind == StepKind::Eager, "a step with partners is eager")?;
        check_as(network, &step.guard, Type::Bool)?;
        check_block(network, &step.body)?;
    }
    let lacks_timer = |goal: &Goal| matches!(goal, Goal::Deadline(deadline) if deadline.timer.is_none());
    require(!network.goals().any(lacks_timer), "a deadline has its timer")?;
    network.goals().flat_map(Goal::exprs).try_for_each(|expr| check_as(network, expr, Type::Bool))
}

fn check_block(network: &Network, block: &[Action]) -> Rule {
    for action in block {
        match action {
            Action::Assign(var, value) => {
                let var = &network.vars[*var];
                require(!matches!(var.role, Role::Length(_) | Role::Field(_)), "buffers are not assigned")?;
                check_as(network, value, var.ty)?;
            }
            Action::Put(buffer, values, _) => {
                let fields = &network.buffers[*buffer].fields;
                require(fields.len() == values.len(), "a record has all its fields")?;
                fields
                    .iter()
                    .zip(values)
                    .try_for_each(|(field, value)| check_as(network, value, network.vars[*field].ty))?;
            }
            Action::Take(_, position, _) => check_as(network, position, Type::Int)?,
            _ => action.exprs().try_for_each(|guard| check_as(network, guard, Type::Bool))?,
        }
        action.blocks().try_for_each(|inner| check_block(network, inner))?;
    }
    Ok(())
}

fn check_as(network: &Network, expr: &Expr, ty: Type) -> Rule {
    require(network.type_of(expr) == ty, "expressions are well typed")?;
    check_expr(network, expr)
}

fn check_expr(network: &Network, expr: &Expr) -> Rule {
    let all_as = |parts: &[Expr], ty| parts.iter().try_for_each(|part| check_as(network, part, ty));
    match expr {
        Expr::Const(value, Type::Enum(id)) => {
            require((*value as usize) < network.enums[*id].literals.len(), "a literal is in its enumeration")
        }
        Expr::Const(..) | Expr::Var(_) | Expr::Def(_) => Ok(()),
        Expr::Not(_) | Expr::And(_) | Expr::Or(_) => all_as(expr.children(), Type::Bool),
        Expr::Compare(Comparison::Equal | Comparison::Unequal, sides) => all_as(&sides[..], network.type_of(&sides[0])),
        Expr::Slot(..) | Expr::Compare(..) | Expr::Arithmetic(..) => all_as(expr.children(), Type::Int),
        Expr::If(parts) => all_as(&parts[..1], Type::Bool).and(all_as(&parts[1..], network.type_of(&parts[1]))),
    }
}
