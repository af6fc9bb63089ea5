//! Lowers state machines. `docs/state-machines.md` says what they mean.
//!
//! Each object becomes a process, each region a variable that holds its active state, and each run-to-completion
//! step one IR step. The modules below add to one [`Lowering`], in the order of [`lower`].

mod conditions;
mod control;
mod data;
mod dispatch;
mod fire;
mod free;
mod guards;
mod inbox;
mod inference;
mod meanings;
mod properties;
mod rests;
mod roster;
mod sightings;
mod statechart;
mod statements;
mod steps;
mod summary;
mod system;
mod terms;
mod time;

pub use summary::{ObjectDiagram, ObjectSummary, VariableSummary};

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::control::Control;
use self::data::Data;
use self::free::FreeChoices;
use self::inbox::Inbox;
use self::roster::{Member, Roster};
use self::statechart::Statechart;
use super::{Config, Summary};
use crate::arena::{Id, Table};
use crate::diagnostic::{Result, Source, Warnings};
use crate::ir::{Action, Block, Element, Enum, Expr, Network, Note, Object, Point};
use crate::model::{ElementId, Enumeration, System, Transition};
use crate::options::Semantics;

struct Lowering<'a> {
    model: &'a System,
    config: &'a Config<'a>,
    roster: &'a Roster,
    warnings: &'a mut Warnings,
    network: Network,
    /// The type of references: null, then each member.
    references: Id<Enum>,
    enumerations: Table<Enumeration, Id<Enum>>,
    controls: Table<Member, Control>,
    data: Table<Member, Data>,
    inboxes: Table<Member, Inbox>,
    free: FreeChoices,
    /// One for each transition of the model, by its id and text, however many objects or submachines share it.
    points: IndexMap<(Option<ElementId>, String), Id<Point>>,
    transitions: FxHashMap<(Id<Member>, Id<Transition>), Id<Element>>,
    /// By their object, if they have one, and their name.
    conditions: IndexMap<(Option<Id<Member>>, String), Expr>,
    sightings: Vec<sightings::Sighting>,
    /// How many pseudostates the block that is being built has passed.
    depth: usize,
}

pub fn lower(model: &System, config: &Config, warnings: &mut Warnings) -> Result<(Network, Summary)> {
    let roster = Roster::new(model, config, warnings)?;
    let mut network = Network::new(config.name);
    for member in roster.members.values() {
        network.add_object(&member.name);
    }
    let (references, enumerations) = data::declare_types(&mut network, model, &roster);
    let (controls, data, inboxes, free, points, transitions, conditions, sightings, depth) = Default::default();
    let mut lowering = Lowering {
        model,
        config,
        roster: &roster,
        warnings,
        network,
        references,
        enumerations,
        controls,
        data,
        inboxes,
        free,
        points,
        transitions,
        conditions,
        sightings,
        depth,
    };
    lowering.declare_controls();
    lowering.declare_data()?;
    lowering.declare_timers()?;
    lowering.declare_inboxes()?;
    lowering.survey_free_choices()?;
    let stalled = lowering.add_steps()?;
    lowering.add_rests();
    let own_properties = lowering.add_conditions()?;
    lowering.add_properties(stalled, own_properties)?;
    lowering.record_sightings();
    let summary = lowering.summary();
    Ok((lowering.network, summary))
}

impl<'a> Lowering<'a> {
    fn name(&self, me: Id<Member>) -> &'a str {
        &self.roster.members[me].name
    }

    /// Whether an event that fires nothing waits in a buffer of its own, as in Verics.
    fn events_wait(&self) -> bool {
        self.config.semantics() == Semantics::Verics
    }

    fn chart(&self, me: Id<Member>) -> &'a Statechart {
        self.roster.chart(me)
    }

    /// Each member is the object with its number.
    fn object(me: Id<Member>) -> Id<Object> {
        Id::at(me.index())
    }

    fn remark(&mut self, me: Id<Member>, text: String, source: &Source) -> Id<Note> {
        self.network.add_remark(self.name(me), text, source)
    }

    /// Ends the run where `wrong` holds, and else runs the block.
    fn unless(
        &mut self,
        me: Id<Member>,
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
}
