//! Lowers sequence diagrams and charts. `docs/sequence-diagrams.md` says what they mean.
//!
//! [`by_lifeline`] and [`per_event`] are the two layouts. They share all else: the [`variables`] and [`guards`], the
//! [`ways`] into a fragment, what [`messages`] do, and the [`automata`] that they draw.

mod automata;
mod by_lifeline;
mod guards;
mod inputs;
mod messages;
mod monitors;
mod per_event;
mod properties;
mod variables;
mod ways;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::automata::Draft;
use self::variables::Variable;
use super::{Config, Summary};
use crate::arena::{Id, Table};
use crate::checks::{ALL_REACHABLE, PropertyKind};
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::ir::{Action, Block, CoverageItem, Element, Expr, Goal, Network, Point, Property, Role, Step, Type};
use crate::model::interaction::{Bound, End, Interaction, Interval, Message, Occurrence, Span};
use crate::model::{ElementId, OperandIds};
use crate::options::Layout;

const MAX_MESSAGES: usize = 120_000;
const MAX_LIFELINES: usize = 1000;

struct Lowering<'a> {
    model: &'a Interaction,
    config: &'a Config<'a>,
    warnings: &'a mut Warnings,
    network: Network,
    operand_ids: OperandIds<'a>,
    variables: IndexMap<String, Variable>,
    /// The least and the most time that a message takes, where the settings say.
    durations: Table<Message, Option<(i32, i32)>>,
    drafts: Vec<Draft>,
    /// Steps that only keep time for a property.
    bystanders: Vec<Step>,
    /// What properties and monitors add to the step in which a message is sent or received.
    hooks: FxHashMap<Occurrence, Block>,
    reachable: Property,
    /// Those of `neg` and `assert` fragments.
    demands: Vec<Property>,
    /// How many fragments have been met.
    fragments: usize,
}

pub fn lower(
    model: &Interaction,
    is_chart: bool,
    config: &Config,
    warnings: &mut Warnings,
) -> Result<(Network, Summary)> {
    for (count, most, what) in
        [(model.messages.len(), MAX_MESSAGES, "messages"), (model.lifelines.len(), MAX_LIFELINES, "lifelines")]
    {
        if count > most {
            return Err(Error::at(&model.source, format!("there are more than {most} {what}, which is the limit")));
        }
    }
    let (variables, drafts, bystanders, hooks, demands) = Default::default();
    if let Some(interval) = model.intervals.first() {
        warnings
            .note(&interval.source, "only `timing-consistent` reads time intervals; the translations leave them out");
    }
    if !model.orderings.is_empty() {
        warnings.note(&model.source, "the translations leave out the orderings `before` and `after`");
    }
    let durations = messages::durations(model, config, warnings)?;
    // Each lifeline is the object with its number, and each message the element with its number.
    let mut network = Network::new(config.name);
    for lifeline in model.lifelines.values() {
        network.add_object(&lifeline.name);
    }
    for (id, message) in model.messages.iter() {
        let element = Element::named(&message.label, &message.source);
        network.elements.push(Element { text: model.title_of(id), origin: Some(ElementId::Message(id)), ..element });
    }
    let mut lowering = Lowering {
        model,
        config,
        warnings,
        network,
        operand_ids: OperandIds::new(model),
        variables,
        durations,
        drafts,
        bystanders,
        hooks,
        reachable: Property::new(
            PropertyKind::AllReachable,
            ALL_REACHABLE,
            "every message can happen and every operand can be entered",
            Vec::new(),
        ),
        demands,
        fragments: 0,
    };
    lowering.declare_variables()?;
    let finished = match config.options.layout.or(config.settings.layout).unwrap_or_default() {
        Layout::PerLifeline => by_lifeline::draw(&mut lowering),
        Layout::PerEvent => per_event::draw(&mut lowering),
    };
    let (idle, stuck) = lowering.standstill();
    let checks = lowering.add_properties(stuck.and(!finished), is_chart)?;
    lowering.add_steps(idle);
    if !config.options.keep_values {
        inputs::keep_representatives(&mut lowering.network);
    }
    let timed = lowering.durations.iter().filter_map(|(id, bounds)| Some((id, (*bounds)?)));
    let bound = |time: i32| Bound { millionths: i64::from(time) * 1_000_000, is_open: false };
    let interval = |(id, (least, most)): (Id<Message>, _)| Interval {
        from: Some((id, End::Send)),
        to: (id, End::Receive),
        span: Span { least: bound(least), most: Some(bound(most)) },
        source: model.messages[id].source.clone(),
    };
    let intervals = model.intervals.iter().cloned().chain(timed.map(interval)).collect();
    Ok((lowering.network, Summary { checks, intervals, ..Summary::default() }))
}

impl Lowering<'_> {
    fn remark(&mut self, subject: &str, text: String, source: &Source) -> Action {
        Action::Note(self.network.add_remark(subject, text, source))
    }

    /// Gives an element a coverage point, and makes `all-reachable` ask for it under a description.
    fn cover(&mut self, element: Id<Element>, name: String, text: String) {
        let point = self.network.points.push(Point { name });
        let element = &mut self.network.elements[element];
        element.point = Some(point);
        let goals = vec![self.reachable.goals.len()];
        self.reachable.coverage.push(CoverageItem {
            origin: element.origin,
            text,
            source: element.source.clone(),
            goals,
        });
        self.reachable.goals.push(Goal::Passes(point));
    }

    /// A new boolean: its test, and the actions that set and clear it.
    fn flag(&mut self, name: &str) -> (Expr, Action, Action) {
        let var = self.network.add_var(None, name, Type::Bool, Role::Control);
        (Expr::Var(var), Action::Assign(var, Expr::TRUE), Action::Assign(var, Expr::FALSE))
    }
}
