//! Lowers state machines. `docs/state-machines.md` says what they mean.
//!
//! Each object becomes a process, each region a variable that holds its active state ([`control`]), and each
//! run-to-completion step one step of the network ([`steps`]). A step's guard says which transitions an event fires
//! ([`dispatch`]). Its body leaves and enters states ([`fire`]), goes on through [`choices`], and runs the typed code
//! of the behaviours on the way ([`statements`]). The modules all add to one [`Lowering`], in the order of [`lower`].

mod activities;
mod choices;
mod conflicts;
mod control;
mod dispatch;
mod fire;
mod free;
mod guards;
mod inbox;
mod jumps;
mod scxml;
mod sensors;
mod statements;
mod steps;
mod system;
mod time;
mod values;
mod waiting;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::control::Control;
use self::free::FreeChoices;
use self::inbox::Inbox;
use self::jumps::Frame;
use super::Symbols;
use crate::arena::{Id, Table};
use crate::diagnostic::{Result, Source, Warnings};
use crate::ir::{self, Action, Block, Element, Expr, Network, Note, Point, Process, Var};
use crate::model::{ElementId, Machine, Transition, Vertex};
use crate::options::Semantics;
use crate::resolve::machines::statechart::Statechart;
use crate::resolve::machines::{Behaviour, Object, TypedSystem};
use crate::resolve::typed::Local;

/// Where the parts of a system are in its network.
pub struct Lowered {
    pub symbols: Symbols,
    pub objects: Table<Object, LoweredObject>,
    /// That nothing but waiting can ever happen again.
    pub stalled: Expr,
}

pub struct LoweredObject {
    /// Nothing for an object without a machine.
    pub process: Option<Id<Process>>,
    /// That it has ended, or has not started.
    pub is_idle: Expr,
    /// For each state, that it is active.
    pub active: Table<Vertex, Expr>,
    /// What events call each transition. Nothing for one that the model does not have.
    pub transitions: Table<Transition, Option<Id<Element>>>,
    /// What events call each message of its inbox.
    pub messages: Vec<Id<Element>>,
}

struct Lowering<'a> {
    system: &'a TypedSystem<'a>,
    warnings: &'a mut Warnings,
    network: Network,
    symbols: Symbols,
    controls: Table<Object, Control>,
    inboxes: Table<Object, Inbox>,
    free: FreeChoices,
    locals: FxHashMap<Id<Local>, Id<Var>>,
    /// What is known inside the behaviour that is being lowered.
    frame: Frame,
    /// One for each transition of the model, by its id and text, however many objects or submachines share it.
    points: IndexMap<(Option<ElementId>, String), Id<Point>>,
    transitions: FxHashMap<(Id<Object>, Id<Transition>), Id<Element>>,
    /// How many pseudostates the block that is being built has passed.
    depth: usize,
}

pub fn lower(system: &TypedSystem, warnings: &mut Warnings) -> Result<(Network, Lowered)> {
    let mut network = Network::new(system.config.name);
    for object in system.objects.all.values() {
        network.add_object(&object.name);
    }
    let symbols = Symbols::with_types(&mut network, &system.data, true);
    let (controls, inboxes, free, locals, frame, points, transitions, depth) = Default::default();
    let mut lowering = Lowering {
        system,
        warnings,
        network,
        symbols,
        controls,
        inboxes,
        free,
        locals,
        frame,
        points,
        transitions,
        depth,
    };
    lowering.declare_controls();
    lowering.symbols.declare_variables(&mut lowering.network, &system.data);
    lowering.declare_timers()?;
    lowering.declare_inboxes()?;
    lowering.survey_free_choices()?;
    let stalled = lowering.add_steps()?;
    lowering.add_waiting_states();
    lowering.add_senders();
    lowering.add_guard_reads();
    let objects = system.objects.all.ids().map(|me| lowering.lowered_object(me)).collect();
    Ok((lowering.network, Lowered { symbols: lowering.symbols, objects, stalled }))
}

impl<'a> Lowering<'a> {
    fn name(&self, me: Id<Object>) -> &'a str {
        self.system.name(me)
    }

    /// Whether an event that fires nothing waits in a buffer of its own, as in Verics.
    fn events_wait(&self) -> bool {
        self.system.config.semantics() == Semantics::Verics
            && !self.system.objects.charts().any(|chart| chart.machine.is_scxml)
    }

    fn chart(&self, me: Id<Object>) -> &'a Statechart {
        self.system.objects.chart(me)
    }

    fn behaviour(&self, me: Id<Object>) -> &'a Behaviour {
        &self.system.behaviours[me]
    }

    /// Each object of the system is the network's object with its number.
    fn object(me: Id<Object>) -> Id<ir::Object> {
        Id::at(me.index())
    }

    fn remark(&mut self, me: Id<Object>, text: String, source: &Source) -> Id<Note> {
        self.network.add_remark(self.name(me), text, source)
    }

    /// Ends the run where `wrong` holds, and else runs the block.
    fn unless(
        &mut self,
        me: Id<Object>,
        wrong: Expr,
        why: impl FnOnce() -> String,
        source: &Source,
        block: Block,
    ) -> Block {
        if wrong == Expr::FALSE {
            return block;
        }
        Action::either(wrong, vec![Action::Fail(self.remark(me, why(), source))], block)
    }

    fn lowered_object(&mut self, me: Id<Object>) -> LoweredObject {
        let (mut active, mut transitions) = (Table::default(), Table::default());
        if self.system.objects.is_active(me) {
            let chart = self.chart(me);
            let is_state = |id| id != Machine::ROOT && chart.vertex(id).is_state();
            active = chart
                .machine
                .vertices
                .ids()
                .map(|id| if is_state(id) { self.active(me, id) } else { Expr::FALSE })
                .collect();
            let element = |id| (!chart.is_added(id)).then(|| self.transition_element(me, id));
            transitions = chart.machine.transitions.ids().map(element).collect();
        }
        LoweredObject {
            process: self.controls[me].process,
            is_idle: self.ended(me).or(!self.has_started(me)),
            active,
            transitions,
            messages: self.inboxes[me].messages.values().map(|message| message.element).collect(),
        }
    }
}
