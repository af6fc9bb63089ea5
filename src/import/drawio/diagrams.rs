//! Puts the lifelines, frames, arrows and notes of a page together as interactions.
//!
//! Each message is filed under the operand that it lies in. A frame is filed in turn when it gets its first message, so it
//! goes to that message's diagram. Sorting each operand's entries by height then gives the body.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arrows::{self, Arrow};
use super::canvas::{Canvas, PendingWarning};
use super::cells::Cell;
use super::frames::{Frame, Frames};
use super::geometry::{Index, Point, Rect, least_by_cost};
use super::lifelines::{DrawnLifeline, Lifelines};
use super::{grouping, leftovers, order, texts};
use crate::arena::{Id, Table};
use crate::diagnostic::Warning;
use crate::diagnostic::{Result, Warnings};
use crate::import::references::MAX_NESTING;
use crate::lang::parse_heading;
use crate::model::Text;
use crate::model::interaction::{Fragment, Interaction, Item, Lifeline, Message, Operand, Operator};

/// A note or a warning further than this from a diagram is not about it.
const NOTE_REACH: f64 = 200.0;

pub struct Diagram {
    pub interaction: Interaction,
    pub warnings: Warnings,
    bounds: Rect,
}

/// A diagram's position, and a frame with the position of one of its operands; nothing for the top level.
type Container = (usize, Option<(Id<Frame>, usize)>);

enum Entry {
    Message(Id<Message>),
    Frame(Id<Frame>),
}

struct Assembler<'a> {
    canvas: Canvas<'a>,
    frames: Frames,
    diagrams: Vec<Diagram>,
    /// What lies in each container, with its height.
    contents: FxHashMap<Container, Vec<(f64, Entry)>>,
    /// The frames that each diagram already has.
    filed: FxHashSet<(usize, Id<Frame>)>,
}

/// For each drawn lifeline: its diagram's position, and what it is there.
type Memberships = Table<DrawnLifeline, Option<(usize, Id<Lifeline>)>>;

/// From the top of the page down.
pub fn read(mut canvas: Canvas, page: usize) -> Result<Vec<Diagram>> {
    let lifelines = Lifelines::find(&mut canvas);
    let mut frames = Frames::find(&mut canvas, &lifelines);
    let (mut arrows, captions) = arrows::find(&mut canvas, &lifelines);
    let captions = texts::assign(&mut canvas, &mut frames, &mut arrows, captions);
    let notes = texts::attach_notes(&mut canvas, &mut arrows);
    let unread = leftovers::warn(&mut canvas, &lifelines, captions);
    order::break_ties(&mut arrows);

    let (mut diagrams, mut memberships) = (Vec::new(), lifelines.all.map(|_| None));
    for group in grouping::diagrams(&canvas, &lifelines, &frames, &arrows) {
        let diagram = empty_diagram(&canvas, &lifelines, &group);
        for (drawn, lifeline) in group.into_iter().zip(diagram.interaction.lifelines.ids()) {
            memberships[drawn] = Some((diagrams.len(), lifeline));
        }
        diagrams.push(diagram);
    }
    let index = Index::new(diagrams.iter().map(|diagram| diagram.bounds).zip(0..diagrams.len()));

    let mut assembler =
        Assembler { canvas, frames, diagrams, contents: FxHashMap::default(), filed: FxHashSet::default() };
    assembler.add_messages(arrows, &memberships, page);
    assembler.add_empty_frames(&index);
    assembler.add_remarks(notes, &index);
    assembler.list_unread(unread, &index);
    for position in 0..assembler.diagrams.len() {
        assembler.diagrams[position].interaction.body = assembler.body((position, None), 0)?;
    }
    Ok(assembler.diagrams)
}

impl Assembler<'_> {
    /// Files the entry, and then each frame around it that the diagram does not have yet.
    fn file(&mut self, diagram: usize, mut frame: Option<Id<Frame>>, mut y: f64, mut entry: Entry) {
        loop {
            let operand = frame.map(|id| (id, self.frames.all[id].operand_at(y)));
            self.contents.entry((diagram, operand)).or_default().push((y, entry));
            let Some(id) = frame.filter(|id| self.filed.insert((diagram, *id))) else { break };
            (frame, y, entry) = (self.frames.all[id].parent, height_of(&self.frames.all[id]), Entry::Frame(id));
        }
    }

    fn add_messages(&mut self, arrows: Vec<Arrow>, memberships: &Memberships, page: usize) {
        let mut y = f64::MIN;
        for arrow in arrows {
            let (start, cell) = (arrow.start(), arrow.stroke.cell);
            let ends = arrow.lifelines.map(|drawn| memberships[drawn?]);
            let Some((diagram, _)) = ends[0].or(ends[1]) else {
                self.canvas.warn(cell, start, "is in no sequence diagram, and is left out");
                continue;
            };
            let frame = self.frames.around(&arrow.stroke.ends.map(|end| Point { y: start.y, ..end }));
            // Ties have been broken, so heights must not undo that.
            y = y.max(start.y);
            let [from, to] = ends.map(|end| end.map(|(_, lifeline)| lifeline));
            let (Arrow { label, kind, notes, .. }, source) = (arrow, self.canvas.cells[cell].source.clone());
            let message = Message { from, to, label, kind, source, arrival: None, page, notes };
            let message = self.diagrams[diagram].interaction.messages.push(message);
            self.file(diagram, frame, y, Entry::Message(message));
        }
    }

    /// Only a `ref` and a `break` mean something without a message.
    fn add_empty_frames(&mut self, diagrams: &Index<usize>) {
        let with_messages: FxHashSet<_> = self.filed.iter().map(|(_, frame)| *frame).collect();
        for id in self.frames.all.ids().filter(|id| !with_messages.contains(id)) {
            let frame = &self.frames.all[id];
            let Some(diagram) = diagrams.touching(frame.rect).next() else { continue };
            match frame.operator {
                Operator::Ref(_) | Operator::Break => {
                    self.file(diagram, frame.parent, height_of(frame), Entry::Frame(id))
                }
                _ => self.canvas.warn(frame.cell, frame.rect.at(0.0, 0.0), "holds no message"),
            }
        }
    }

    /// Gives each warning and each loose note to the diagram nearest to it.
    fn add_remarks(&mut self, notes: Vec<(Point, Text)>, index: &Index<usize>) {
        let bounds = self.diagrams.iter().map(|diagram| diagram.bounds).collect_vec();
        let nearest = |point: Point| {
            let near = index.touching(point.around(NOTE_REACH, NOTE_REACH));
            least_by_cost(near.map(|diagram| (bounds[diagram].distance(point), diagram)))
        };
        for PendingWarning { at, warning } in std::mem::take(&mut self.canvas.warnings) {
            // What is above or below every diagram cannot change a verdict.
            let beside = nearest(at).filter(|diagram| bounds[*diagram].grown(NOTE_REACH, 0.0).contains(at));
            if let Some(diagram) = beside {
                self.diagrams[diagram].warnings.add(Warning { assumption: true, ..warning });
            } else if let Some(first) = self.diagrams.first_mut() {
                first.warnings.add(warning);
            }
        }
        for (at, note) in notes {
            if let Some(diagram) = nearest(at) {
                self.diagrams[diagram].interaction.notes.push(note);
            }
        }
    }

    /// One warning for each diagram.
    fn list_unread(&mut self, texts: Vec<(Point, Id<Cell>)>, index: &Index<usize>) {
        const MAX_LISTED: usize = 12;
        const MAX_CHARACTERS: usize = 40;
        let with_diagram = |(at, cell): (Point, Id<Cell>)| {
            let near = index.touching(at.around(NOTE_REACH, 0.0));
            Some((
                least_by_cost(near.map(|one| (self.diagrams[one].bounds.distance(at), one)))?,
                &self.canvas.cells[cell],
            ))
        };
        let quoted = |cell: &&Cell| match cell.label.char_indices().nth(MAX_CHARACTERS) {
            Some((end, _)) => format!("`{}…`", &cell.label[..end]),
            None => format!("`{}`", cell.label),
        };
        for (diagram, cells) in texts.into_iter().filter_map(with_diagram).into_group_map() {
            let labels = cells.iter().map(quoted).unique().collect_vec();
            let rest = if labels.len() > MAX_LISTED {
                format!(" and {} more", labels.len() - MAX_LISTED)
            } else {
                String::new()
            };
            let (listed, page) = (labels.iter().take(MAX_LISTED).join(", "), &self.canvas.page.name);
            let message =
                format!("these texts on the page `{page}` are no labels or guards, and are not read: {listed}{rest}");
            self.diagrams[diagram].warnings.note(&cells[0].source, message);
        }
    }

    fn body(&mut self, container: Container, depth: usize) -> Result<Vec<Item>> {
        if depth > MAX_NESTING {
            return Err(self
                .canvas
                .page
                .error(&format!("fragments nest more than {MAX_NESTING} deep, which is the limit")));
        }
        let mut entries = self.contents.remove(&container).unwrap_or_default();
        entries.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let item = |(_, entry)| match entry {
            Entry::Message(id) => Ok(Item::Message(id)),
            Entry::Frame(id) => self.fragment(container.0, id, depth).map(Item::Fragment),
        };
        entries.into_iter().map(item).collect()
    }

    fn fragment(&mut self, diagram: usize, id: Id<Frame>, depth: usize) -> Result<Fragment> {
        let mut operands = Vec::new();
        for position in 0..self.frames.all[id].operands.len() {
            let body = self.body((diagram, Some((id, position))), depth + 1)?;
            operands.push(Operand { guard: self.frames.all[id].operands[position].guard.clone(), body });
        }
        let frame = &self.frames.all[id];
        Ok(Fragment {
            operator: frame.operator.clone(),
            operands,
            source: self.canvas.cells[frame.cell].source.clone(),
        })
    }
}

/// Just inside its top, as frames are often drawn flush with the line above them.
fn height_of(frame: &Frame) -> f64 {
    frame.rect.top + 5.0
}

/// With its title and its lifelines, which are in the order of the group.
fn empty_diagram(canvas: &Canvas, lifelines: &Lifelines, group: &[Id<DrawnLifeline>]) -> Diagram {
    let group = group.iter().map(|id| &lifelines.all[*id]).collect_vec();
    let around = canvas.shapes.touching(group[0].head).map(|id| &canvas.cells[id]);
    let mut headings = around.filter(|cell| cell.shape() == "umlFrame").map(|frame| parse_heading(&frame.label));
    let title = headings.find(|heading| heading.word == "sd" && !heading.rest.is_empty());
    let mut interaction = Interaction {
        name: title.map_or(&*canvas.page.name, |heading| heading.rest).into(),
        source: canvas.cells[group[0].cell].source.clone(),
        ..Interaction::default()
    };
    let mut repeats: FxHashMap<&str, usize> = FxHashMap::default();
    let mut names = FxHashSet::default();
    for lifeline in &group {
        let stem = if lifeline.name.is_empty() { "(unnamed)" } else { &lifeline.name };
        let (count, mut name) = (repeats.entry(stem).or_insert(1), stem.to_string());
        while !names.insert(name.clone()) {
            *count += 1;
            name = format!("{stem} ({count})");
        }
        interaction.lifelines.push(Lifeline { name, source: canvas.cells[lifeline.cell].source.clone() });
    }
    let bounds =
        group.iter().map(|lifeline| lifeline.head.union(lifeline.line)).reduce(Rect::union).unwrap_or_default();
    Diagram { interaction, warnings: Warnings::default(), bounds }
}
