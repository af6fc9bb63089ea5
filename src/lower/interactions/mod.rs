//! Lowers sequence diagrams and charts. `docs/sequence-diagrams.md` says what they mean.
//!
//! [`by_lifeline`] and [`per_event`] are the two layouts. They share all else: the [`guards`], the edges into
//! [`fragments`], what [`messages`] do, and the [`automata`] that they build. Each lifeline is the network's object with
//! its number, and each message the element with its number.

mod assertions;
mod automata;
mod by_lifeline;
mod fragments;
mod guards;
mod messages;
mod per_event;
mod sharing;

pub use assertions::Assertion;

use rustc_hash::FxHashMap;

use self::automata::PendingStep;
use super::Symbols;
use crate::arena::Id;
use crate::diagnostic::{Source, Warnings};
use crate::ir::{Action, Block, Element, Expr, Network, Point, Role, Type};
use crate::model::interaction::{Interaction, Occurrence};
use crate::model::{ElementId, OperandIds};
use crate::options::Layout;
use crate::resolve::interactions::TypedDiagram;

/// Where the parts of a diagram are in its network.
pub struct Lowered {
    pub symbols: Symbols,
    /// That some lifeline has not finished, and none ever will go on.
    pub stuck: Expr,
    /// The messages and operands, each with its description.
    pub covered: Vec<(Id<Element>, String)>,
    pub assertions: Vec<Assertion>,
}

struct Lowering<'a> {
    model: &'a Interaction,
    diagram: &'a TypedDiagram<'a>,
    warnings: &'a mut Warnings,
    network: Network,
    symbols: Symbols,
    operand_ids: OperandIds<'a>,
    pending: Vec<PendingStep>,
    /// What a `neg` adds to the step in which a message is sent or received.
    hooks: FxHashMap<Occurrence, Block>,
    covered: Vec<(Id<Element>, String)>,
    assertions: Vec<Assertion>,
    /// How many fragments have been met.
    fragments: usize,
}

pub fn lower(diagram: &TypedDiagram, warnings: &mut Warnings) -> (Network, Lowered) {
    let (model, config) = (diagram.model, diagram.config);
    if let Some(interval) = model.intervals.first() {
        warnings
            .note(&interval.source, "only `timing-consistent` reads time intervals; the translations leave them out");
    }
    if !model.orderings.is_empty() {
        warnings.note(&model.source, "the translations leave out the orderings `before` and `after`");
    }
    let mut network = Network::new(config.name);
    for lifeline in model.lifelines.values() {
        network.add_object(&lifeline.name);
    }
    for (id, message) in model.messages.iter() {
        let element = Element::named(&message.label, &message.source);
        network.elements.push(Element { text: model.title_of(id), origin: Some(ElementId::Message(id)), ..element });
    }
    let mut symbols = Symbols::with_types(&mut network, &diagram.data, false);
    symbols.declare_variables(&mut network, &diagram.data);
    let (operand_ids, (pending, hooks, covered, assertions, fragments)) = (OperandIds::new(model), Default::default());
    let mut lowering = Lowering {
        model,
        diagram,
        warnings,
        network,
        symbols,
        operand_ids,
        pending,
        hooks,
        covered,
        assertions,
        fragments,
    };
    let finished = match config.options.layout.or(config.settings.layout).unwrap_or_default() {
        Layout::PerLifeline => by_lifeline::build(&mut lowering),
        Layout::PerEvent => per_event::build(&mut lowering),
    };
    let (idle, stalled) = lowering.standstill();
    lowering.add_steps(idle);
    let Lowering { network, symbols, covered, assertions, .. } = lowering;
    (network, Lowered { symbols, stuck: stalled.and(!finished), covered, assertions })
}

impl Lowering<'_> {
    fn remark(&mut self, subject: &str, text: String, source: &Source) -> Action {
        Action::Note(self.network.add_remark(subject, text, source))
    }

    /// Gives an element a coverage point and a description.
    fn cover(&mut self, element: Id<Element>, name: String, text: String) {
        self.network.elements[element].point = Some(self.network.points.push(Point { name }));
        self.covered.push((element, text));
    }

    /// A new boolean: its test, and the actions that set and clear it.
    fn flag(&mut self, name: &str) -> (Expr, Action, Action) {
        let var = self.network.add_var(None, name, Type::Bool, Role::Control);
        (Expr::Var(var), Action::Assign(var, Expr::TRUE), Action::Assign(var, Expr::FALSE))
    }
}
