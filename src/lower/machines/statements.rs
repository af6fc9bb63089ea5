//! Actions: assignments and sends with their checks, `new` and `if`. What is not understood does nothing.

use itertools::Itertools;

use super::Lowering;
use super::data::reference_to;
use super::inbox::Message;
use super::roster::Member;
use super::statechart::Code;
use super::terms::{Meant, Receivers, Scope, Value};
use crate::arena::Id;
use crate::diagnostic::{Prose, Result, Source, did_you_mean};
use crate::ir::passes::possible_values;
use crate::ir::{Action, Block, Branch, Comparison, Expr, Type, Values, Var};
use crate::lang::{Statement, StatementKind, Term};
use crate::model::DataType;

pub const HAZARD: &str = "divides by zero or reads through null";

/// One statement of one object.
#[derive(Clone, Copy)]
struct Site<'a> {
    me: Id<Member>,
    text: &'a str,
    source: &'a Source,
}

/// A value for a variable, and when the variable cannot hold it.
struct Stored {
    value: Value,
    out_of_range: Expr,
}

impl Lowering<'_> {
    pub(super) fn code(&mut self, me: Id<Member>, code: &[Code]) -> Result<Block> {
        code.iter().map(|code| self.statements(me, &code.statements, &code.source)).flatten_ok().collect()
    }

    fn statements(&mut self, me: Id<Member>, statements: &[Statement], source: &Source) -> Result<Block> {
        let mut block = Block::new();
        for Statement { text, kind } in statements {
            let site = Site { me, text, source };
            let meant = match kind {
                StatementKind::Assign(place, value) => self.assign(site, place, value)?,
                StatementKind::Send { target, event, arguments } => self.send(site, target, event, arguments)?,
                StatementKind::New(name) => self.start_late(site, name)?,
                StatementKind::If(condition, yes, no) => Ok(self.conditional(site, condition, yes, no)?),
                StatementKind::Prose => Err(String::new()),
            };
            match meant {
                Ok(actions) => block.extend(actions),
                Err(reason) => {
                    let because = if reason.is_empty() { reason } else { format!(", as {reason}") };
                    self.warnings.assume_prose(
                        source,
                        format!("the action `{text}` does nothing{because}"),
                        Prose::Action(text.clone()),
                    );
                    if self.config.options.trace_actions {
                        let action = self.network.elements.push(crate::ir::Element::named(text, source));
                        let event = crate::ir::Event::Action { by: Self::object(me), action };
                        block.push(Action::Note(self.network.add_note(event, source)));
                    }
                }
            }
        }
        Ok(block)
    }

    fn conditional(&mut self, site: Site, condition: &Term, yes: &[Statement], no: &[Statement]) -> Result<Block> {
        let Value { expr, hazard } = self.condition(site.me, condition, site.source)?;
        let mut block = self.decide(&self.free.read_by(&expr), &Expr::TRUE, true)?;
        let branches = Action::either(
            expr,
            self.statements(site.me, yes, site.source)?,
            self.statements(site.me, no, site.source)?,
        );
        block.extend(self.unless(site.me, hazard, || format!("`{condition}` {HAZARD}"), site.source, branches));
        Ok(block)
    }

    fn start_late(&mut self, site: Site, name: &str) -> Result<Meant<Block>> {
        let Some(object) = self.roster.find(self.model, name) else {
            let hint = did_you_mean(name, self.roster.members.values().map(|member| &member.name));
            return Ok(Err(format!("there is no single object `{name}`{hint}")));
        };
        if object == site.me || !self.roster.is_active(object) {
            return Ok(Ok(Block::new()));
        }
        Ok(Ok(Action::when(!self.has_started(object), self.start(object)?)))
    }

    fn stored(&self, site: Site, var: Id<Var>, term: &Term) -> Result<Meant<Stored>> {
        let (scope, Var { ty, values, .. }) = (Scope::of(site.me), &self.network.vars[var]);
        let (given, value) =
            match self.value(scope, term, Some(*ty)).and_then(|given| Ok((given, self.value_as(scope, term, *ty)?))) {
                Ok((given, value)) => (given.expr, self.within_32_bits(value, term, site.source)?),
                Err(reason) => return Ok(Err(reason)),
            };
        // A number for a boolean must be 0 or 1.
        let checked = if *ty == Type::Bool { given } else { value.expr.clone() };
        let possible = possible_values(&self.network, &checked).unwrap_or(Values::Range(i32::MIN, i32::MAX));
        let out_of_range = if self.network.type_of(&checked) == Type::Int {
            let ((lowest, highest), (least, most)) = (values.hull(), possible.hull());
            let below = (least < lowest).then(|| checked.clone().compare(Comparison::Less, Expr::int(lowest)));
            Expr::any(
                below
                    .into_iter()
                    .chain((most > highest).then(|| checked.clone().compare(Comparison::Greater, Expr::int(highest)))),
            )
        } else {
            let outside = possible.iter().filter(|value| !values.contains(*value));
            Expr::any(outside.map(|outside| checked.clone().equals(self.network.constant(var, outside))))
        };
        Ok(Ok(Stored { value, out_of_range }))
    }

    /// Runs the block if the value can be computed and fits the variable.
    fn checked(&mut self, site: Site, var: Id<Var>, stored: Stored, block: Block) -> Block {
        let Var { name, values, ty, .. } = self.network.vars[var].clone();
        let range = if matches!(ty, Type::Enum(_)) {
            "its type".into()
        } else {
            format!("its range, {}..{}", values.hull().0, values.hull().1)
        };
        let block = self.unless(
            site.me,
            stored.out_of_range,
            || format!("`{}` takes `{name}` out of {range}", site.text),
            site.source,
            block,
        );
        self.unless(site.me, stored.value.hazard, || format!("`{}` {HAZARD}", site.text), site.source, block)
    }

    fn assign(&mut self, site: Site, place: &Term, value: &Term) -> Result<Meant<Block>> {
        let this = Term::Name("self".into());
        let (owner, name) = match place {
            Term::Member(owner, name) => (&**owner, name.as_str()),
            _ => (&this, place.as_name().unwrap_or_default()),
        };
        let mut owners = match self.receivers(Scope::of(site.me), owner) {
            Ok(owners) => owners,
            Err(reason) => return Ok(Err(reason)),
        };
        owners.possible.retain(|owner| self.data[*owner].variables.contains_key(name));
        if owners.possible.is_empty() {
            let reason = |term| self.value(Scope::of(site.me), term, None).err();
            return Ok(Err(reason(value)
                .or_else(|| reason(place))
                .unwrap_or_else(|| format!("`{place}` is not a variable"))));
        }
        self.for_receiver(site, owner, owners, |this, owner| {
            let var = this.data[owner].variables[name].var;
            Ok(this.stored(site, var, value)?.map(|stored| {
                let assignment = vec![Action::Assign(var, stored.value.expr.clone())];
                this.checked(site, var, stored, assignment)
            }))
        })
    }

    /// Runs `act` for whichever object a reference holds. The step fails on any other.
    fn for_receiver(
        &mut self,
        site: Site,
        term: &Term,
        Receivers { reference, possible }: Receivers,
        mut act: impl FnMut(&mut Self, Id<Member>) -> Result<Meant<Block>>,
    ) -> Result<Meant<Block>> {
        let mut branches = Vec::new();
        for receiver in possible {
            let is_it = reference.expr.clone().equals(self.reference(reference_to(receiver)));
            if is_it != Expr::FALSE {
                match act(self, receiver)? {
                    Ok(block) => branches.push(Branch::new(is_it, block)),
                    refused => return Ok(refused),
                }
            }
        }
        let can_miss = Expr::bool(branches.iter().all(|branch| branch.guard != Expr::TRUE));
        let missed = self.unless(
            site.me,
            can_miss,
            || format!("`{}` finds `{term}` null", site.text),
            site.source,
            Block::new(),
        );
        Ok(Ok(self.unless(
            site.me,
            reference.hazard,
            || format!("`{}` {HAZARD}", site.text),
            site.source,
            Action::case(branches, missed),
        )))
    }

    /// The objects that a send can reach. A reference without a class reaches those that know the event.
    pub(super) fn addressees(&self, me: Id<Member>, target: &Term, event: &str) -> Meant<Receivers> {
        let mut receivers = self.receivers(Scope::of(me), target)?;
        let variable = target.own_name().and_then(|name| self.data[me].variables.get(name));
        let has_class = variable.is_some_and(|variable| matches!(variable.ty, DataType::Reference(_)));
        let knows = |receiver: &Id<Member>| self.data[*receiver].parameters.contains_key(event);
        if !has_class && receivers.reference.expr.constant().is_none() && receivers.possible.iter().any(knows) {
            let reachable = possible_values(&self.network, &receivers.reference.expr).unwrap_or(Values::NONE);
            receivers
                .possible
                .retain(|receiver| knows(receiver) || reachable.single() == Some(reference_to(*receiver)));
        }
        Ok(receivers)
    }

    fn send(&mut self, site: Site, target: &Term, event: &str, arguments: &[Term]) -> Result<Meant<Block>> {
        let receivers = match self.addressees(site.me, target, event) {
            Ok(receivers) => receivers,
            Err(reason) => return Ok(Err(reason)),
        };
        self.for_receiver(site, target, receivers, |this, receiver| {
            let Some(message) = this.inboxes[receiver].messages.get(event).cloned() else {
                this.warnings.assume(
                    site.source,
                    format!("`{}` has no state machine, so `{event}` is lost on it", this.name(receiver)),
                );
                return Ok(Ok(Block::new()));
            };
            this.send_to(site, receiver, &message, arguments).map(Ok)
        })
    }

    fn send_to(&mut self, site: Site, receiver: Id<Member>, message: &Message, arguments: &[Term]) -> Result<Block> {
        let (wanted, name) = (message.parameters.len(), &message.name);
        if arguments.len() != wanted && self.data[receiver].parameters.contains_key(name) {
            let fate = if arguments.len() < wanted { "the missing ones are 0" } else { "the others are left out" };
            self.warnings.assume(
                site.source,
                format!("`{}` gives {} arguments where `{name}` has {wanted}; {fate}", site.text, arguments.len()),
            );
        }
        let mut stored = Vec::new();
        for (position, parameter) in message.parameters.iter().enumerate() {
            let Some(var) = *parameter else { continue };
            let (zero, lowest) = (self.network.constant(var, 0), self.network.vars[var].values.hull().0);
            let filler = if self.network.vars[var].values.contains(0) { zero } else { Expr::int(lowest) };
            let given = arguments.get(position).map(|term| self.stored(site, var, term)).transpose()?;
            if let Some(Err(reason)) = &given {
                let message =
                    format!("in `{}` the argument `{}` is taken to be 0, as {reason}", site.text, arguments[position]);
                self.warnings.assume_prose(site.source, message, Prose::Action(site.text.into()));
            }
            stored.push((
                var,
                given
                    .and_then(|given| given.ok())
                    .unwrap_or(Stored { value: Value::safe(filler), out_of_range: Expr::FALSE }),
            ));
        }
        let values = stored.iter().map(|(var, stored)| (*var, stored.value.expr.clone())).collect_vec();
        let put = message
            .queued
            .iter()
            .flat_map(|queued| self.deliver((site.me, site.source), receiver, queued, &values, receiver != site.me))
            .collect();
        Ok(stored.into_iter().rev().fold(put, |block, (var, stored)| self.checked(site, var, stored, block)))
    }
}
