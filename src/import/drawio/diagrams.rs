//! Tells the diagrams of one page apart, and puts each together.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arrows::{self, Arrow};
use super::frames::{Frame, Frames};
use super::geometry::{Index, Point, Rect, cheapest};
use super::lifelines::{Axes, Axis};
use super::sheet::{Doubt, Sheet};
use super::texts;
use crate::arena::{Id, Table};
use crate::diagnostic::{Result, Warnings};
use crate::import::references::MAX_NESTING;
use crate::lang::parse_heading;
use crate::model::interaction::{Fragment, Interaction, Item, Lifeline, Message, Operand, Operator};

/// Lifelines that are side by side, and no further apart than this, are in one diagram.
const WIDEST_GAP: f64 = 450.0;

pub struct Diagram {
    pub interaction: Interaction,
    pub warnings: Warnings,
    bounds: Rect,
}

/// A diagram, and the operand in it; nothing for its top level.
type Place = (usize, Option<(Id<Frame>, usize)>);

/// What lies in each operand, with its height.
type Contents = FxHashMap<Place, Vec<(f64, Entry)>>;

enum Entry {
    Message(Id<Message>),
    Frame(Id<Frame>),
}

/// From the top of the page down.
pub fn read(mut sheet: Sheet, page: usize) -> Result<Vec<Diagram>> {
    let axes = Axes::find(&mut sheet);
    let mut frames = Frames::find(&mut sheet);
    let mut arrows = arrows::find(&mut sheet, &axes);
    let notes = texts::assign(&mut sheet, &mut frames, &mut arrows);
    let mut homes: Table<Axis, Option<(usize, Id<Lifeline>)>> = axes.all.map(|_| None);
    let groups = groups(&axes, &arrows).into_iter().enumerate();
    let mut diagrams =
        groups.map(|(at, group)| diagram(&sheet, &axes, &group, |axis, id| homes[axis] = Some((at, id)))).collect_vec();
    let mut contents = Contents::default();
    let mut placed = FxHashSet::default();
    let mut add = |diagram: usize, mut frame: Option<Id<Frame>>, mut y: f64, mut entry: Entry| {
        loop {
            contents.entry((diagram, frame.map(|id| (id, frames.all[id].band_at(y))))).or_default().push((y, entry));
            let Some(id) = frame.filter(|id| placed.insert((diagram, *id))) else { break };
            (frame, y, entry) = (frames.all[id].parent, frames.all[id].rect.top + 5.0, Entry::Frame(id));
        }
    };
    let (mut held, mut lowest) = (FxHashSet::default(), f64::MIN);
    for arrow in arrows {
        let ends = arrow.axes.map(|axis| axis.and_then(|axis| homes[axis]));
        let Some((at, _)) = ends[0].or(ends[1]) else {
            sheet.doubt(arrow.stroke.cell, arrow.start(), "is in no sequence diagram, and is left out");
            continue;
        };
        let frame = frames.around(&arrow.stroke.ends.map(|end| Point { y: arrow.start().y, ..end }));
        held.extend(std::iter::successors(frame, |id| frames.all[*id].parent).take(MAX_NESTING));
        // Ties have been broken, so heights must not undo that.
        lowest = arrow.start().y.max(lowest);
        let ([from, to], source) =
            (ends.map(|end| end.map(|(_, id)| id)), sheet.cells[arrow.stroke.cell].source.clone());
        let message =
            Message { from, to, label: arrow.label, kind: arrow.kind, source, arrival: None, page, notes: arrow.notes };
        add(at, frame, lowest, Entry::Message(diagrams[at].interaction.messages.push(message)));
    }
    let index = Index::new(diagrams.iter().map(|diagram| diagram.bounds).zip(0..diagrams.len()));
    for (id, frame) in frames.all.iter().filter(|(id, _)| !held.contains(id)) {
        match (index.touching(frame.rect).next(), &frame.operator) {
            (Some(at), Operator::Ref(_) | Operator::Break) => {
                add(at, frame.parent, frame.rect.top + 5.0, Entry::Frame(id))
            }
            (Some(_), _) => sheet.doubt(frame.cell, frame.rect.at(0.0, 0.0), "holds no message"),
            (None, _) => {}
        }
    }
    let bounds = diagrams.iter().map(|diagram| diagram.bounds).collect_vec();
    let nearest =
        |point: Point| cheapest(index.touching(point.around(200.0, 200.0)).map(|at| (bounds[at].distance(point), at)));
    for Doubt { at, source, message } in std::mem::take(&mut sheet.doubts) {
        match (nearest(at).filter(|diagram| bounds[*diagram].grown(200.0, 0.0).contains(at)), diagrams.first_mut()) {
            (None, Some(first)) => first.warnings.note(&source, message),
            (Some(diagram), _) => diagrams[diagram].warnings.assume(&source, message),
            (None, None) => {}
        }
    }
    notes
        .into_iter()
        .filter_map(|(at, note)| Some((nearest(at)?, note)))
        .for_each(|(at, note)| diagrams[at].interaction.notes.push(note));
    for (at, diagram) in diagrams.iter_mut().enumerate() {
        diagram.interaction.body = body(&sheet, &frames, &mut contents, (at, None), 0)?;
    }
    Ok(diagrams)
}

/// Lifelines belong together if a message joins them, or if they are neighbours and no name is there twice.
fn groups(axes: &Axes, arrows: &[Arrow]) -> Vec<Vec<Id<Axis>>> {
    let mut sets = UnionFind::new(axes.all.len());
    let (mut talks, mut is_used) = (axes.all.map(|_| false), axes.all.map(|_| false));
    for arrow in arrows {
        arrow.axes.iter().flatten().for_each(|axis| is_used[*axis] = true);
        if let [Some(from), Some(to)] = arrow.axes {
            sets.union(from.index(), to.index());
            // In other kinds of diagram, arrows lead from box to box.
            talks[from] |= from != to
                && arrow.stroke.ends[0].y > axes.all[from].head.bottom
                && arrow.stroke.span().width() > arrow.stroke.span().height();
        }
    }
    let members = |sets: &mut UnionFind<usize>| {
        let mut members: IndexMap<usize, Vec<Id<Axis>>> = IndexMap::new();
        axes.all.ids().for_each(|id| members.entry(sets.find_mut(id.index())).or_default().push(id));
        members
    };
    let parts = members(&mut sets).into_values().collect_vec();
    let names = parts
        .iter()
        .map(|part| part.iter().map(|id| &axes.all[*id].name).filter(|name| !name.is_empty()).collect::<FxHashSet<_>>())
        .collect_vec();
    let extent = |part: &[Id<Axis>]| part.iter().map(|id| axes.all[*id].line).reduce(Rect::union).unwrap_or_default();
    let index = Index::new(parts.iter().map(|part| extent(part)).zip(0..parts.len()));
    for (at, part) in parts.iter().enumerate() {
        let middle = extent(part).centre();
        let beside =
            index.touching(middle.around(extent(part).width() / 2.0 + WIDEST_GAP, 0.0)).filter(|other| *other != at);
        let is_idle = |part: &[Id<Axis>]| !is_used[part[0]];
        let fitting = beside.filter(|other| is_idle(part) || names[at].is_disjoint(&names[*other]));
        // An idle lifeline joins one diagram, and so never joins two to each other.
        let joined = match is_idle(part) {
            true => Vec::from_iter(cheapest(fitting.map(|other| {
                (extent(&parts[other]).distance(middle) + if is_idle(&parts[other]) { WIDEST_GAP } else { 0.0 }, other)
            }))),
            false => fitting.filter(|other| !is_idle(&parts[*other])).collect(),
        };
        joined.into_iter().for_each(|other| _ = sets.union(part[0].index(), parts[other][0].index()));
    }
    let is_diagram = |group: &Vec<Id<Axis>>| group.iter().any(|id| talks[*id] || axes.all[*id].is_certain);
    let mut groups =
        members(&mut sets).into_values().filter(is_diagram).map(|group| (extent(&group), group)).collect_vec();
    groups.sort_by(|(a, _), (b, _)| a.top.total_cmp(&b.top).then(a.left.total_cmp(&b.left)));
    groups
        .iter_mut()
        .for_each(|(_, group)| group.sort_by(|a, b| axes.all[*a].line.left.total_cmp(&axes.all[*b].line.left)));
    groups.into_iter().map(|(_, group)| group).collect()
}

fn diagram(sheet: &Sheet, axes: &Axes, group: &[Id<Axis>], mut added: impl FnMut(Id<Axis>, Id<Lifeline>)) -> Diagram {
    let bounds =
        group.iter().map(|id| axes.all[*id].head.union(axes.all[*id].line)).reduce(Rect::union).unwrap_or_default();
    let frames = sheet
        .shapes
        .touching(axes.all[group[0]].head)
        .map(|id| &sheet.cells[id])
        .filter(|cell| cell.shape() == "umlFrame");
    let title = frames
        .map(|frame| parse_heading(&frame.label))
        .find(|heading| heading.word == "sd" && !heading.rest.is_empty());
    let mut interaction = Interaction {
        name: title.map_or(&*sheet.page.name, |heading| heading.rest).into(),
        source: sheet.cells[axes.all[group[0]].cell].source.clone(),
        ..Interaction::default()
    };
    let mut repeats: FxHashMap<&str, usize> = FxHashMap::default();
    let mut names = FxHashSet::default();
    for id in group {
        let axis = &axes.all[*id];
        let stem = if axis.name.is_empty() { "(unnamed)" } else { &axis.name };
        let (count, mut name) = (repeats.entry(stem).or_insert(1), stem.to_string());
        while !names.insert(name.clone()) {
            *count += 1;
            name = format!("{stem} ({count})");
        }
        added(*id, interaction.lifelines.push(Lifeline { name, source: sheet.cells[axis.cell].source.clone() }));
    }
    Diagram { interaction, warnings: Warnings::default(), bounds }
}

fn body(sheet: &Sheet, frames: &Frames, contents: &mut Contents, place: Place, depth: usize) -> Result<Vec<Item>> {
    if depth > MAX_NESTING {
        return Err(sheet.page.error(&format!("fragments nest more than {MAX_NESTING} deep, which is the limit")));
    }
    let entries = contents.remove(&place).unwrap_or_default().into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0));
    let item = |(_, entry)| match entry {
        Entry::Message(id) => Ok(Item::Message(id)),
        Entry::Frame(id) => {
            let frame = &frames.all[id];
            let operands = frame.bands.iter().enumerate().map(|(at, band)| {
                Ok(Operand {
                    guard: band.guard.clone(),
                    body: body(sheet, frames, contents, (place.0, Some((id, at))), depth + 1)?,
                })
            });
            let (operator, source) = (frame.operator.clone(), sheet.cells[frame.cell].source.clone());
            Ok(Item::Fragment(Fragment { operator, operands: operands.collect::<Result<_>>()?, source }))
        }
    };
    entries.map(item).collect()
}
