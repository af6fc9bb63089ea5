//! Gives each variable its values.
//!
//! An integer has the range that the settings give it, or else the default one, widened to the model's constants. One
//! that gets a value from outside has a range that goes one past them, and hands that on to wherever it is copied. What
//! nothing writes is a constant.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::usage::{Reading, Usage};
use super::{Behaviour, Length, TypedSystem};
use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Prose, Result, Warnings, did_you_mean};
use crate::ir::Values;
use crate::lang::{Term, constants_in, deadline_in, parse_prop_note};
use crate::model::{DataType, SlotValue, Text};
use crate::resolve::outside_range;
use crate::resolve::typed::{Expression, NULL, Place, StatementKind, Type, Variable, reference_to};

/// An integer that holds values from outside.
#[derive(Clone, PartialEq)]
struct Outside {
    values: Values,
    /// The variable whose default range those values come from; nothing where the user has given the range.
    guessed_at: Option<Place>,
}

impl TypedSystem<'_> {
    /// The range that the settings give. That of an object wins over that of its class.
    pub(super) fn stated_range(&self, id: Id<Variable>) -> Option<Values> {
        let keys = self.config.settings.ranges.iter().map(|(key, range)| (self.features_with_key(&key.text), range));
        let own = keys.filter(|(features, _)| features.iter().any(|feature| feature.cells().contains(&id)));
        let (_, range) = own.collect_vec().into_iter().rev().min_by_key(|(features, _)| features.len())?;
        Some(Values::between(range.lowest, range.highest))
    }

    pub(super) fn settle_ranges(&mut self, warnings: &mut Warnings) -> Result<()> {
        self.check_stated_ranges()?;
        let initial = self.initial_values();
        let used = self.used_variables();
        for id in used.iter().filter(|id| !initial.contains_key(id)) {
            self.start_with_any_value(*id, warnings)?;
        }
        let mut usage = Usage::of(self, &self.behaviours);
        usage.statements.extend(&self.startup);
        usage.written.extend(self.startup.iter().filter_map(|statement| match statement.kind {
            StatementKind::Havoc(Place::Variable(id), _) => Some(id),
            _ => None,
        }));
        let is_constant = |id: Id<Variable>| !usage.written.contains(&id) && !self.data.variables[id].is_external;
        let constant = |id| is_constant(id).then(|| initial.get(&id).copied().unwrap_or(0));
        let initial_integers = used.iter().filter(|id| self.data.variables[**id].ty == Type::Int);
        let constants = self
            .constants(&usage, &constant)
            .into_iter()
            .chain(initial_integers.filter_map(|id| initial.get(id)).copied());
        let constants = constants.collect_vec();
        let integers = self.integers(&usage, &constants);
        let constants = constants.into_iter().chain(self.constants_of_notes()).chain(self.lengths_of_deadlines());
        let outside = outside_range(&integers, constants, self.config);
        let of_byte = |id| {
            let (lowest, highest) = self.declarations[id].stated.width().filter(|width| width.is_byte())?.bounds();
            Some(Values::between(lowest, highest))
        };
        let stated = |id| self.stated_range(id).or_else(|| of_byte(id)).or_else(|| self.range_if_unawaited(id));
        let stated: Table<Variable, _> = self.data.variables.ids().map(stated).collect();
        let flows = self.outside_flows(&usage, &outside, &stated);
        self.warn_of_uncertain_ranges(&usage, &flows, warnings);
        let tested_for_null = tested_for_null(&usage);
        let mut settled = Vec::new();
        for (id, variable) in self.data.variables.iter() {
            let from_outside = flows.get(&Place::Variable(id)).map(|flow| hull_of(&flow.values, &integers));
            let values = match variable.ty {
                Type::Int => stated[id].clone().unwrap_or_else(|| {
                    let plain = from_outside.as_ref().unwrap_or(&integers).hull();
                    let width = self.declarations[id].stated.width();
                    let (lowest, highest) = width.map_or(plain, |width| width.range_for(plain));
                    Values::between(lowest, highest)
                }),
                _ => self.values_of_type(id),
            };
            let start = initial.get(&id).copied().unwrap_or(if values.contains(0) { 0 } else { values.hull().0 });
            if let Some(Text { text, source }) = self.declarations[id].initial.as_ref().map(SlotValue::text)
                && !values.contains(start)
                && used.contains(&id)
            {
                return Err(Error::at(source, format!("`{}` cannot hold its initial value `{text}`", variable.name)));
            }
            settled.push((start, if is_constant(id) { Values::one(start) } else { values }));
        }
        for (id, (initial, values)) in self.data.variables.ids().zip(settled) {
            let variable = &mut self.data.variables[id];
            (variable.initial, variable.values) = (initial, values);
            variable.is_tested_for_null = tested_for_null.contains(&Place::Variable(id));
        }
        self.outside = outside;
        Ok(())
    }

    /// Those of the objects, and the static ones that code mentions.
    fn used_variables(&self) -> indexmap::IndexSet<Id<Variable>> {
        let usage = Usage::of(self, &self.behaviours);
        let own = self.objects.all.ids().flat_map(|object| self.variables_of(object));
        own.chain(usage.read().into_keys()).chain(usage.written.into_iter().sorted()).collect()
    }

    fn check_stated_ranges(&self) -> Result<()> {
        for (Text { text, source }, _) in &self.config.settings.ranges {
            let mut cells = self.features_with_key(text).into_iter().flat_map(|feature| feature.cells());
            if !cells.any(|cell| self.data.variables[*cell].ty == Type::Int) {
                let known = self.objects.all.iter().flat_map(|(id, object)| {
                    let names = self.features[id].by_name.keys();
                    names.flat_map(|name| [format!("{}.{name}", object.name), format!("{}.{name}", object.class_name)])
                });
                let hint = did_you_mean(text, known.filter(|known| known != text));
                return Err(Error::at(source, format!("there is no integer variable `{text}`{hint}")));
            }
        }
        Ok(())
    }

    /// The numbers that are written in the model, and those that it computes from constants.
    fn constants(&self, usage: &Usage, constant: &impl Fn(Id<Variable>) -> Option<i32>) -> Vec<i32> {
        let mut constants = FxHashSet::default();
        for term in self.objects.charts().flat_map(|chart| chart.terms()) {
            term.walk(&mut |part| constants.extend(if let Term::Int(value, _) = part { Some(*value) } else { None }));
        }
        let lengths = self.behaviours.values().flat_map(Behaviour::computed_lengths);
        let lengths: FxHashSet<_> = lengths.map(|(amount, _)| std::ptr::from_ref(amount)).collect();
        for reading in
            usage.readings.iter().filter(|reading| !lengths.contains(&std::ptr::from_ref(reading.expression)))
        {
            add_folded(reading.expression, constant, &mut constants);
        }
        constants.into_iter().collect()
    }

    fn constants_of_notes(&self) -> Vec<i32> {
        let entries = self.model.notes.iter().flat_map(|note| parse_prop_note(&note.text.text).unwrap_or_default());
        entries.filter_map(|entry| entry.condition).flat_map(constants_in).collect()
    }

    /// How long each deadline is, in the unit of each timer whose length is computed. A value from outside must be able
    /// to set such a timer past it.
    fn lengths_of_deadlines(&self) -> Vec<i32> {
        let timers = self.behaviours.values().flat_map(|behaviour| &behaviour.timers);
        let units = timers.filter_map(|timer| match timer.length {
            Length::Computed(_, unit) => Some(unit.millionths.max(1)),
            Length::Fixed(_) => None,
        });
        let stated = self.config.settings.properties.iter().map(|(_, text)| &text.text);
        let deadlines =
            stated.chain(&self.config.options.properties).filter_map(|text| deadline_in(text)).collect_vec();
        let lengths = units.unique().cartesian_product(deadlines).map(|(unit, deadline)| deadline.millionths / unit);
        lengths.filter_map(|length| i32::try_from(length).ok()).collect()
    }

    /// Where the model works on bits, the range takes in every combination of those of its constants.
    fn integers(&self, usage: &Usage, constants: &[i32]) -> Values {
        let range = self.config.int_range();
        let lowest = constants.iter().copied().fold(range.lowest, i32::min);
        let highest = constants.iter().copied().fold(range.highest, i32::max);
        let has_bits =
            usage.readings.iter().any(|one| one.expression.contains(&|part| matches!(part, Expression::Bits(..))));
        let all_bits = constants.iter().filter(|value| has_bits && **value > 0).fold(0, |all, value| all | value);
        Values::between(lowest, highest.max(all_bits))
    }

    fn values_of_type(&self, id: Id<Variable>) -> Values {
        match (&self.declarations[id].stated, self.data.variables[id].ty) {
            (DataType::Reference(class), _) => self.objects.instances(*class).map(reference_to).chain([NULL]).collect(),
            (_, Type::Reference) => Values::between(NULL, self.objects.all.len() as i32),
            (_, Type::Enum(id)) => Values::between(0, self.data.enumerations[id].literals.len() as i32 - 1),
            (_, Type::Bool | Type::Int) => Values::between(0, 1),
        }
    }

    /// Follows values from outside through assignments and sends.
    fn outside_flows(
        &self,
        usage: &Usage,
        default: &Values,
        stated: &Table<Variable, Option<Values>>,
    ) -> IndexMap<Place, Outside> {
        let inputs = self.inboxes.values().flat_map(|inbox| inbox.messages.values()).filter(|message| message.is_input);
        let sensors = self.data.variables.iter().filter(|(_, variable)| variable.is_external).map(|(id, _)| id);
        let mut origins = inputs
            .flat_map(|input| input.parameters.iter().flatten().copied())
            .chain(sensors)
            .map(Place::Variable)
            .collect_vec();
        let mut copies: FxHashMap<Place, Vec<Place>> = FxHashMap::default();
        let mut copy = |value: &Expression, to| {
            value.copied_places().into_iter().for_each(|from| copies.entry(from).or_default().push(to))
        };
        for statement in &usage.statements {
            match &statement.kind {
                StatementKind::Havoc(place, _) => origins.push(*place),
                StatementKind::Assign(place, value) => copy(value, *place),
                StatementKind::Send { arguments, .. } => {
                    for (parameter, value) in arguments {
                        match value {
                            Some(value) => copy(value, Place::Variable(*parameter)),
                            None => origins.push(Place::Variable(*parameter)),
                        }
                    }
                }
                _ => {}
            }
        }
        let stated = |place| if let Place::Variable(id) = place { stated[id].clone() } else { None };
        let mut open = origins
            .into_iter()
            .rev()
            .map(|place| (place, Outside { values: default.clone(), guessed_at: Some(place) }))
            .collect_vec();
        let mut flows: IndexMap<Place, Outside> = IndexMap::new();
        while let Some((place, arriving)) = open.pop() {
            let known = flows.get(&place);
            let flow = match (stated(place), known) {
                (Some(values), _) => Outside { values, guessed_at: None },
                (None, Some(known)) => Outside {
                    values: hull_of(&known.values, &arriving.values),
                    guessed_at: known.guessed_at.or(arriving.guessed_at),
                },
                (None, None) => arriving,
            };
            if self.is_integer(place) && known != Some(&flow) {
                open.extend(copies.get(&place).into_iter().flatten().map(|to| (*to, flow.clone())));
                flows.insert(place, flow);
            }
        }
        flows
    }

    fn is_integer(&self, place: Place) -> bool {
        Type::Int
            == match place {
                Place::Variable(id) => self.data.variables[id].ty,
                Place::Local(id) => self.locals[id].ty,
            }
    }

    /// One past each constant is enough only for a value that is compared with constants.
    fn warn_of_uncertain_ranges(&self, usage: &Usage, flows: &IndexMap<Place, Outside>, warnings: &mut Warnings) {
        let mut grows: FxHashSet<Place> = flows.keys().copied().collect();
        for statement in &usage.statements {
            match &statement.kind {
                StatementKind::Assign(place, value) if value.constant().is_none() => _ = grows.insert(*place),
                StatementKind::Send { arguments, .. } => {
                    let computed = arguments
                        .iter()
                        .filter(|(_, value)| value.as_ref().is_none_or(|value| value.constant().is_none()));
                    grows.extend(computed.map(|(parameter, _)| Place::Variable(*parameter)));
                }
                _ => {}
            }
        }
        let can_grow = |value: &Expression| {
            value.contains(&|part| matches!(part, Expression::Read(place, _) if grows.contains(place)))
        };
        let mut uncertain = Vec::new();
        for Reading { expression, source, .. } in &usage.readings {
            expression.walk(&mut |part| match part {
                Expression::Arithmetic(..) | Expression::Bits(..) => {
                    uncertain.extend(part.children().map(|operand| (operand, *source, "is computed with")));
                }
                Expression::Compare(_, sides) if sides.iter().all(can_grow) => {
                    uncertain.extend(sides.iter().map(|side| (side, *source, "is compared with what can grow")));
                }
                _ => {}
            });
        }
        let lengths = self.behaviours.values().flat_map(Behaviour::computed_lengths);
        uncertain.extend(lengths.map(|(length, source)| (length, source, "sets a timer")));
        let mut told = FxHashSet::default();
        for (value, source, how) in uncertain {
            for flow in value.copied_places().into_iter().filter_map(|place| flows.get(&place)) {
                let Some(origin) = flow.guessed_at.filter(|origin| told.insert(*origin)) else { continue };
                let (lowest, highest) = flow.values.hull();
                let message =
                    |name| format!("`{name}` comes from outside and {how}, but is only tried in {lowest}..{highest}");
                match origin {
                    Place::Variable(id) => {
                        let message = message(&self.data.variables[id].name) + "; give it a range in the settings file";
                        warnings.assume_prose(source, message, Prose::Range(self.settings_key(id)));
                    }
                    Place::Local(id) => warnings.assume(source, message(&self.locals[id].name)),
                }
            }
        }
    }
}

fn hull_of(a: &Values, b: &Values) -> Values {
    Values::between(a.hull().0.min(b.hull().0), a.hull().1.max(b.hull().1))
}

/// Adds the value of each largest part that is a constant integer.
fn add_folded(expression: &Expression, constant: &impl Fn(Id<Variable>) -> Option<i32>, found: &mut FxHashSet<i32>) {
    match expression.evaluate(constant).filter(|_| expression.ty() == Type::Int) {
        Some(value) => _ = found.insert(value),
        None => expression.children().for_each(|part| add_folded(part, constant, found)),
    }
}

/// The references that are compared with null, and those that are copied to such.
fn tested_for_null(usage: &Usage) -> FxHashSet<Place> {
    let mut tested = FxHashSet::default();
    for reading in &usage.readings {
        reading.expression.walk(&mut |part| {
            if matches!(part, Expression::Compare(_, sides) if sides.contains(&Expression::reference(NULL))) {
                tested.extend(part.children().flat_map(Expression::copied_places));
            }
        });
    }
    loop {
        let before = tested.len();
        for statement in usage.statements.iter().filter(|_| before > 0) {
            if let StatementKind::Assign(place, value) = &statement.kind
                && tested.contains(place)
            {
                tested.extend(value.copied_places());
            }
        }
        if tested.len() == before {
            return tested;
        }
    }
}
