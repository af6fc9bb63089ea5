//! Fires the selected transitions of an SCXML machine: all exits, then all their content, then all entries.

use indexmap::IndexMap;
use itertools::Itertools;

use super::selection::conflict;
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::ir::{Action, Block, Branch, Expr, Role, Type, Var};
use crate::lower::machines::activities::NO_STAGE;
use crate::lower::machines::control::NO_STATE;
use crate::lower::machines::fire::Subroutine;
use crate::lower::machines::{Lowering, Object};
use crate::model::{Kind, Machine, Region, Transition, Vertex};
use crate::resolve::machines::statechart::Route;

impl Lowering<'_> {
    /// `offers` are in the order of their priority, and one of them holds.
    pub(super) fn microstep(&mut self, me: Id<Object>, offers: &[(&Route, Expr)]) -> Result<Block> {
        let (machine, mut block) = (&self.chart(me).machine, Block::new());
        let mut selected: Vec<(&Route, Expr)> = Vec::new();
        for (route, offered) in offers {
            if offers.len() == 1 {
                selected.push((route, Expr::TRUE));
                break;
            }
            let rivals =
                selected.iter().filter(|(other, _)| other.source != route.source && conflict(machine, other, route));
            let wins = offered.clone().and(!Expr::any(rivals.map(|(_, is_selected)| is_selected.clone())));
            let flag = self.selection_flag(me, selected.len());
            block.push(Action::Assign(flag, wins));
            selected.push((route, Expr::Var(flag)));
        }
        let domain = |route: &Route| route.legs[0].regions.first().map(|region| machine.regions[*region].owner);
        let moving = selected.iter().filter_map(|(route, test)| Some((domain(route)?, *route, test)));
        let moving = moving.sorted_by_key(|(domain, ..)| *domain).collect_vec();
        for (domain, route, test) in moving.iter().rev() {
            block.extend(Action::when((*test).clone(), self.exit_children(me, *domain, route.source)?));
        }
        for (route, test) in selected.iter().sorted_by_key(|(route, _)| route.triggered_by) {
            block.extend(Action::when(test.clone(), self.content(me, route.triggered_by)?));
        }
        for (domain, route, test) in moving {
            block.extend(Action::when(test.clone(), self.enter_children(me, domain, route.targets())?));
        }
        Ok(block)
    }

    fn selection_flag(&mut self, me: Id<Object>, position: usize) -> Id<Var> {
        let flags = &mut self.controls[me].scxml.selected;
        if position == flags.len() {
            flags.push(self.network.add_var(
                Self::object(me),
                &format!("selected{}", position + 1),
                Type::Bool,
                Role::Scratch,
            ));
        }
        flags[position]
    }

    fn content(&mut self, me: Id<Object>, transition: Id<Transition>) -> Result<Block> {
        let fired = (!self.chart(me).is_added(transition)).then(|| self.fired(me, transition));
        Ok(fired.into_iter().chain(self.code(me, &self.behaviour(me).effects[transition])?).collect())
    }

    /// `source` is known to be active.
    fn exit_children(&mut self, me: Id<Object>, state: Id<Vertex>, source: Id<Vertex>) -> Result<Block> {
        let (machine, mut block) = (&self.chart(me).machine, Block::new());
        for region in machine.vertices[state].regions.iter().rev() {
            let known =
                machine.child_towards(*region, source).or_else(|| machine.states_in(*region).exactly_one().ok());
            block.extend(match known {
                Some(child) => self.exit(me, child)?,
                None => self.subroutine(me, Subroutine::LeaveRegion(*region), |this| {
                    let exits = machine
                        .states_in(*region)
                        .map(|child| Ok(Branch::new(this.active(me, child), this.exit(me, child)?)));
                    Ok(Action::case(exits.collect::<Result<_>>()?, Block::new()))
                })?,
            });
        }
        Ok(block)
    }

    fn exit(&mut self, me: Id<Object>, state: Id<Vertex>) -> Result<Block> {
        self.subroutine(me, Subroutine::Leave(state), |this| {
            let mut block = Block::new();
            for history in this.histories_of(me, state) {
                let copies = this.memory(me, history).into_iter();
                block
                    .extend(copies.map(|(region, copy)| {
                        Action::Assign(copy, Expr::Var(this.controls[me].regions[region].state))
                    }));
            }
            block.extend(this.exit_children(me, state, Machine::ROOT)?);
            block.extend(this.code(me, &this.behaviour(me).exits[state])?);
            block.extend(this.set_stage(me, state, NO_STAGE));
            block.push(this.network.set(this.vars_around(me, state).state, NO_STATE));
            Ok(block)
        })
    }

    fn histories_of(&self, me: Id<Object>, state: Id<Vertex>) -> Vec<Id<Vertex>> {
        let machine = &self.chart(me).machine;
        let children = machine.vertices[state].regions.iter().flat_map(|region| &machine.regions[*region].vertices);
        children.copied().filter(|child| matches!(machine.vertices[*child].kind, Kind::History { .. })).collect()
    }

    /// The copies that a history keeps, from when its state was last left.
    fn memory(&mut self, me: Id<Object>, history: Id<Vertex>) -> IndexMap<Id<Region>, Id<Var>> {
        let (machine, control) = (&self.chart(me).machine, &mut self.controls[me]);
        let (vertex, owner) = (&machine.vertices[history], machine.parent(history).unwrap_or(Machine::ROOT));
        let own = machine.vertices[owner].regions.iter().copied();
        let regions = own.flat_map(|own| {
            if vertex.kind == (Kind::History { deep: true }) { machine.regions_within(own) } else { vec![own] }
        });
        let copy = |region: Id<Region>| {
            let (vars, network) = (&control.regions[region], &mut self.network);
            let name = format!("{} {}", vertex.label(), vars.name);
            (region, network.add_var(Self::object(me), name.trim(), network.vars[vars.state].ty, Role::Control))
        };
        control.scxml.histories.entry(history).or_insert_with(|| regions.map(copy).collect()).clone()
    }

    /// Enters what is inside an active state: towards the targets where there are any, and else by default.
    pub(in crate::lower::machines) fn enter_children(
        &mut self,
        me: Id<Object>,
        state: Id<Vertex>,
        targets: &[Id<Vertex>],
    ) -> Result<Block> {
        let (chart, machine) = (self.chart(me), &self.chart(me).machine);
        let (vertex, mut block) = (&machine.vertices[state], Block::new());
        if let Some(history) = self.histories_of(me, state).into_iter().find(|history| targets.contains(history)) {
            return self.subroutine(me, Subroutine::GoOn(history), |this| this.enter_by_history(me, state, history));
        }
        for region in &vertex.regions {
            let towards = targets.iter().find_map(|target| machine.child_towards(*region, *target));
            let only = || machine.states_in(*region).next().filter(|_| vertex.is_parallel);
            block.extend(match (towards.or_else(only), chart.initial_of(*region)) {
                (Some(child), _) => self.enter(me, child, targets)?,
                (None, Some(initial)) if vertex.initial_states.is_empty() => {
                    self.follow(me, state, chart.outgoing[initial][0])?
                }
                (None, _) if vertex.initial_states.is_empty() => Block::new(),
                (None, _) => self.enter_children(me, state, &vertex.initial_states)?,
            });
        }
        Ok(block)
    }

    /// Takes the transition of an `<initial>` or a `<history>` of the state.
    fn follow(&mut self, me: Id<Object>, state: Id<Vertex>, transition: Id<Transition>) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let mut targets = machine.transitions[transition].targets();
        targets.retain(|target| *target != state && (state == Machine::ROOT || machine.contains(state, *target)));
        if targets.is_empty() {
            let source = &machine.transitions[transition].source;
            self.warnings
                .assume(source, "this transition leads to no state inside its own, so the first one is entered");
            targets
                .extend(machine.vertices[state].regions.iter().filter_map(|region| machine.states_in(*region).next()));
        }
        let entries = if targets.is_empty() { Block::new() } else { self.enter_children(me, state, &targets)? };
        Ok([self.content(me, transition)?, entries].concat())
    }

    fn enter(&mut self, me: Id<Object>, state: Id<Vertex>, targets: &[Id<Vertex>]) -> Result<Block> {
        let machine = &self.chart(me).machine;
        if targets.iter().any(|target| *target != state && machine.contains(state, *target)) {
            return Ok([self.enter_alone(me, state)?, self.enter_children(me, state, targets)?].concat());
        }
        self.subroutine(me, Subroutine::Enter(state), |this| {
            Ok([this.enter_alone(me, state)?, this.enter_children(me, state, &[])?].concat())
        })
    }

    /// A final state at the top ends the machine, with all that it was still to do.
    fn enter_alone(&mut self, me: Id<Object>, state: Id<Vertex>) -> Result<Block> {
        let chart = self.chart(me);
        let mut block = [vec![self.activate(me, state)], self.code(me, &self.behaviour(me).entries[state])?].concat();
        block.extend(self.set_stage(me, state, 1));
        let owner = chart.machine.parent(state);
        if chart.vertex(state).kind == Kind::Final && (owner == Some(Machine::ROOT) || owner == chart.wrapper) {
            block.extend(self.code(me, &self.behaviour(me).exits[state])?);
            block.extend(self.clear_inbox(me).into_iter().chain(self.stop_sends(me, |_| true)));
        }
        Ok(block)
    }

    fn enter_by_history(&mut self, me: Id<Object>, state: Id<Vertex>, history: Id<Vertex>) -> Result<Block> {
        let (chart, memory) = (self.chart(me), self.memory(me, history));
        let first = chart
            .vertex(state)
            .regions
            .iter()
            .filter_map(|region| chart.machine.states_in(*region).next())
            .collect_vec();
        let by_default = match chart.outgoing[history].first() {
            Some(default) => self.follow(me, state, *default)?,
            None if chart.vertex(state).initial_states.contains(&history) => self.enter_children(me, state, &first)?,
            None => self.enter_children(me, state, &[])?,
        };
        let is_empty = memory.first().map_or(Expr::TRUE, |(_, copy)| self.network.is(*copy, NO_STATE));
        Ok(Action::either(is_empty, by_default, self.restore_children(me, state, &memory)?))
    }

    /// Below the regions that are remembered, states start by default.
    fn restore_children(
        &mut self,
        me: Id<Object>,
        state: Id<Vertex>,
        memory: &IndexMap<Id<Region>, Id<Var>>,
    ) -> Result<Block> {
        let (machine, mut block) = (&self.chart(me).machine, Block::new());
        for (region, copy) in
            machine.vertices[state].regions.iter().filter_map(|region| Some((region, memory.get(region)?)))
        {
            let mut branches = Vec::new();
            for child in machine.states_in(*region) {
                let body = match machine.vertices[child].regions.iter().any(|inner| memory.contains_key(inner)) {
                    true => [self.enter_alone(me, child)?, self.restore_children(me, child, memory)?].concat(),
                    false => self.enter(me, child, &[])?,
                };
                branches.push(Branch::new(self.network.is(*copy, self.controls[me].values[child]), body));
            }
            block.extend(Action::case(branches, Block::new()));
        }
        Ok(block)
    }
}
