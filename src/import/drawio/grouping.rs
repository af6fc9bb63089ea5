//! Tells the diagrams of one page apart, by grouping its lifelines.
//!
//! Lifelines that messages join form a *cluster*. Clusters that stand side by side are one diagram, unless they share a
//! name, which shows that one is a copy of the other, or each looks like a diagram of its own. A lifeline without messages joins its nearest neighbour.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::arrows::Arrow;
use super::canvas::Canvas;
use super::cells::Cell;
use super::frames::Frames;
use super::geometry::{Index, Rect, least_by_cost};
use super::lifelines::{DrawnLifeline, Lifelines};
use crate::arena::Id;

/// Lifelines that are side by side, and no further apart than this, are in one diagram.
const MAX_GAP: f64 = 450.0;

type Group = Vec<Id<DrawnLifeline>>;

struct Cluster<'a> {
    first: Id<DrawnLifeline>,
    names: FxHashSet<&'a str>,
    extent: Rect,
    is_idle: bool,
    size: usize,
    /// The smallest UML frame around its first head.
    frame: Option<Id<Cell>>,
}

/// The lifelines of each diagram from left to right, and the diagrams from the top down.
pub fn diagrams(canvas: &Canvas, lifelines: &Lifelines, frames: &Frames, arrows: &[Arrow]) -> Vec<Group> {
    let all = &lifelines.all;
    let mut sets = UnionFind::new(all.len());
    let (mut sends, mut is_used) = (all.map(|_| false), all.map(|_| false));
    for arrow in arrows {
        arrow.lifelines.iter().flatten().for_each(|lifeline| is_used[*lifeline] = true);
        if let [Some(from), Some(to)] = arrow.lifelines {
            sets.union(from.index(), to.index());
            // In other kinds of diagram, arrows lead from box to box.
            let (span, is_below_head) = (arrow.stroke.span(), arrow.stroke.ends[0].y > all[from].head.bottom);
            sends[from] |= from != to && is_below_head && span.width() > span.height();
        }
    }
    let cluster = |group: Group| Cluster {
        first: group[0],
        names: group.iter().map(|id| &*all[*id].name).filter(|name| !name.is_empty()).collect(),
        extent: extent(lifelines, &group),
        is_idle: !is_used[group[0]],
        size: group.len(),
        frame: frame_around(canvas, all[group[0]].head),
    };
    let clusters = groups(lifelines, &mut sets).map(cluster).collect_vec();
    let index = Index::new(clusters.iter().map(|cluster| cluster.extent).zip(0..clusters.len()));
    for (position, cluster) in clusters.iter().enumerate() {
        for other in neighbours_to_join(&clusters, &index, position) {
            sets.union(cluster.first.index(), other.first.index());
        }
    }

    for frame in frames.all.values() {
        for (left, right) in lifelines.through(frame.rect).tuple_windows() {
            sets.union(left.index(), right.index());
        }
    }

    let is_diagram = |group: &Group| group.iter().any(|id| sends[*id] || all[*id].is_certain);
    let mut diagrams = Vec::new();
    for mut group in groups(lifelines, &mut sets).filter(is_diagram) {
        group.sort_by(|a, b| all[*a].line.left.total_cmp(&all[*b].line.left));
        diagrams.push((extent(lifelines, &group), group));
    }
    diagrams.sort_by(|(a, _), (b, _)| a.top.total_cmp(&b.top).then(a.left.total_cmp(&b.left)));
    diagrams.into_iter().map(|(_, group)| group).collect()
}

fn neighbours_to_join<'a>(clusters: &'a [Cluster<'a>], index: &Index<usize>, position: usize) -> Vec<&'a Cluster<'a>> {
    let own = &clusters[position];
    let middle = own.extent.centre();
    let beside = index.touching(middle.around(own.extent.width() / 2.0 + MAX_GAP, 0.0));
    let beside = beside.filter(|other| *other != position).map(|other| &clusters[other]);
    if !own.is_idle {
        let is_apart = |other: &Cluster| {
            let both = own.extent.union(other.extent);
            let are_neighbours = index.touching(Rect { top: middle.y, bottom: middle.y, ..both }).count() <= 2;
            !own.names.is_disjoint(&other.names) || look_separate(own, other, are_neighbours)
        };
        return beside.filter(|other| !other.is_idle && !is_apart(other)).collect();
    }
    // An idle lifeline joins one diagram, and so never joins two to each other.
    let cost = |other: &Cluster| other.extent.distance(middle) + if other.is_idle { MAX_GAP } else { 0.0 };
    Vec::from_iter(least_by_cost(beside.map(|other| (cost(other), other))))
}

/// Whether two clusters have frames of their own, differ much in height, or have an unusually wide gap between them.
fn look_separate(a: &Cluster, b: &Cluster, are_neighbours: bool) -> bool {
    let both = a.extent.union(b.extent);
    let gap = both.width() - a.extent.width() - b.extent.width();
    if a.size < 2 || b.size < 2 || gap <= 0.0 {
        return false;
    }
    let spacing = |cluster: &Cluster| cluster.extent.width() / (cluster.size - 1) as f64;
    let is_lower = a.extent.height().min(b.extent.height()) < 0.75 * both.height();
    a.frame != b.frame || is_lower || are_neighbours && gap > 1.5 * spacing(a).max(spacing(b))
}

fn frame_around(canvas: &Canvas, head: Rect) -> Option<Id<Cell>> {
    let frames = canvas.shapes.touching(head).filter(|id| canvas.cells[*id].shape() == "umlFrame");
    least_by_cost(frames.map(|id| (canvas.cells[id].rect.area(), id)))
}

fn groups(lifelines: &Lifelines, sets: &mut UnionFind<usize>) -> impl Iterator<Item = Group> + use<> {
    let mut groups = IndexMap::<usize, Group>::new();
    for id in lifelines.all.ids() {
        groups.entry(sets.find_mut(id.index())).or_default().push(id);
    }
    groups.into_values()
}

fn extent(lifelines: &Lifelines, group: &Group) -> Rect {
    group.iter().map(|id| lifelines.all[*id].line).reduce(Rect::union).unwrap_or_default()
}
